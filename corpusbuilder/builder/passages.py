"""One work's text as labelled chunks. Counting and writing both start here, so they agree."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from corpusbuilder.builder.chunking import Span, chunk_spans
from corpusbuilder.builder.parts import part_spans
from corpusbuilder.builder.works import CleanedWork
from corpusbuilder.errors import BuildError
from corpusbuilder.settings.corpus import CorpusSettings


class Passage:
    """Stretches of a work that are read as one text, such as all that one speaker says."""

    def __init__(self, work: str, spans: Sequence[Span]) -> None:
        self._spans = spans
        self._starts: list[int] = []
        pieces: list[str] = []
        length = 0
        for (start, end), (following, _) in zip(spans, [*spans[1:], spans[-1]], strict=True):
            self._starts.append(length)
            joint = "" if following < end else "\n\n" if work.find("\n", end, following) >= 0 else " "
            pieces.append(work[start:end] + joint)
            length += len(pieces[-1])
        self.text = "".join(pieces)

    def offset_in_work(self, place: int) -> int:
        span = bisect_right(self._starts, place) - 1
        return self._spans[span][0] + place - self._starts[span]

    def places_of(self, offsets: Sequence[int]) -> list[int]:
        """Where in this text the work's `offsets` fall. One between two stretches moves to the next."""
        ends = [end for _, end in self._spans]
        found = ((offset, bisect_right(ends, offset)) for offset in offsets)
        return sorted({self._starts[n] + max(at - self._spans[n][0], 0) for at, n in found if n < len(ends)})


class Piece(NamedTuple):
    """A chunk, as a span of its passage."""

    passage: Passage
    start: int
    end: int

    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    def span_in_work(self) -> Span:
        return self.passage.offset_in_work(self.start), self.passage.offset_in_work(self.end - 1) + 1


@dataclass
class ChunkedWork:
    chunks: dict[str, list[Piece]] = field(default_factory=dict)
    leftovers: list[Piece] = field(default_factory=list)


def chunk_work(
    work: CleanedWork, text: str, repeated: Sequence[Span], settings: CorpusSettings
) -> ChunkedWork:
    """The chunks of `text`, less the `repeated` passages that the corpus has from elsewhere."""
    result = ChunkedWork()
    mostly_repeated = 2 * sum(end - start for start, end in repeated) >= len(text)
    size = settings.size
    by_structure = size.unit in ("chapters", "paragraphs", "sentences")
    headings = [section.start for section in work.outline().sections] if by_structure else []
    for label, spans in _labelled_spans(work, text, settings.label).items():
        kept = list(_without(spans, repeated))
        chunks: list[Piece] = []
        leftovers: list[Piece] = []
        for stretches in [kept] if settings.label == "speaker" and kept else [[span] for span in kept]:
            passage = Passage(text, stretches)
            whole, short = chunk_spans(passage.text, size, passage.places_of(headings))
            chunks += (Piece(passage, *span) for span in whole)
            leftovers += (Piece(passage, *span) for span in short)
        # A short work is one chunk, but the scraps in which two editions differ are no work.
        if leftovers and not chunks and not mostly_repeated:
            leftovers.sort(key=lambda piece: piece.end - piece.start)
            chunks.append(leftovers.pop())
        result.chunks[label] = chunks
        result.leftovers += leftovers
    return result


def _labelled_spans(work: CleanedWork, text: str, key: str) -> dict[str, list[Span]]:
    if key == "speaker":
        from corpusbuilder.builder.speakers import speeches

        if not (found := speeches(text)):
            raise BuildError(
                f'{work}: no speakers were found. It must be a play, or have lines like "NAME: words".'
            )
        return found
    if not work.entry.parts:
        return {label: [(0, len(text))] for label in work.classes(key)}
    try:
        spans = part_spans(text, work.entry.parts, work.outline().sections)
    except BuildError as error:
        raise BuildError(f"{work}: {error}.") from None
    labelled: dict[str, list[Span]] = {}
    for part, span in zip(work.entry.parts, spans, strict=True):
        labelled.setdefault(part.label, []).append(span)
    return labelled


def _without(spans: Sequence[Span], holes: Sequence[Span]) -> Iterator[Span]:
    ends = [end for _, end in holes]
    for start, end in spans:
        hole = bisect_left(ends, start)
        while hole < len(holes) and holes[hole][0] < end:
            if start < holes[hole][0]:
                yield start, holes[hole][0]
            start = max(start, holes[hole][1])
            hole += 1
        if start < end:
            yield start, end
