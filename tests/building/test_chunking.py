import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import prose

from corpusbuilder.builder.chunking import chunk_spans
from corpusbuilder.builder.names import mask_names
from corpusbuilder.builder.sentences import SentenceTokenizer
from corpusbuilder.builder.treatment import uniform_typography
from corpusbuilder.settings.corpus import ChunkSize

PIECES = ["word", "naïve", "слово", "Mr.", "end.", "“Yes!”", "—", "x" * 30, " ", " ", " ", "\n", "\n\n"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=150).map("".join)
SIZES = st.sampled_from(
    ["1 chars", "20 chars", "64 bytes", "7 words", "2 sentences", "paragraph", "chapter", "work"]
)


def chunks(text, size, headings=()):
    return [text[start:end] for start, end in chunk_spans(text, ChunkSize.parse(size), headings)[0]]


@given(TEXTS, SIZES)
def test_chunks_and_leftovers_hold_every_word_once_and_whole(text, size):
    whole, short = chunk_spans(text, ChunkSize.parse(size))
    pieces = [text[start:end] for start, end in sorted(whole + short)]
    assert all(piece and piece == piece.strip() for piece in pieces)
    assert re.findall(r"\w+", " ".join(pieces)) == re.findall(r"\w+", text)


@pytest.mark.parametrize("text", [prose(1, 60), prose(2, 60).replace("a", "é")])
def test_a_kilobyte_is_a_thousand_bytes_and_ends_with_a_sentence(text):
    found = chunks(text, "1kB")
    assert all(750 <= len(chunk.encode()) <= 1000 and chunk.endswith(".") for chunk in found[:-1])
    assert len(found) > 25


def test_words_are_counted_in_any_script():
    assert chunks("a b c d e f g h", "3 words") == ["a b c", "d e f", "g h"]
    assert chunks("春眠不覺曉。處處聞啼鳥。夜來風雨聲。", "5 words") == [
        "春眠不覺曉。",
        "處處聞啼鳥。",
        "夜來風雨聲。",
    ]
    assert [len(chunk) for chunk in chunks("字" * 100, "40 chars")] == [40, 40, 20]
    assert not any(chunk[0] in "ี่" for chunk in chunks("ที่นี่" * 50, "10 chars"))


def test_headings_are_no_paragraphs_and_start_chapters():
    text = "A preface.\n\nBOOK I\n\nCHAPTER I\n\nOne.\n\nTwo.\n\nCHAPTER II\n\nThree."
    headings = [text.index(title) for title in ("BOOK I", "CHAPTER I", "CHAPTER II")]
    assert chunks(text, "paragraph", headings) == ["A preface.", "One.", "Two.", "Three."]
    assert chunks(text, "chapter", headings) == ["CHAPTER I\n\nOne.\n\nTwo.", "CHAPTER II\n\nThree."]


def test_sentences_survive_titles_initials_and_quotes():
    sentences = ["“Mr. H. G. Ash is here,” said I.", "“Is he?” she asked.", "“Yes.”", "Он ушёл.", "終わり。"]
    assert SentenceTokenizer().tokenize(" ".join(sentences)) == sentences


@pytest.mark.parametrize("dash", ["—", "--", " — ", " -- ", " - ", " – ", "——", "----"])
def test_quotes_and_dashes_become_uniform(dash):
    assert uniform_typography(f"“It’s well-made{dash}truly…”") == '"It\'s well-made--truly..."'


def test_masking_takes_names_and_leaves_titles_i_and_openers():
    text = "{0} left. The door shut, and I saw Mr. {0}'s cab go down {1} to Mrs. {2}.\n\n“Well,” said {0}."
    assert mask_names([text.format("Ash", "Elm Street", "Jo O'Hara")]) == [text.format(*["PROPN"] * 3)]
