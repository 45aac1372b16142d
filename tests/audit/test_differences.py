"""The diff, the excerpts, and the changes between two cleanings."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import prose, wrapped

from corpusbuilder.audit.changes import changes_between
from corpusbuilder.audit.diff import unified_diff
from corpusbuilder.audit.excerpts import Excerpts, longest_of_each
from corpusbuilder.cleaners import Cut

PARAGRAPHS = prose("changes", 12).split("\n\n")
TEXTS = st.lists(
    st.sampled_from(["a", "é ", "\n", "\n\n\n", "-- ", "\\", "@@\n", "b\n" * 8]), min_size=1
).map("".join)


@st.composite
def cut_texts(draw):
    text = draw(TEXTS)
    edges = sorted(draw(st.lists(st.integers(0, len(text)), min_size=2, max_size=12)))
    return text, [Cut(a, b, "rule") for a, b in zip(edges[::2], edges[1::2], strict=False) if a < b]


@pytest.mark.skipif(not shutil.which("patch"), reason="patch is not installed")
@settings(max_examples=150)
@given(cut_texts())
@example(("a\nb\nc", [Cut(1, 2, "rule"), Cut(2, 4, "rule")]))
@example(("a\nb\n", [Cut(3, 4, "rule")]))
def test_patch_applies_the_diff(case):
    text, cuts = case
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "work.txt")).write_bytes(text.encode())
        diff = "".join(unified_diff("work.txt", text, cuts)).encode()
        done = subprocess.run(["patch", "--fuzz=0", path], input=diff, capture_output=True)
        assert done.returncode == 0 and b"offset" not in done.stdout, done
        left = (letter for at, letter in enumerate(text) if not any(a <= at < b for a, b, _ in cuts))
        assert path.read_bytes().decode() == "".join(left)


@given(cut_texts())
def test_an_excerpt_is_the_text_at_its_lines(case):
    text, cuts = case
    excerpts = Excerpts(text)
    for start, end, _ in cuts + cuts[:1]:
        excerpt = excerpts.at(start, end)
        whole = excerpt.opening + excerpt.middle + excerpt.closing
        assert whole == text[start:end].strip("\n")
        assert whole in "\n".join(text.split("\n")[excerpt.first_line - 1 : excerpt.last_line])
        assert excerpt.before + whole + excerpt.after in text


def test_a_long_excerpt_is_folded():
    text = prose("long", 100)
    excerpt = Excerpts(text).at(0, len(text))
    assert len(excerpt.opening + excerpt.closing) == len(text) - excerpt.folded < 700
    assert Excerpts(text, fold=False).at(0, len(text)).opening == text


def test_the_longest_of_each_kind_keep_their_order():
    assert longest_of_each(["a", "bb", "aaa", "aa", "b"], 2, min, len) == ["bb", "aaa", "aa", "b"]


def changes(old, new):
    return [
        (c.now, (old if c.now == "cut" else new)[c.excerpt.start : c.excerpt.end])
        for c in changes_between(old, new)
    ]


def test_reflow_and_punctuation_are_no_change():
    text = "\n\n".join(PARAGRAPHS)
    assert changes(text, wrapped(text).replace(".", "._", 9).replace(".", ",", 2)) == []


def test_a_word_that_went_is_shown_alone():
    assert changes("One fine [Pg 3] day. Then night.", "One fine day. Then night.") == [("cut", "Pg 3")]


@given(st.sets(st.integers(0, 11), min_size=1), st.sets(st.integers(0, 11), min_size=1))
def test_changes_hold_the_paragraphs_that_only_one_cleaning_kept(before, after):
    found = changes(*("\n\n".join(PARAGRAPHS[n] for n in sorted(kept)) for kept in (before, after)))
    for now, numbers in (("cut", before - after), ("kept", after - before)):
        shown = " ".join(text for verdict, text in found if verdict == now).replace(".", "").split()
        wanted = " ".join(PARAGRAPHS[n] for n in sorted(numbers)).replace(".", "").split()
        assert shown == wanted
