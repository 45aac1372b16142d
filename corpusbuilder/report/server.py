"""The web application behind `serve`: the report's files, and one address that classifies."""

import os
import socket
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

import msgspec
from flask import Flask, Response, abort, jsonify, request, send_from_directory
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from corpusbuilder.errors import CorpusBuilderError

if TYPE_CHECKING:
    from corpusbuilder.baseline.classifier import Classifier

LOOPBACK = "127.0.0.1"
REQUEST_BYTES = 1_000_000
_WORDS_SHOWN = 14
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


class _Question(msgspec.Struct):
    text: str
    model: str


def create_app(report: Path, models: Sequence[str], load: Callable[[str], "Classifier"]) -> Flask:
    app = Flask(__name__, static_folder=None)
    # Checking the Host header keeps out a web page that points its own name at this address.
    app.config.update(TRUSTED_HOSTS=[LOOPBACK, "localhost"], MAX_CONTENT_LENGTH=REQUEST_BYTES)
    loaded, one_at_a_time = cache(load), Lock()

    @app.get("/")
    @app.get("/<path:name>")
    def page(name: str = "index.html") -> Response:
        is_hidden = any(part.startswith(".") for part in name.split("/"))
        # realpath follows links, which send_from_directory would let out of the folder.
        if (
            is_hidden
            or "\0" in name
            or not Path(os.path.realpath(report / name)).is_relative_to(report.resolve())
        ):
            abort(404)
        return send_from_directory(report.resolve(), name)

    @app.post("/classify")
    def classify() -> Response:
        question = _read_question(models)
        with one_at_a_time:
            explanation = loaded(question.model).explain(question.text, _WORDS_SHOWN)
        return Response(msgspec.json.encode(explanation), mimetype="application/json")

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> tuple[Response, int]:
        too_long = f"The passage is longer than {REQUEST_BYTES:,} bytes. Paste less of it."
        return jsonify(error=too_long if error.code == 413 else error.description), error.code or 500

    @app.errorhandler(CorpusBuilderError)
    def fail(error: CorpusBuilderError) -> tuple[Response, int]:
        return jsonify(error=str(error)), 500

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    return app


def _read_question(models: Sequence[str]) -> _Question:
    # Another site's form cannot send JSON, and its scripts are not granted the right to.
    if not request.is_json:
        abort(415, "Send JSON.")
    try:
        question = msgspec.json.decode(request.get_data(), type=_Question)
    except (ValueError, RecursionError) as error:
        abort(400, f"Send `text` and `model`: {error}")
    if question.model not in models:
        abort(400, "That model is not trained. Run `corpusbuilder train`, and then `serve` again.")
    if not question.text.strip():
        abort(400, "Paste a passage first.")
    return question


class _QuietHandler(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """A line for each request would bury the address."""


def listen(app: Flask, port: int) -> BaseWSGIServer:
    try:
        # Left to bind the port itself, Werkzeug would print its own advice and exit.
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise CorpusBuilderError(
            f"Port {port} cannot be used: {reason}. Choose another with --port."
        ) from None
    with listener:
        return make_server(LOOPBACK, port, app, True, request_handler=_QuietHandler, fd=listener.fileno())
