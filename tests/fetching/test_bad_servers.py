import socket
import struct
import time

import pytest
from support import contents, run

from corpusbuilder import limits
from corpusbuilder.fetchers import http

BOOK = "/cache/epub/12/pg12.txt"


def whole(request):
    return (request.server.folder / BOOK[1:]).read_bytes()


def reset(request):
    request.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    request.connection.close()


def stall_midway(request):
    request.answer(whole(request)[:500], headers={"Content-Length": 9000})
    time.sleep(1)


FAULTS = {
    "stall": (lambda request: time.sleep(1), "timed out"),
    "stall midway": (stall_midway, "timed out"),
    "reset": (reset, "reset"),
    "cut with a length": (
        lambda r: r.answer(whole(r)[:4000], headers={"Content-Length": len(whole(r))}),
        "cut short",
    ),
    "cut without a length": (
        lambda r: r.answer(whole(r)[:4000], headers={"Content-Length": None}),
        "cut short",
    ),
    "cut in the header": (lambda r: r.answer(whole(r)[:60], headers={"Content-Length": None}), "cut short"),
    "redirect loop": (lambda r: r.answer(b"", 302, {"Location": BOOK}), "redirects in a loop"),
    "redirect to a file": (lambda r: r.answer(b"", 302, {"Location": "file:///nowhere"}), "no web address"),
    "429": (lambda r: r.answer(b"", 429), "HTTP 429"),
    "503": (lambda r: r.answer(b"", 503), "HTTP 503"),
    "captcha": (
        lambda r: r.answer(b"<!DOCTYPE html><html><body>Prove that you can read</body></html>"),
        "error page",
    ),
    "plain refusal": (lambda r: r.answer(b"Rate limit exceeded"), "error page"),
    "empty": (lambda r: r.answer(b""), "empty"),
    "too large": (lambda r: r.answer(b"", headers={"Content-Length": limits.FILE_BYTES + 1}), "limit"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_harms_nothing_and_passes(workspace, manifest, server, monkeypatch, fault):
    run("build", manifest, "--mirror", server.url)
    raw, corpus = contents(workspace / "raw"), contents(workspace / "clean/tales/corpus")
    server.routes[BOOK], cause = FAULTS[fault]
    with monkeypatch.context() as patch:
        patch.setattr(http, "TIMEOUT_SECONDS", 0.3)
        result = run("build", manifest, "--mirror", server.url, "--update")
    assert result.exit_code == 1
    assert cause in result.stderr
    assert (contents(workspace / "raw"), contents(workspace / "clean/tales/corpus")) == (raw, corpus)
    server.routes.clear()
    assert run("build", manifest, "--mirror", server.url, "--update").exit_code == 0
    assert contents(workspace / "clean/tales/corpus") == corpus


@pytest.fixture
def waits(monkeypatch):
    slept = []
    monkeypatch.setattr(http, "sleep", slept.append)
    return slept


def test_retry_after_is_honoured(server, waits):
    def busy_once(request):
        del server.routes[BOOK]
        request.answer(b"", 429, {"Retry-After": 30})

    server.routes[BOOK] = busy_once
    assert http.Client().get(server.url + BOOK).body.startswith(b"The Project")
    assert max(waits) == pytest.approx(30, abs=5)


def test_a_wait_of_hours_is_refused(workspace, manifest, server, waits):
    server.routes[BOOK] = lambda request: request.answer(b"", 503, {"Retry-After": 7200})
    assert "left alone" in run("fetch", manifest, "--mirror", server.url).stderr
    assert max(waits) < http.LONGEST_WAIT_SECONDS


@pytest.mark.parametrize(("loopback", "expected"), [(True, 0), (False, 2)])
def test_requests_to_a_host_are_two_seconds_apart(server, waits, monkeypatch, loopback, expected):
    if not loopback:
        monkeypatch.setattr(http, "is_loopback", lambda name: False)
    client = http.Client()
    client.get(server.url + BOOK)
    client.get(server.url + BOOK)
    assert waits == [0, pytest.approx(expected, abs=0.9)]
