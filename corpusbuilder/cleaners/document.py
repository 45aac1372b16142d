"""An extracted text, indexed by paragraph so that rules need not read all of it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from corpusbuilder.cleaners.spacing import NEWLINE, SPACE, Numbers

Span = tuple[int, int]

LONGEST_HEADING = 100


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
        self.folded = fold(text)
        self._codes = np.frombuffer(b"\n" + self.folded + b"\n", np.uint8)
        self._line_ends = np.flatnonzero(self._codes == NEWLINE)

    @classmethod
    def without_trailing_space(cls, text: str) -> "Document":
        """A line of spaces must count as a blank line."""
        document = cls(text)
        last = document._codes[document._line_ends[1:] - 1]
        if np.any((last == SPACE) | (last == ord("\t"))) or "\xa0" in text or "\u3000" in text:
            return cls("\n".join(map(str.rstrip, text.split("\n"))))
        return document

    @cached_property
    def _table(self) -> tuple[Numbers, Numbers]:
        filled = np.concatenate(([False], np.diff(self._line_ends) > 1, [False]))
        edges = self._line_ends[np.flatnonzero(filled[1:] != filled[:-1])]
        return edges[::2], edges[1::2] - 1

    @cached_property
    def _starts(self) -> list[int]:
        return self._table[0].tolist()  # type: ignore[no-any-return]

    @cached_property
    def _ends(self) -> list[int]:
        return self._table[1].tolist()  # type: ignore[no-any-return]

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, number: int) -> Paragraph:
        start, end = self._starts[number], self._ends[number]
        gap = start - self._ends[number - 1] - 1 if number else 0
        return Paragraph(number, start, end, gap, self.text[start:end])

    def span_at(self, offset: int) -> Span:
        """The paragraph around an offset."""
        number = max(0, bisect_right(self._starts, offset) - 1)
        return self._starts[number], self._ends[number]

    def line_at(self, offset: int) -> Span:
        line = int(self._line_ends.searchsorted(offset, "right"))
        return int(self._line_ends[line - 1]), int(self._line_ends[min(line, len(self._line_ends) - 1)]) - 1

    def between(self, start: int, end: int) -> Iterator[Paragraph]:
        """The paragraphs from `start` to `end`. One that crosses either is trimmed to it."""
        for number in range(bisect_right(self._ends, start), bisect_left(self._starts, end)):
            yield self._trimmed(self[number], start, end)

    def backwards(self, start: int, end: int) -> Iterator[Paragraph]:
        for number in reversed(range(bisect_right(self._ends, start), bisect_left(self._starts, end))):
            yield self._trimmed(self[number], start, end)

    def _trimmed(self, paragraph: Paragraph, start: int, end: int) -> Paragraph:
        if start <= paragraph.start and paragraph.end <= end:
            return paragraph
        start, end = max(start, paragraph.start), min(end, paragraph.end)
        return paragraph._replace(start=start, end=end, text=self.text[start:end])

    def find(self, word: bytes, start: int, end: int) -> Iterator[int]:
        """Each offset of a lower-case word, in any case."""
        while (start := self.folded.find(word, start, end)) >= 0:
            yield start
            start += len(word)

    def mentioning(self, word: bytes, start: int, end: int) -> Iterator[Paragraph]:
        """Each paragraph that holds a lower-case word, once."""
        while (at := self.folded.find(word, start, end)) >= 0:
            paragraph = self._trimmed(self[bisect_right(self._starts, at) - 1], start, end)
            yield paragraph
            start = paragraph.end

    def opening_with(self, pattern: re.Pattern[str], start: int, end: int) -> Iterator[Paragraph]:
        """The paragraphs whose first line is short enough for a heading, and matches."""
        starts = self._heading_starts
        for at in starts[bisect_left(starts, start) : bisect_left(starts, end)]:
            if pattern.match(self.text, at, end):
                yield self._trimmed(self[bisect_left(self._starts, at)], start, end)

    def headings_with(self, word: str, start: int, end: int) -> Iterator[Paragraph]:
        """The same, where that line holds a word. It spares compiling a pattern for each book."""
        wanted, starts = fold(word), self._heading_starts
        for at in starts[bisect_left(starts, start) : bisect_left(starts, end)]:
            if wanted in self.folded[at : at + LONGEST_HEADING]:
                yield self._trimmed(self[bisect_left(self._starts, at)], start, end)

    @cached_property
    def _heading_starts(self) -> list[int]:
        starts, ends = self._table
        line_ends = self._line_ends[self._line_ends.searchsorted(starts, "right")] - 1
        length, first, last = line_ends - starts, self._codes[starts + 1], self._codes[line_ends]
        short = (length <= 45) | ((length <= LONGEST_HEADING) & ((line_ends == ends) | (first == SPACE)))
        speech = (first == ord('"')) | (first == ord("'")) | (last == ord('"'))
        return starts[short & ~speech].tolist()  # type: ignore[no-any-return]

    def set_apart(self, blank_lines: int) -> list[Paragraph]:
        """The short paragraphs with at least that many blank lines above."""
        starts, ends = self._table
        found = (starts[1:] - ends[:-1] > blank_lines) & (ends[1:] - starts[1:] <= 2 * LONGEST_HEADING)
        return [self[number] for number in (np.flatnonzero(found) + 1).tolist()]

    def with_short_first_line(self, longest: int) -> list[Paragraph]:
        """The paragraphs that could be headings in a text that has a paragraph a line."""
        starts, _ = self._table
        line_ends = self._line_ends[self._line_ends.searchsorted(starts, "right")] - 1
        first, last = self._codes[starts + 1], self._codes[line_ends]
        speech = (first == ord('"')) | (first == ord("?")) & (last == ord("?")) & (line_ends - starts > 12)
        return [self[number] for number in np.flatnonzero((line_ends - starts <= longest) & ~speech).tolist()]
