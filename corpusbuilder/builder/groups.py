"""Which works must stay on one side, and which are divided among the sides."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from corpusbuilder.builder.records import Overlap
from corpusbuilder.builder.works import CleanedWork
from corpusbuilder.errors import BuildError
from corpusbuilder.naming import fold


class Group(NamedTuple):
    name: str
    works: list[CleanedWork]
    pin: str | None


def connected(links: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For each name in `links`, the first in alphabetical order of those that it is connected to."""
    parent: dict[str, str] = {}

    def root(name: str) -> str:
        while parent.setdefault(name, name) != name:
            parent[name] = parent[parent[name]]
            name = parent[name]
        return name

    for link in links:
        low, high = sorted(map(root, link))
        parent[high] = low
    return {name: root(name) for name in parent}


def group_works(works: Sequence[CleanedWork], overlaps: Sequence[Overlap], split: str) -> list[Group]:
    links = [(overlap.work, overlap.container) for overlap in overlaps]
    first_with: dict[str, str] = {}
    for work in works:
        value = _bond(work, split)
        links.append((work.name, first_with.setdefault(value, work.name) if value else work.name))
    roots = connected(links)
    members: dict[str, list[CleanedWork]] = defaultdict(list)
    for work in works:
        members[roots[work.name]].append(work)
    # With every work pinned, asking to divide the works could mean nothing else.
    unpin = split in ("block", "chunk") and all(work.entry.split for work in works)
    return [Group(name, group, None if unpin else _pin(group, split)) for name, group in members.items()]


def _bond(work: CleanedWork, split: str) -> str:
    """What ties the work to others. Spelling is ignored, since "Holmes" beside "holmes" would be a leak."""
    value = "" if split in ("work", "block", "chunk") else work.label(split) or ""
    return fold(value) or value


def _pin(works: list[CleanedWork], split: str) -> str | None:
    pinned = {work.entry.split: work for work in works if work.entry.split}
    if len(pinned) > 1:
        (side, work), (other_side, other), *_ = pinned.items()
        bond = f"share their {split}" if _bond(work, split) == _bond(other, split) != "" else "overlap"
        raise BuildError(
            f"{work} is pinned to {side} and {other} to {other_side}, but they {bond}, and so must stay "
            "on one side. Remove one `split`."
        )
    return next(iter(pinned), None)


def single_work_classes(classes: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """The classes that have one work, with that work. `classes` holds those of each work."""
    works = Counter(label for labels in classes.values() for label in labels)
    return {label: work for work, labels in classes.items() for label in labels if works[label] == 1}
