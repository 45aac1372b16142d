import json
import tomllib

import pytest
from support import add_book, add_catalog, run, write

ASH = "Ásh, Ann, 1801-1870"
ROWS = [
    (11, "Text", 'The "First"\nTale', "en", ASH, "Sea stories"),
    (12, "Text", "Second Tale", "en", f"{ASH}; Birch, Bo, 1850- [Translator]", "Love stories"),
    (13, "Text", "Third Tale", "en", ASH, "Sea stories"),
    (14, "Sound", "First Tale, Read Aloud", "en", ASH, "Sea stories"),
    (15, "Text", "Le Conte", "fr", ASH, "Sea stories"),
    (21, "Text", "A Life of Ann Ash", "en", "Birch, Bo, 1850-", "Biography"),
    (22, "Text", "Reefs", "en", "Birch, Bo, 1850-", "Sea stories"),
    (23, "Text", "Shoals", "en", "Birch, Cy, 1860-1930", "Sea stories"),
]


@pytest.fixture(autouse=True)
def catalog(workspace, mirror, monkeypatch):
    add_catalog(mirror, ROWS)
    monkeypatch.setenv("CORPUSBUILDER_MIRROR", str(mirror))


def found(*arguments):
    return [book["id"] for book in json.loads(run("search", *arguments, "--json").stdout)]


def taken(manifest, *options):
    return {
        int(work["source"]): work["author"]
        for work in json.loads(run("clean", manifest, "--json", *options).stdout)
    }


def test_search_ignores_accents_case_and_order_and_puts_the_author_first():
    assert found("ANN ash") == found("Ásh, Ann") == [11, 12, 13, 15, 21]
    assert found("--author", "bo birch") == [21, 22]
    assert found("--subject", "sea", "--language", "French") == [15]
    assert found("--title", "tale", "--bookshelf", "shelf", "--limit", "2") == [11, 12]
    assert found("'; DROP TABLE books --") == []


def test_search_prints_entries_that_a_manifest_takes():
    (author,) = tomllib.loads(run("search", "first", "--toml").stdout)["author"]
    assert author == {"name": "Ann Ásh", "works": [{"gutenberg": 11, "title": 'The "First": Tale'}]}


def test_the_catalog_is_fetched_once(server):
    assert found("reefs", "--mirror", server.url) == found("reefs", "--mirror", server.url) == [22]
    assert len(server.requests) == 1


def test_an_author_without_works_takes_their_texts_and_the_lock_pins_them(workspace, mirror):
    manifest = write(
        workspace / "m.toml", '[[author]]\nname = "Ann Ash"\n[[author]]\nname = "Bo Birch"\nlimit = 1'
    )
    expected = {11: "Ann Ash", 12: "Ann Ash", 13: "Ann Ash", 21: "Bo Birch"}
    assert taken(manifest) == expected
    add_book(mirror, 16, "Ann Ash")
    add_catalog(mirror, [*ROWS, (16, "Text", "New", "en", ASH, "")])
    assert taken(manifest, "--workspace", workspace / "elsewhere") == expected
    assert taken(manifest, "--update") == expected | {16: "Ann Ash"}


def test_a_query_names_each_books_own_author(workspace):
    manifest = write(workspace / "m.toml", '[[query]]\nsubject = "sea stories"\nexclude = [13]')
    assert taken(manifest) == {11: "Ann Ásh", 22: "Bo Birch", 23: "Cy Birch"}


def test_an_ambiguous_name_lists_the_candidates(workspace):
    result = run("fetch", write(workspace / "m.toml", '[[author]]\nname = "Birch"'))
    assert result.exit_code == 2
    assert "Birch, Bo, 1850-\n  Birch, Cy, 1860-1930" in result.stderr


def test_check_reads_headers_and_catalog_rows(workspace, mirror, manifest):
    add_book(
        mirror,
        13,
        "Ann Ash",
        header="Language: French\n\n** This is a COPYRIGHTED Project Gutenberg eBook **",
    )
    add_book(mirror, 15, "Ann Ash and Bo Birch")
    manifest.write_text(manifest.read_text().replace("13]", "13, 15]"))
    result = run("check", manifest, "--json")
    assert result.exit_code == 1
    assert {(finding["kind"], finding["work"][-2:]) for finding in json.loads(result.stdout)} == {
        ("translation", "12"), ("copyright", "13"), ("language", "13"), ("language", "15"),
        ("several-authors", "15"), ("wrong-author", "23"),
    }  # fmt: skip
