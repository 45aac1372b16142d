"""An extracted text, indexed by paragraph so that rules need not read all of it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, repeat
from typing import NamedTuple

import numpy as np

from corpusbuilder.cleaners.spacing import (
    NEWLINE,
    SPACE,
    Mask,
    Numbers,
    beyond_ascii,
    has_invisible,
    is_one_of,
    to_codes,
    without_invisible,
)

Span = tuple[int, int]

_LONGEST_HEADING = 100
_CONTROLS = re.compile(r"\x1b\[[\d;]{0,20}m|[\0-\x08\r-\x1f]")  # A terminal's colour code goes whole.
_SPACES = " \t\xa0\u3000"


def fold(text: str) -> bytes:
    """Lower-case ASCII with the same offsets: the quickest form to search. Other characters become `?`."""
    return text.encode("ascii", "replace").lower()


class Paragraph(NamedTuple):
    number: int
    start: int
    end: int
    gap: int  # blank lines above it
    text: str

    @property
    def span(self) -> Span:
        return self.start, self.end


class Document:
    def __init__(self, text: str) -> None:
        self.text = text
        self._codes = to_codes(text)
        self._line_ends = np.flatnonzero(self._codes == NEWLINE)

    @classmethod
    def tidied(cls, text: str) -> "Document":
        """Without control characters, or spaces at line ends: a line of spaces must count as blank."""
        document = cls(text)
        codes, line_ends = document._codes, document._line_ends
        controls = np.count_nonzero(codes < SPACE) - len(line_ends)
        if (controls and controls > text.count("\t")) or has_invisible(codes[beyond_ascii(text, codes)]):
            return cls.tidied(_CONTROLS.sub("", without_invisible(text)))
        spaced = line_ends[(line_ends > 0) & is_one_of(codes[line_ends - 1], _SPACES)].tolist()
        if not spaced and not text.endswith(tuple(_SPACES)):
            return document
        return cls("".join([text[a:b].rstrip(_SPACES) for a, b in pairwise([0, *spaced, len(text)])]))

    @cached_property
    def folded(self) -> bytes:
        return fold(self.text)

    @cached_property
    def _table(self) -> tuple[Numbers, Numbers, Numbers]:
        """For each paragraph: its start, the end of its first line, and its end."""
        ends = np.concatenate(([-1], self._line_ends, [len(self.text)]))
        filled = np.concatenate(([False], ends[1:] - ends[:-1] > 1, [False]))
        edges = np.flatnonzero(filled[1:] != filled[:-1])
        return ends[edges[::2]] + 1, ends[edges[::2] + 1], ends[edges[1::2]]

    @cached_property
    def _starts(self) -> list[int]:
        return list(self._table[0].tolist())

    @cached_property
    def _ends(self) -> list[int]:
        return list(self._table[2].tolist())

    def paragraph(self, number: int, start: int = 0, end: int | None = None) -> Paragraph:
        """The paragraph of that number, trimmed to the offsets."""
        first, last = self._starts[number], self._ends[number]
        gap = first - self._ends[number - 1] - 1 if number else 0
        if first < start:
            first = start
        if end is not None and last > end:
            last = end
        return Paragraph(number, first, last, gap, self.text[first:last])

    def paragraph_at(self, offset: int, start: int = 0, end: int | None = None) -> Paragraph:
        return self.paragraph(max(0, bisect_right(self._starts, offset) - 1), start, end)

    def line_at(self, offset: int) -> Span:
        line = int(self._line_ends.searchsorted(offset))
        start = int(self._line_ends[line - 1]) + 1 if line else 0
        return start, int(self._line_ends[line]) if line < len(self._line_ends) else len(self.text)

    def between(self, start: int, end: int, step: int = 1) -> Iterator[Paragraph]:
        """The paragraphs from `start` to `end`; with a step of -1, from `end` back to `start`."""
        if start < end:
            for number in range(bisect_right(self._ends, start), bisect_left(self._starts, end))[::step]:
                yield self.paragraph(number, start, end)

    def find(self, word: bytes, start: int, end: int) -> Iterator[int]:
        """Each offset of a lower-case word, in any case."""
        while (start := self.folded.find(word, start, end)) >= 0:
            yield start
            start += len(word)

    def mentioning(self, word: bytes, start: int, end: int) -> Iterator[Paragraph]:
        """Each paragraph that holds a lower-case word, once."""
        position = start
        while (at := self.folded.find(word, position, end)) >= 0:
            paragraph = self.paragraph_at(at, start, end)
            yield paragraph
            position = max(paragraph.end, at + 1)

    def headings(self, pattern: re.Pattern[str], start: int, end: int) -> list[Paragraph]:
        """The paragraphs whose first line could be a heading, and matches."""
        found = map(pattern.match, repeat(self.text), *self._heading_lines(start, end, 250))
        return [self.paragraph_at(match.pos, start, end) for match in filter(None, found)]

    def headings_with(self, word: str, start: int, end: int) -> list[Paragraph]:
        """The same, for those that hold a word near their start, in any case."""
        starts, limits = self._heading_lines(start, end, _LONGEST_HEADING)
        places = map(self.folded.find, repeat(fold(word)), starts, limits)
        return [
            self.paragraph_at(at, start, end) for at, place in zip(starts, places, strict=True) if place >= 0
        ]

    def _heading_lines(self, start: int, end: int, reach: int) -> tuple[list[int], list[int]]:
        """Where each could start, and how far to read."""
        starts = self._all_heading_starts
        starts = starts[starts.searchsorted(start) : starts.searchsorted(end)]
        return starts.tolist(), (starts + reach).tolist()

    @cached_property
    def _all_heading_starts(self) -> Numbers:
        starts, line_ends, ends = self._table
        length, stands_alone = line_ends - starts, (line_ends == ends) | (self._codes[starts] == SPACE)
        short = (length <= 45) | ((length <= _LONGEST_HEADING) & stands_alone)
        ends_as_speech = is_one_of(self._codes[line_ends - 1], ';"”!?’')
        return starts.compress(short & ~self._opens_with_quote() & ~ends_as_speech)

    def _opens_with_quote(self) -> Mask:
        return is_one_of(self._codes[self._table[0]], "\"'“‘«")

    def set_apart(self, blank_lines: int) -> list[Paragraph]:
        """The short paragraphs with at least that many blank lines above, and the first."""
        starts, _, ends = self._table
        apart = starts - np.concatenate(([-blank_lines - 1], ends))[:-1] > blank_lines
        found = apart & (ends - starts <= 2 * _LONGEST_HEADING)
        return [self.paragraph(number) for number in np.flatnonzero(found).tolist()]

    def with_short_first_line(self, longest: int) -> list[Paragraph]:
        """The paragraphs that could be headings in a text that has a paragraph a line."""
        starts, line_ends, _ = self._table
        found = (line_ends - starts <= longest) & ~self._opens_with_quote()
        return [self.paragraph(number) for number in np.flatnonzero(found).tolist()]
