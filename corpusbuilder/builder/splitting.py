"""Decides which of each work's chunks go to which side."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from corpusbuilder.builder.assignment import assign_sides
from corpusbuilder.builder.groups import Group
from corpusbuilder.errors import BuildError
from corpusbuilder.settings.corpus import CorpusSettings

Counts = Mapping[str, Mapping[str, int]]


@dataclass(slots=True)
class Draw:
    """Of the `count` chunks from `first` on that `work` has for `label`, `take` go to `split`."""

    work: str
    label: str
    split: str
    first: int
    count: int
    take: int = 0


def split_works(
    groups: Sequence[Group], counts: Counts, divided: Collection[str], settings: CorpusSettings
) -> list[Draw]:
    """`counts` holds each work's chunks per class. Works in `divided` give some to every side."""
    shares = settings.shares
    sizes: dict[str, Counter[str]] = defaultdict(Counter)
    pins = {}
    for group in groups:
        if group.pin and group.pin not in shares:
            raise BuildError(
                f"{group.works[0]} is pinned to validation. Give `validation` a share under [corpus]."
            )
        if group.pin:
            pins[group.name] = group.pin
        for work in group.works:
            if work.name not in divided and counts[work.name]:
                sizes[group.name].update(counts[work.name])
    draws = list(_divide({name: counts[name] for name in sorted(divided)}, shares))
    # What the divided works give counts towards the shares, like a pinned group.
    for draw in draws:
        sizes[f"/{draw.split}/{draw.label}"][draw.label] += draw.count
        pins[f"/{draw.split}/{draw.label}"] = draw.split
    sides = assign_sides(sizes, pins, shares, settings.seed)
    for group in groups:
        whole = (work.name for work in group.works if work.name not in divided)
        draws += (
            Draw(work, label, sides[group.name], 0, n) for work in whole for label, n in counts[work].items()
        )
    return sorted(draws, key=lambda draw: (draw.work, draw.label, draw.first))


def _divide(counts: Counts, shares: Mapping[str, float]) -> Iterator[Draw]:
    given: dict[str, Counter[str]] = defaultdict(Counter)
    for work, classes in counts.items():
        for label, count in classes.items():
            parts = Counter(dict.fromkeys(shares, int(count >= len(shares))))
            total = given[label].total() + count
            # Each chunk goes where the class lacks most, so that many short works also come out right.
            for _ in range(count - parts.total()):
                parts[
                    max(shares, key=lambda side: shares[side] * total - given[label][side] - parts[side])
                ] += 1
            given[label] += parts
            for (split, size), first in zip(
                parts.items(), accumulate(parts.values(), initial=0), strict=False
            ):
                if size:
                    yield Draw(work, label, split, first, size)


def one_sided_classes(
    draws: Sequence[Draw], classes: Collection[str], settings: CorpusSettings
) -> dict[str, str]:
    """A message for each class that lacks a side."""
    present = {(draw.label, draw.split) for draw in draws}
    chunks: Counter[str] = Counter()
    for draw in draws:
        chunks[draw.label] += draw.count
    messages = {}
    for label in sorted(classes):
        if missing := [side for side in settings.shares if (label, side) not in present]:
            if chunks[label] < len(settings.shares):
                remedy = f"It has {chunks[label]} in all: add works, or choose a smaller `chunk`"
            else:
                remedy = (
                    f'Pins, overlaps and `split = "{settings.split}"` keep its works together: add a '
                    'work that is free of them, or choose another `split`, such as "block"'
                )
            messages[label] = f"The class {label} has no chunk for {' or '.join(missing)}. {remedy}."
    return messages
