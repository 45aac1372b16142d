"""Invented books, a mirror and a loopback server for the tests of the whole pipeline."""

import csv
import gzip
import random
import subprocess
import sys
import textwrap
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from click.testing import CliRunner

from corpusbuilder.baseline.dataset import Dataset
from corpusbuilder.baseline.models import model_class
from corpusbuilder.builder.records import Chunk
from corpusbuilder.commands import main
from corpusbuilder.settings.baseline import BaselineSettings

REPOSITORY = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "corpusbuilder"]
_SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvw" for vowel in "aeiou"]


def prose(seed, paragraphs=20):
    """Paragraphs of about 450 characters, which share no passage with those of another seed."""
    chance = random.Random(seed)

    def sentence():
        words = (
            "".join(chance.choices(_SYLLABLES, k=chance.randint(1, 4))) for _ in range(chance.randint(8, 20))
        )
        return " ".join(words).capitalize() + "."

    return "\n\n".join(" ".join(sentence() for _ in range(5)) for _ in range(paragraphs))


def wrapped(text, width=70):
    return "\n\n".join(textwrap.fill(paragraph, width) for paragraph in text.split("\n\n"))


def gutenberg_text(title, author, body, header=""):
    marker = f"OF THE PROJECT GUTENBERG EBOOK {title.upper()} ***"
    return (
        f"The Project Gutenberg eBook of {title}\n\nTitle: {title}\n\nAuthor: {author}\n\n{header}\n\n"
        f"*** START {marker}\n\n\n{wrapped(body)}\n\n\n*** END {marker}\n\nThe licence stands here.\n"
    )


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def add_book(mirror, number, author, body=None, header=""):
    text = gutenberg_text(f"Tale {number}", author, body or prose(number), header)
    return write(mirror / f"cache/epub/{number}/pg{number}.txt", text)


def add_catalog(mirror, rows):
    """`rows` are (id, type, title, language, authors, subjects)."""
    path = write(mirror / "cache/epub/feeds/pg_catalog.csv.gz", b"")
    with gzip.open(path, "wt", encoding="utf-8", newline="") as stream:
        feed = csv.writer(stream)
        feed.writerow("Text# Type Issued Title Language Authors Subjects LoCC Bookshelves".split())
        feed.writerows(
            [n, kind, "", title, code, people, subjects, "", "Shelf"]
            for n, kind, title, code, people, subjects in rows
        )


def local_manifest(folder, authors, corpus='chunk = "1kB"', extra=None):
    """A manifest of local files. `authors` maps names to {file stem: text}; `extra` adds keys per stem."""
    lines = [f"[corpus]\n{corpus}\n"]
    for author, works in authors.items():
        lines.append(f'[[author]]\nname = "{author}"\nworks = [')
        for stem, text in works.items():
            write(folder / f"{stem}.txt", text)
            keys = (extra or {}).get(stem)
            lines.append(f'  {{ path = "{stem}.txt"{f", {keys}" if keys else ""} }},')
        lines.append("]\n")
    return write(folder / "m.toml", "\n".join(lines))


def two_authors(works=3, paragraphs=20):
    return {
        name: {f"{name.lower()}{n}": prose(f"{name}{n}", paragraphs) for n in range(works)}
        for name in ("Ash", "Birch")
    }


def run(*arguments):
    """Run a command in this process. An exception that would show a traceback fails the test."""
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def run_process(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, **options)


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def index_rows(corpus):
    with (corpus.folder / "chunks.csv").open(encoding="utf-8", newline="") as index:
        return list(csv.DictReader(index))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        path = self.path.partition("?")[0]
        with suppress(ConnectionError):
            if path in self.server.routes:
                self.server.routes[path](self)
            elif (file := self.server.folder / path.lstrip("/")).is_file():
                self.answer(file.read_bytes())
            else:
                self.answer(b"", 404)

    def answer(self, body, status=200, headers=None):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(folder):
    """Serve `folder` on loopback. `.routes` replaces the answer for a path; `.requests` records them."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.folder, server.routes, server.requests = folder, {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def fitted(name, classes, **settings):
    """The model `name`, trained on `classes`, which maps labels to texts."""
    chunks = [
        Chunk(text, "train", label, label, label, 0, 0, "") for label in classes for text in classes[label]
    ]
    model = model_class(name)(BaselineSettings().changed(settings), sorted(classes))
    model.fit(Dataset(model.labels, lambda: chunks))
    return model
