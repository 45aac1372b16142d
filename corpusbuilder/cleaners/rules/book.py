"""What every rule is given, and what it may return."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, repeat

from corpusbuilder.cleaners.document import Document, Paragraph, Span
from corpusbuilder.cleaners.metadata import people
from corpusbuilder.cleaners.records import Flag, Metadata

_BYLINE = re.compile(r"^[ _]*+(?:[Bb]y|BY)[\s_]++([A-ZÀ-Þ][^\n]{3,50})$", re.MULTILINE)


@dataclass
class Book:
    """The stretch of a document between the distributor's header and footer."""

    document: Document
    start: int
    end: int
    metadata: Metadata
    gutenberg_mentions: list[int]
    # 1 for each character that an earlier rule found, so that later ones can step over it.
    taken: bytearray

    @property
    def text(self) -> str:
        return self.document.text

    def paragraphs(self, start: int | None = None, limit: int | None = None) -> Iterable[Paragraph]:
        """The paragraphs from `start` on that no earlier rule took whole."""
        following = self.document.between(self.start if start is None else start, self.end)
        return islice(filter(self.is_free, following), limit)

    def before(self, end: int, limit: int) -> Iterable[Paragraph]:
        """The same, from `end` backwards."""
        return islice(filter(self.is_free, self.document.between(self.start, end, -1)), limit)

    def at_brackets(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """The matches of a pattern that opens with a square or curly bracket."""
        return filter(None, map(pattern.match, repeat(self.text), self._brackets, repeat(self.end)))

    @cached_property
    def _brackets(self) -> list[int]:
        return sorted(at for mark in (b"[", b"{") for at in self.document.find(mark, self.start, self.end))

    def is_free(self, paragraph: Paragraph) -> bool:
        first = paragraph.end - len(paragraph.text.lstrip())
        return self.taken.find(0, first, paragraph.end) >= 0

    def take(self, start: int, end: int) -> None:
        self.taken[start:end] = b"\x01" * (end - start)

    @cached_property
    def authors(self) -> tuple[str, ...]:
        """Those that the header names, or else the title page."""
        byline = _BYLINE.search(self.text, self.start, self.start + 3000)
        return self.metadata.authors or (people(byline[1].strip(" _.,")) if byline else ())

    def share(self, fraction: float) -> int:
        """The offset that far through the book."""
        return self.start + int(fraction * (self.end - self.start))


Findings = Iterable[Span | Flag]
Rule = Callable[[Book], Findings]
