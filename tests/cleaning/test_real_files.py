import re

import pytest
from support import serving, write

from corpusbuilder import build_corpus, clean_file
from corpusbuilder.fetchers.gutenberg import book_files

FURNITURE = re.compile(
    r"gutenberg|\be-?book|uncopyright|standard ebooks|public domain"
    r"|shakespeare homepage|(?:next|previous) scene",
    re.IGNORECASE,
)


@pytest.mark.parametrize(
    ("book", "count", "kind"),
    [(1342, 61, "chapter"), (42671, 61, "chapter"), (158, 55, "chapter"), (1260, 38, "chapter"),
     (245, 60, "chapter"), (1661, 12, "story"), (1513, 5, "act"), (1041, 154, "poem")],
)  # fmt: skip
def test_the_sections_of_every_edition(real_books, book, count, kind):
    editions = [real_books / "mirror" / file for file in book_files(book, "text")]
    found = [[section.kind for section in clean_file(path).sections] for path in editions if path.exists()]
    assert found
    assert found == [[kind] * count] * len(found)


@pytest.mark.parametrize("edition", ["pg1342.txt", "pg1342-images.html"])
def test_a_preface_by_a_critic_goes(real_books, edition):
    text = clean_file(real_books / "mirror/cache/epub/1342" / edition).text
    assert "a truth universally acknowledged" in text[:100]


def test_epubs_and_pages_hold_no_boilerplate_or_furniture(real_books):
    files = [path for path in (real_books / "other").rglob("*") if path.suffix in (".epub", ".html", ".htm")]
    assert len(files) > 10
    assert {path.name: found for path in files if (found := FURNITURE.findall(clean_file(path).text))} == {}


def test_a_followed_play_has_the_words_of_its_full_page(real_books, workspace):
    site = real_books / "other/shakespeare.mit.edu"
    with serving(site) as server:
        entry = f'{{ url = "{server.url}/comedy_errors/index.html", follow = "a[href^=comedy_errors]" }}'
        build_corpus(write(workspace / "play.toml", f'[[author]]\nname = "W"\nworks = [{entry}]'))
    followed = next(workspace.glob("clean/play/works/*/*.txt")).read_text("utf-8")

    def spoken(text):
        return re.sub(r"(?m)^(?:ACT|SCENE) .*", "", text).lower().split()

    assert spoken(followed) == spoken(clean_file(site / "comedy_errors/full.html").text)
