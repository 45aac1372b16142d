"""Cuts a passage into chunks of a given size."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from corpusbuilder.builder.boundaries import UNSPACED, last_boundary
from corpusbuilder.builder.sentences import sentence_ends
from corpusbuilder.settings.corpus import ChunkSize

Span = tuple[int, int]

_VISIBLE = re.compile(r"\S")
_LETTER = re.compile(r"[^\W_]")
_PARAGRAPH_BREAK = re.compile(r"\n\n")
_WORD = rf"\s*+(?:[{UNSPACED}][^\w\s]*+|[^\s{UNSPACED}]++)"
_LONGEST_HEADING = 150


def chunk_spans(text: str, size: ChunkSize, headings: Sequence[int] = ()) -> tuple[list[Span], list[Span]]:
    """The chunks of `text`, and the ends that are too short for one. Sections start at `headings`."""
    if size.unit in ("bytes", "chars", "words"):
        return _by_length(text, size)
    if size.unit == "work" or (size.unit == "chapters" and not headings):
        return list(_trimmed(text, [0, len(text)])), []
    before: list[Span] = []
    if size.unit == "sentences":
        units = list(_trimmed(text, [0, *sentence_ends(text)]))
    elif size.unit == "paragraphs":
        breaks = (match.end() for match in _PARAGRAPH_BREAK.finditer(text))
        units = list(_trimmed(text, [0, *breaks, len(text)]))
    else:
        before = list(_trimmed(text, [0, headings[0]]))
        units = list(_trimmed(text, [*headings, len(text)]))
    starts = set(headings)
    units = [(a, b) for a, b in units if not (a in starts and _is_only_a_heading(text[a:b]))]
    groups = [units[first : first + size.amount] for first in range(0, len(units), size.amount)]
    spans = [(group[0][0], group[-1][1]) for group in groups]
    whole = len(units) // size.amount
    return spans[:whole], before + spans[whole:]


def _is_only_a_heading(unit: str) -> bool:
    return len(unit) < _LONGEST_HEADING and "\n\n" not in unit and unit.count("\n") < 2


def _trimmed(text: str, cuts: Iterable[int]) -> Iterator[Span]:
    """The pieces between `cuts` that hold a letter or digit, without the space around them."""
    for start, end in pairwise(cuts):
        if _LETTER.search(text, start, end):
            while text[start].isspace():
                start += 1
            while text[end - 1].isspace():
                end -= 1
            yield start, end


def _by_length(text: str, size: ChunkSize) -> tuple[list[Span], list[Span]]:
    reach = _reach(text, size)
    length = len(text.rstrip())
    cuts, start = [0], 0
    while visible := _VISIBLE.search(text, cuts[-1]):
        start = visible.start()
        limit = max(reach(start), start + 1)
        cuts.append(length if limit >= length else last_boundary(text, start, limit))
    spans = list(_trimmed(text, cuts))
    half = _reach(text, size._replace(amount=max(size.amount // 2, 1)))
    if spans and spans[-1][1] == length and half(start) > length:
        return spans[:-1], spans[-1:]
    return spans, []


def _reach(text: str, size: ChunkSize) -> Callable[[int], int]:
    """How far a chunk that starts at a given place may go. It is past the end when the text runs out."""
    amount = min(size.amount, 4 * len(text) + 1)
    words = re.compile(f"(?:{_WORD}){{{amount}}}+") if size.unit == "words" else None

    def in_words(start: int) -> int:
        match = words and words.match(text, start)
        return match.end() if match else len(text) + 1

    def in_bytes(start: int) -> int:
        encoded = text[start : start + amount].encode()
        if len(encoded) < amount:
            return len(text) + 1
        return start + len(encoded[:amount].decode(errors="ignore"))

    def in_chars(start: int) -> int:
        # Uniform typography spells these marks with more characters, so leave room for them.
        end = start + amount
        return end - min(text.count("—", start, end) + 2 * text.count("…", start, end), amount // 2)

    if size.unit == "bytes":
        return (lambda start: start + amount) if text.isascii() else in_bytes
    return in_words if words else in_chars
