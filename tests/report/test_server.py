"""The application behind `serve`, through Flask's test client."""

import shutil
import socket
from functools import partial

import pytest
from support import run, write

from corpusbuilder import load_model
from corpusbuilder.report.server import REQUEST_BYTES, create_app, listen


@pytest.fixture
def app(trained, tmp_path):
    report = shutil.copytree(trained.report, tmp_path / "report")
    (report / "link.txt").symlink_to(write(tmp_path / "private.txt", "private"))
    return create_app(report, ["multinomial", "tree"], partial(load_model, trained.report.parent))


@pytest.fixture
def client(app):
    return app.test_client()


def test_it_serves_the_report_on_loopback(app, client, trained):
    with client.get("/") as response:
        assert response.data == (trained.report / "index.html").read_bytes()
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    with listen(app, 0) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"


def test_it_classifies(client):
    answer = client.post("/classify", json={"text": "The heather bloomed.", "model": "multinomial"}).json
    assert answer["label"] == "Brontë" and sum(answer["probabilities"].values()) == pytest.approx(1)
    assert "heather" in [word["word"] for word in answer["words"]]


@pytest.mark.parametrize(
    "path",
    [
        "/../private.txt",
        "/%2e%2e/private.txt",
        "/link.txt",
        "/.written.json",
        "/works",
        "/%00",
        "/" + "a" * 5000,
    ],
)
def test_it_serves_nothing_else(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize(
    ("host", "status"), [("localhost:8765", 200), ("books.example", 400), ("localhost.books.example", 400)]
)
def test_it_checks_the_host(client, host, status):
    with client.get("/audit.html", headers={"Host": host}) as response:
        assert response.status_code == status


@pytest.mark.parametrize(
    ("request_parts", "status", "message"),
    [
        ({"json": {"text": "a" * REQUEST_BYTES, "model": "multinomial"}}, 413, "Paste less"),
        ({"json": {"text": " ", "model": "multinomial"}}, 400, "Paste a passage"),
        ({"json": {"text": "a", "model": "../multinomial"}}, 400, "not trained"),
        ({"json": {"text": "a", "model": "tree"}}, 500, "no trained `tree`"),
        ({"json": {"text": 1}}, 400, "Send `text`"),
        ({"data": b'{"text": "\xff"}', "content_type": "application/json"}, 400, "Send `text`"),
        ({"data": {"text": "a", "model": "multinomial"}}, 415, "Send JSON"),
    ],
)
def test_a_bad_question_gets_a_reason(client, request_parts, status, message):
    response = client.post("/classify", **request_parts)
    assert response.status_code == status and message in response.json["error"]


def test_a_busy_port_names_the_remedy(trained):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = run("serve", trained.manifest, "--workspace", trained.workspace, "--port", port)
    assert result.exit_code == 1 and "Choose another with --port" in result.stderr
