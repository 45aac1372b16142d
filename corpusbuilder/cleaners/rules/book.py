"""What every rule is given, and what it may return."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

from corpusbuilder.cleaners.document import Document, Paragraph, Span
from corpusbuilder.cleaners.records import Flag, Metadata


@dataclass
class Book:
    """The stretch of a document between the distributor's header and footer."""

    document: Document
    start: int
    end: int
    metadata: Metadata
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
        return islice(filter(self.is_free, self.document.backwards(self.start, end)), limit)

    def is_free(self, paragraph: Paragraph) -> bool:
        first = paragraph.end - len(paragraph.text.lstrip())
        return self.taken.find(0, first, paragraph.end) >= 0

    def take(self, start: int, end: int) -> None:
        self.taken[start:end] = b"\x01" * (end - start)

    def share(self, fraction: float) -> int:
        """The offset that far through the book."""
        return self.start + int(fraction * (self.end - self.start))


Findings = Iterable[Span | Flag]
Rule = Callable[[Book], Findings]
