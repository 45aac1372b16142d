import base64
import io
import socket

import pytest
import requests
from support import contents, prose, run, write
from urllib3 import HTTPResponse

from corpusbuilder import limits
from corpusbuilder.errors import FetchError
from corpusbuilder.fetchers import http
from corpusbuilder.fetchers.site import Sites, linked_pages


def page(body):
    return f"<html><body><nav><a href='/'>Home</a></nav><main>{body}</main></body></html>"


@pytest.fixture
def letters(server):
    for name in "abc":
        write(server.folder / f"letters/{name}.html", page(f"<p>{prose(name, 1)}</p>"))
    links = [
        "b.html",
        "a.html#top",
        "a.html",
        "http://elsewhere.invalid/x",
        "file:///nowhere",
        "/letters/c.html",
    ]
    write(
        server.folder / "letters/index.html",
        page("".join(f"<a class='letter' href='{a}'>x</a>" for a in links)),
    )
    return f"{server.url}/letters/index.html"


def manifest_of(workspace, entry):
    return write(workspace / "m.toml", f'[[author]]\nname = "Ann Ash"\nworks = [{{ {entry} }}]')


def test_follow_joins_the_sites_own_pages_in_order(workspace, server, letters):
    manifest = manifest_of(workspace, f'url = "{letters}", follow = "a.letter", select = "main"')
    assert run("clean", manifest).exit_code == 0
    (text,) = contents(workspace / "clean/m/works").values()
    assert text.decode().split() == " ".join(prose(name, 1) for name in "bac").split()
    server.requests.clear()
    assert run("clean", manifest, "--set", "clean.keep=book").exit_code == 0
    assert server.requests == []


def test_robots_txt_is_obeyed_even_after_a_redirect(workspace, server, letters):
    write(server.folder / "robots.txt", "User-agent: *\nDisallow: /letters/\n")
    server.routes["/short"] = lambda request: request.answer(b"", 302, {"Location": letters})
    result = run("fetch", manifest_of(workspace, f'url = "{server.url}/short"'))
    assert (result.exit_code, "robots.txt forbids" in result.stderr) == (1, True)
    assert [request.path for request in server.requests] == ["/robots.txt", "/short"]


def test_too_many_pages_are_refused_before_any_is_fetched(workspace, server, letters, monkeypatch):
    monkeypatch.setattr(limits, "PAGES_FOLLOWED", 2)
    assert (
        "the limit is 2"
        in run("fetch", manifest_of(workspace, f'url = "{letters}", follow = "a.letter"')).stderr
    )
    assert len(server.requests) == 2


@pytest.mark.parametrize("title", ["404 Not Found", "Just a moment...", "Access denied"])
def test_an_error_page_with_status_200_is_no_work(workspace, server, title):
    write(server.folder / "a.html", f"<html><head><title>{title}</title></head><body>Sorry.</body></html>")
    assert run("fetch", manifest_of(workspace, f'url = "{server.url}/a.html"')).exit_code == 1
    assert not (workspace / "raw").exists()


def test_credentials_reach_the_server_and_nothing_else(workspace, server, letters):
    secret = letters.replace("://", "://ann:hunter2@") + "?token=hunter2"
    manifest = write(
        workspace / "m.toml",
        f'[corpus]\nchunk = "20 words"\n[[author]]\nname = "A"\n'
        f'works = [{{ url = "{secret}", follow = "a.letter" }}]\n'
        '[[author]]\nname = "Ann Ash"\nworks = [11]',
    )
    mirror = server.url.replace("://", "://ann:hunter2@")
    good = run("run", manifest, "--mirror", mirror, "--model", "majority")
    assert good.exit_code == 0
    login = "Basic " + base64.b64encode(b"ann:hunter2").decode()
    assert {request.headers["Authorization"] for request in server.requests} == {login}
    server.folder = workspace / "nothing"
    bad = run("build", manifest, "--mirror", mirror, "--update")
    assert bad.exit_code == 1
    written = {name: data for name, data in contents(workspace).items() if name != "m.toml"}
    assert "hunter2" not in good.output + bad.output + repr(written)


@pytest.fixture
def mock_internet(monkeypatch):
    """No socket is opened: names resolve from a table, and every page redirects to `.target`."""

    class Internet:
        target = ""
        asked = []

    def resolve(name, *arguments, **options):
        address = {"public.invalid": "93.184.216.34", "inner.invalid": "10.1.2.3"}.get(name, name)
        return [(0, 0, 0, "", (address, 0))]

    def send(adapter, request, **options):
        Internet.asked.append(request.url)
        status = 404 if request.url.endswith("robots.txt") else 302
        raw = HTTPResponse(io.BytesIO(), {"location": Internet.target}, status, preload_content=False)
        return adapter.build_response(request, raw)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(requests.adapters.HTTPAdapter, "send", send)
    monkeypatch.setattr(http, "sleep", lambda seconds: None)
    return Internet


@pytest.mark.parametrize(
    "target",
    ["http://inner.invalid/", "http://127.0.0.1:1/", "http://[::ffff:10.0.0.1]/", "http://192.168.0.1/", "file:///nowhere",
     "http://inner.invalid\\@public.invalid/"],
)  # fmt: skip
def test_a_public_page_does_not_lead_to_a_private_address(mock_internet, target):
    mock_internet.target = target
    with pytest.raises(FetchError, match=r"private address|no web address"):
        Sites(http.Client()).page("http://public.invalid/page")
    assert mock_internet.asked == ["http://public.invalid/robots.txt", "http://public.invalid/page"]


def test_a_name_that_turns_private_on_connecting_gets_no_request(server, monkeypatch):
    resolve = socket.getaddrinfo

    def rebind(name, port, *arguments, **options):
        """Public when it is only looked up; this test's own server when it is connected to."""
        return (
            resolve("127.0.0.1", port, *arguments, **options)
            if port
            else [(0, 0, 0, "", ("93.184.216.34", 0))]
        )

    monkeypatch.setattr(socket, "getaddrinfo", rebind)
    with pytest.raises(FetchError, match="private address"):
        http.Client().get(f"http://public.invalid:{server.server_port}/")
    assert server.requests == []


def test_a_base_tag_does_not_widen_the_site():
    index = http.Page("http://public.invalid/", b"<base href='http://inner.invalid/'><a href='x'>x</a>", True)
    with pytest.raises(FetchError, match="no link to another page"):
        linked_pages(index, "a")
