"""Finds where a work's labelled `parts` stand in its text."""

import re
from collections.abc import Sequence

from corpusbuilder.builder.boundaries import boundary_before
from corpusbuilder.builder.chunking import Span
from corpusbuilder.cleaners.records import Section
from corpusbuilder.errors import BuildError
from corpusbuilder.manifest import Part


def part_spans(text: str, parts: Sequence[Part], sections: Sequence[Section]) -> list[Span]:
    """A bound that a part leaves open is where its neighbour begins or ends."""
    starts: list[int | None] = []
    ends: list[int | None] = []
    for part in parts:
        start, end = _bounds(text, part, sections, after=max(filter(None, starts + ends), default=0))
        starts.append(start)
        ends.append(end)
    if not any(part.sections or part.start or part.end for part in parts):
        starts = [boundary_before(text, len(text) * number // len(parts)) for number in range(len(parts))]
    spans: list[Span] = []
    for part, start, end, before, after in zip(
        parts, starts, ends, [0, *ends], [*starts[1:], len(text)], strict=False
    ):
        start, end = before if start is None else start, after if end is None else end
        if start is None or end is None:
            raise BuildError(
                f"nothing says where the part `{part.label}` meets its neighbour. Give a `start` or `end`"
            )
        if start >= end or (spans and start < spans[-1][1]):
            raise BuildError(f"the part `{part.label}` is empty or overlaps another. List the parts in order")
        spans.append((start, end))
    return spans


def _bounds(text: str, part: Part, sections: Sequence[Section], after: int) -> tuple[int | None, int | None]:
    if wanted := part.section_range():
        first, last = wanted[0], wanted[1] or len(sections)
        if max(first, last) > len(sections):
            raise BuildError(
                f"the part `{part.label}` asks for sections {part.sections}, "
                f"but the work has {len(sections)}. Correct the range, or set `headings`"
            )
        return sections[first - 1].start, sections[last - 1].end
    start = _find(text, part.start, after)[0] if part.start else None
    return start, _find(text, part.end, start or after)[1] if part.end else None


def _find(text: str, phrase: str, after: int) -> Span:
    """Match by the words, as users type neither the book's quotes nor its line ends."""
    words = r"\W+".join(map(re.escape, re.findall(r"\w+", phrase)))
    match = words and re.compile(rf"[\"“‘'(]?{words}[^\w\s]{{0,3}}", re.IGNORECASE).search(text, after)
    if not match:
        raise BuildError(
            f"the phrase {phrase!r} of `parts` is not in the text{' after the part before' if after else ''}"
        )
    return match.span()
