"""A cleaned work as the checks see it, and what they say of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from corpusbuilder.audit.records import Mend
from corpusbuilder.cleaners.records import Cleaned
from corpusbuilder.settings.clean import CleanSettings

Span = tuple[int, int]

_EDGE = 8000
_LONGEST_PARAGRAPH = 1500


class Suspicion(NamedTuple):
    """A concern, before it has its excerpt."""

    name: str
    message: str
    span: Span
    size: int
    mend: Mend | None


@dataclass(frozen=True)
class Subject:
    cleaned: Cleaned
    settings: CleanSettings
    author: str
    source: bytes

    @property
    def surname(self) -> str:
        """Empty if it is too short to search for."""
        last = "".join(self.author.partition(",")[0].split()[-1:])
        return last if len(last) > 2 else ""

    @cached_property
    def kept(self) -> str:
        """The extracted text with line feeds in place of the cuts, so that offsets hold."""
        text, done = self.cleaned.extracted, 0
        pieces: list[str] = []
        for start, end, _ in self.cleaned.cuts:
            pieces += text[done:start], "\n" * (end - start)
            done = end
        return "".join([*pieces, text[done:]])

    @cached_property
    def lowered(self) -> bytes:
        """`kept` in lower case, a byte a character, which is the quickest to search."""
        return self.kept.encode("latin-1", "replace").lower()

    @cached_property
    def body(self) -> Span:
        """From the first character that was kept to the last."""
        return len(self.lowered) - len(self.lowered.lstrip()), len(self.lowered.rstrip())

    @property
    def edges(self) -> list[Span]:
        start, end = self.body
        return [self.body] if end - start <= 2 * _EDGE else [(start, start + _EDGE), (end - _EDGE, end)]

    def find(self, needle: bytes) -> Iterator[int]:
        at = self.lowered.find(needle)
        while at >= 0:
            yield at
            at = self.lowered.find(needle, at + len(needle))

    def paragraph_at(self, position: int) -> Span:
        """The kept paragraph around an offset; or its line, where no blank line is near."""
        low, high = max(0, position - _LONGEST_PARAGRAPH), position + _LONGEST_PARAGRAPH
        start = _first_found(self.kept.rfind(gap, low, position) for gap in ("\n\n", "\n"))
        end = _first_found(self.kept.find(gap, position, high) for gap in ("\n\n", "\n"))
        return trimmed(self.kept, (low if start is None else start, high if end is None else end))


Check = Callable[[Subject], Iterator[Suspicion]]


def _first_found(places: Iterator[int]) -> int | None:
    return next((place for place in places if place >= 0), None)


def trimmed(text: str, span: Span) -> Span:
    piece = text[span[0] : span[1]]
    start = span[0] + len(piece) - len(piece.lstrip())
    return start, start + len(piece.strip())
