import json
import shutil

import pytest
from support import add_book, contents, gutenberg_text, prose, run, write

from corpusbuilder.errors import UsageError
from corpusbuilder.fetchers.gutenberg import book_files
from corpusbuilder.fetchers.sources import Fetcher


def locked(manifest):
    return json.loads(manifest.with_suffix(".lock").read_text())["downloads"]


def test_the_source_tree_has_a_folder_per_digit():
    assert [book_files(n, "text")[1] for n in (7, 10, 1342)] == [
        "0/7/7-0.txt",
        "1/10/10-0.txt",
        "1/3/4/1342/1342-0.txt",
    ]


@pytest.mark.parametrize("over_http", [False, True])
def test_files_are_taken_in_order_down_to_html(workspace, mirror, server, over_http):
    manifest = write(workspace / "m.toml", '[[author]]\nname = "Ann Ash"\nworks = [31]')
    text = gutenberg_text("Tale", "Ann Ash", prose(1))
    for location in [
        "3/31/31-h/31-h.htm",
        "3/31/31.txt",
        "3/31/31-8.txt",
        "3/31/31-0.txt",
        "cache/epub/31/pg31.txt",
    ]:
        write(
            mirror / location, f"<html><body><pre>{text}</pre></body></html>" if "htm" in location else text
        )
        assert (
            run("fetch", manifest, "--update", "--mirror", server.url if over_http else mirror).exit_code == 0
        )
        assert locked(manifest)["gutenberg:31"]["files"][0]["location"] == location


def test_once_fetched_a_manifest_needs_no_network(workspace, manifest, server):
    assert run("fetch", manifest, "--mirror", server.url).exit_code == 0
    assert all("corpusbuilder/" in request.headers["User-Agent"] for request in server.requests)
    server.requests.clear()
    assert run("build", manifest, "--mirror", server.url).exit_code == 0
    other = shutil.copy(manifest, workspace / "other.toml")
    assert run("build", other, "--mirror", server.url).exit_code == 0
    assert server.requests == []


def test_fetch_and_clean_write_the_same_lock_whatever_the_settings(workspace, manifest, mirror):
    run("fetch", manifest, "--mirror", mirror)
    first = locked(manifest)
    run(
        "clean", manifest, "--mirror", mirror, "--update", "--set", "clean.keep=book", "--set", "clean.cut=ba"
    )
    assert locked(manifest) == first


def test_one_failure_stops_neither_the_others_nor_passes_in_silence(workspace, manifest, server):
    (server.folder / "cache/epub/12/pg12.txt").unlink()
    server.routes["/cache/epub/21/pg21.txt"] = lambda request: request.answer(b"", 503)
    result = run("build", manifest, "--mirror", server.url)
    assert result.exit_code == 1
    assert "book 12 was not found" in result.stderr
    assert "21 (Bo Birch): the mirror is unavailable" in result.stderr
    assert len(locked(manifest)) == len(contents(workspace / "raw")) == 4
    assert not (workspace / "clean/tales/corpus").exists()


def test_the_next_mirror_serves_when_one_is_down(workspace, manifest, mirror, server):
    server.routes["/cache/epub/11/pg11.txt"] = lambda request: request.answer(b"", 500)
    assert run("build", manifest, "--mirror", server.url, "--mirror", mirror).exit_code == 0


@pytest.mark.parametrize("command", ["fetch", "build"])
@pytest.mark.parametrize("over_http", [False, True])
def test_other_bytes_pass_and_other_words_need_update(
    workspace, manifest, mirror, server, command, over_http
):
    def attempt(*options):
        shutil.rmtree(workspace / "raw", ignore_errors=True)
        return run(command, manifest, "--mirror", server.url if over_http else mirror, *options)

    attempt()
    book = add_book(mirror, 11, "Ann Ash", header="Most recently updated: June 2, 2026")
    book.write_bytes(book.read_bytes().replace(b"\n", b"\r\n"))
    assert attempt().exit_code == 0
    before = locked(manifest)
    add_book(mirror, 11, "Ann Ash", prose("revised"))
    for _ in range(2):
        result = attempt()
        assert (result.exit_code, "--update" in result.stderr, locked(manifest)) == (1, True, before)
    assert attempt("--update").exit_code == 0
    assert locked(manifest)["gutenberg:11"]["words"] != before["gutenberg:11"]["words"]


def test_a_damaged_download_is_fetched_again(workspace, manifest, server):
    run("build", manifest, "--mirror", server.url)
    whole = contents(workspace / "raw")
    next((workspace / "raw").rglob("pg12*")).write_bytes(b"damaged")
    server.requests.clear()
    assert run("build", manifest, "--mirror", server.url).exit_code == 0
    assert (len(server.requests), contents(workspace / "raw")) == (1, whole)


def test_a_local_mirror_is_read_in_place_and_may_go(workspace, manifest, mirror):
    run("build", manifest, "--mirror", mirror)
    assert not (workspace / "raw").exists()
    shutil.rmtree(mirror)
    assert run("build", manifest, "--mirror", mirror, "--set", "corpus.chunk=2kB").exit_code == 0
    result = run("build", manifest, "--mirror", mirror, "--set", "clean.keep=book")
    assert (result.exit_code, str(mirror) in result.stderr) == (1, True)


def test_a_strangers_lock_file_reads_and_writes_nothing_elsewhere(workspace, manifest, server):
    pin = {"files": [{"location": "../../escape.txt", "sha256": "../../../x"}], "words": "0"}
    write(manifest.with_suffix(".lock"), json.dumps({"version": 1, "downloads": {"gutenberg:11": pin}}))
    assert "--update" in run("fetch", manifest, "--mirror", server.url).stderr
    assert not any("escape" in request.path for request in server.requests)


def test_the_gutenberg_website_is_no_mirror(tmp_path):
    with pytest.raises(UsageError, match="blocks programs"):
        Fetcher(tmp_path, "https://www.gutenberg.org/", update=False)
