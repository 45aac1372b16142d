"""Records arranged for drawing: the geometry of the charts, and their captions' totals."""

import re
from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest
from math import floor, log
from typing import NamedTuple

from corpusbuilder.audit.records import AuditedWork, Mark
from corpusbuilder.baseline.results import Point, Verdict
from corpusbuilder.builder.records import CorpusInfo
from corpusbuilder.report.palette import RULE_ORDER

MOST_CLASSES = 30


class Bar(NamedTuple):
    label: str
    total: int
    counts: dict[str, int]


class Dot(NamedTuple):
    """`x` and `y` are percentages of the plot, from its top left."""

    x: float
    y: float
    point: Point


class Curve(NamedTuple):
    dots: list[Dot]
    levels: list[tuple[float, float]]  # each gridline's y, and its accuracy


class Confusion(NamedTuple):
    chunks: int
    label: str
    predicted: str


def chunks(corpus: CorpusInfo) -> int:
    return sum(sum(counts.values()) for counts in corpus.counts.values())


def works_right(verdicts: Sequence[Verdict]) -> int:
    return sum(verdict.predicted == verdict.label for verdict in verdicts)


def rules_used(works: Sequence[AuditedWork]) -> list[str]:
    """In the order of the palette, which keeps families together."""
    return sorted(
        {rule for work in works for rule in work.summary.rules}, key=lambda r: (RULE_ORDER.get(r, -1), r)
    )


def around(feature: str, context: str) -> tuple[str, str, str]:
    """A line of context in three parts: before the feature, the feature, and after it."""
    words = r"\s*".join(map(re.escape, feature.split()))
    match = re.search(rf"(?<!\w){words}(?!\w)", context, re.I) or re.search(words, context, re.I)
    return (context[: match.start()], match[0], context[match.end() :]) if match else (context, "", "")


def class_bars(corpus: CorpusInfo) -> list[Bar]:
    """The largest classes."""
    sizes = {
        label: {side: of.get(label, 0) for side, of in corpus.counts.items()} for label in corpus.folders
    }
    bars = (Bar(label, sum(counts.values()), counts) for label, counts in sorted(sizes.items()))
    return nlargest(MOST_CLASSES, bars, key=lambda bar: bar.total)


def strip_paths(marks: Sequence[Mark]) -> dict[str, str]:
    """An SVG path per rule, in a box of 1000 by 10: a block for a long cut, a tick for a short one."""
    paths: dict[str, str] = defaultdict(str)
    for mark in marks:
        width, top, height = (mark.width, 0, 10) if mark.width else (4, 2, 6)
        paths[mark.rule] += f"M{min(mark.start, 1000 - width)} {top}h{width}v{height}h-{width}z"
    return paths


def curve(points: Sequence[Point]) -> Curve:
    """Characters run along a logarithmic axis. Accuracy runs up to 100%, from below the lowest point."""
    sizes = [log(max(1, point.characters)) for point in points]
    left, width = min(sizes), max(sizes) - min(sizes)
    bottom = min(0.8, floor(5 * min(point.accuracy for point in points)) / 5)
    dots = [
        Dot(
            round(5 + 90 * (size - left) / width if width else 50, 1),
            round(100 * (1 - point.accuracy) / (1 - bottom), 1),
            point,
        )
        for size, point in zip(sizes, points, strict=True)
    ]
    return Curve(dots, [(25.0 * step, 1 - (1 - bottom) * step / 4) for step in range(5)])


def commonest_confusions(labels: Sequence[str], matrix: Sequence[Sequence[int]]) -> list[Confusion]:
    """What stands in for a matrix that is too large to draw."""
    cells = (
        Confusion(chunks, label, predicted)
        for label, row in zip(labels, matrix, strict=True)
        for predicted, chunks in zip(labels, row, strict=True)
        if chunks and label != predicted
    )
    return nlargest(MOST_CLASSES, cells)


def short_number(number: int) -> str:
    for unit, suffix in ((10**9, "G"), (10**6, "M"), (10**3, "k")):
        if number >= unit:
            return f"{round(number / unit, 1 if number < 10 * unit else None):g}{suffix}"
    return str(number)
