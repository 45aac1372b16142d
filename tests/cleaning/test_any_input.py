"""What holds for any file at all."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import gutenberg_text, prose, wrapped

from corpusbuilder.cleaners import clean_bytes
from corpusbuilder.errors import CleanError
from corpusbuilder.settings.clean import CleanSettings

HEADER, FOOTER = gutenberg_text("Tale", "Ann Ash", "@").split("@")
TEXT_PIECES = [
    *("\n", "\n\n", "\n\n\n\n", "  ", "\t", "_", "*", "[", "]", "{", "}", "[1]", "[Pg 3]"),
    *("--", "“é”", "山。", "ANN: Yes.", "Mill, 12, 40"),
    *("CONTENTS", "INDEX", "PREFACE", "CHAPTER I", "ACT II", "I.", "THE END", "TALE", "By Ann Ash"),
    *("[Illustration:", "[Footnote 1:", "FOOTNOTES:", "Transcriber's Note:", "Produced by Pat"),
    *("ILLUSTRATIONS", "TABLE", "Footnote 1:", "Printed by Owl", "GEORGE BIRCH.", "Cloth, 12mo, $1.50"),
    *(HEADER, FOOTER, wrapped(prose(1, 1)), wrapped(prose(2, 2))),
]  # fmt: skip
HTML_PIECES = [
    *("<p>", "</p>", "<div>", "</div>", "<br>", "<h2>", "</h2>", "<pre>", "</pre>", "<i>", "</i>"),
    *("<li>", "<td>", "<table>", "<a href=#x>", "</a>", "<hr>"),
    *("<nav>", "</nav>", "<main>", "<span class=pagenum>", "</span>", "<div class=footnote>", "<img alt=T>"),
    *("<div id=pg-header>", "&amp;", "&nbsp;", "&#xFDD3;", "&#1;", "<!--", "-->", "<script>", "</html>"),
]  # fmt: skip


def made_of(pieces, others):
    piece = st.one_of(st.sampled_from(pieces), st.sampled_from(pieces).map("\n\n{}\n\n".format), others)
    return st.lists(piece, max_size=40).map("".join)


TEXTS = made_of(TEXT_PIECES, st.text(st.characters(exclude_categories=["Cs", "Cc", "Cf"]), max_size=5))
BOOKS = TEXTS.map(lambda text: f"{HEADER}{text}\n\n{FOOTER}")
PAGES = made_of(TEXT_PIECES + 2 * HTML_PIECES, st.text(max_size=5)).map("<html><body>{}".format)
SETTINGS = st.builds(
    CleanSettings, keep=st.sampled_from(["text", "book"]), markup=st.sampled_from(["plain", "markdown"])
)


def letters(text):
    return "".join(filter(str.isalpha, text))


def outcome(data, settings):
    with suppress(CleanError):
        return clean_bytes(data, settings)


@given(st.one_of(TEXTS, BOOKS, PAGES), SETTINGS)
def test_the_cuts_account_for_every_missing_letter(source, settings):
    if cleaned := outcome(source.encode(), settings):
        edges = [0, *(edge for cut in cleaned.cuts for edge in cut[:2]), len(cleaned.extracted)]
        assert edges == sorted(edges)
        kept = "".join(cleaned.extracted[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
        assert letters(kept) == letters(cleaned.text)
        bounds = [0, *(edge for section in cleaned.sections for edge in section[1:3]), len(cleaned.text)]
        assert bounds == sorted(bounds)


@given(BOOKS, SETTINGS, st.sampled_from(["\r\n", "\r"]), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_line_ends_and_a_bom_change_nothing(source, settings, line_end, encoding):
    saved = source.replace("\n", line_end).encode(encoding)
    assert outcome(saved, settings) == outcome(source.encode(), settings)


@given(st.sampled_from([b"", b"PK\x03\x04", b"\xff\xfe", b"<html>", HEADER.encode()]), st.binary(), SETTINGS)
def test_any_bytes_give_a_text_or_a_message(start, data, settings):
    cleaned = outcome(start + data, settings)
    assert cleaned is None or cleaned.text.encode().strip()


@pytest.mark.parametrize("mark", ["[", "]", "{", "*", "_", "<", " ", "\n", "word ", "[Illustration: "])
def test_a_flood_of_one_mark_loses_no_text(mark):
    """A rule that took quadratic time would not finish."""
    first, last = prose("before", 3), prose("after", 3)
    source = f"{HEADER}{first}\n\n{mark * (1_000_000 // len(mark))}\n\n{last}\n\n{FOOTER}"
    text = clean_bytes(source.encode(), CleanSettings()).text
    assert text.startswith(first)
    assert text.endswith(last)


@pytest.mark.parametrize(
    "line", ["PREFACE", "CONTENTS", "[1] So he says.", "*** START OF THE PROJECT GUTENBERG EBOOK ***"]
)
def test_a_flood_of_one_heading_is_cleaned_in_time(line):
    last = prose("after", 3)
    source = HEADER + f"{line}\n\n" * 30_000 + f"\n\n\nCHAPTER I\n\n{last}\n\n{FOOTER}"
    assert clean_bytes(source.encode(), CleanSettings()).text.endswith(last)


@pytest.mark.parametrize("element", ["<main>The mill.</main>", "<img alt='CHAPTER I'>"])
def test_a_flood_of_one_element_is_cleaned_in_time(element):
    source = f"<html><body><h2>{element * 30_000}</h2><p>{prose('after', 9)}"
    assert prose("after", 9)[-40:] in clean_bytes(source.encode(), CleanSettings()).text
