"""Finds the passages that works share, in time that grows with the text.

Works are ranked, longest first. A fingerprint belongs to the first place that has it, and a run of
fingerprints that belong elsewhere is a repeated passage. No pair of works is ever compared.
"""

import tempfile
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corpusbuilder.builder.boundaries import boundary_after, boundary_before
from corpusbuilder.builder.fingerprints import shingle_spans
from corpusbuilder.builder.records import Overlap
from corpusbuilder.builder.works import CleanedWork
from corpusbuilder.files import PARTIAL

# Any shared passage of this many letters holds RUN fingerprints, wherever the windows fall.
GUARANTEED_LETTERS = 1_000
RUN = 5
# Works are tied by this many shared fingerprints (about 750 words), or by this share of the shorter.
TIE_FINGERPRINTS = 50
TIE_SHARE = 0.25

# A correction spoils a fingerprint or two, and does not end a run.
_GAP = 4
# What stands between two repeated passages this close is the same text, more heavily corrected.
_BRIDGE = 16
_PARTITIONS = 64
_SPILL_SIZE = 2_000_000
_LOW_HALF = np.uint64(0xFFFFFFFF)

Run = tuple[int, int]


@dataclass
class Repeats:
    """`runs` holds, per work, the first and last fingerprint of each passage that it must leave out."""

    runs: dict[str, list[Run]] = field(default_factory=dict)
    overlaps: list[Overlap] = field(default_factory=list)


def find_repeats(works: Sequence[CleanedWork], divided: Collection[str], scratch: Path) -> Repeats:
    """A work that repeats itself counts only if it is `divided` among the splits."""
    ranked = sorted(works, key=lambda work: (-work.characters, work.name))
    with tempfile.TemporaryDirectory(suffix=PARTIAL, prefix=".", dir=scratch) as folder:
        starts = np.cumsum([0, *_spill(ranked, Path(folder))])
        pairs = np.sort(np.concatenate([_repeated(file) for file in Path(folder).iterdir()]))
    bounds = np.searchsorted(pairs, starts.astype(np.uint64) << np.uint64(32))
    repeats = Repeats()
    for rank in np.flatnonzero(np.diff(bounds)):
        work, total = ranked[rank], int(starts[rank + 1] - starts[rank])
        own = pairs[bounds[rank] : bounds[rank + 1]]
        places = (own >> np.uint64(32)).astype(np.int64) - starts[rank]
        owners = np.searchsorted(starts, (own & _LOW_HALF).astype(np.int64), side="right") - 1
        if work.name not in divided:
            places, owners = places[owners != rank], owners[owners != rank]
        inside = _inside_runs(places, min(RUN, total))
        if inside.any():
            repeats.runs[work.name] = _bridged(places[inside])
        for owner, shared in zip(*np.unique(owners[inside], return_counts=True), strict=True):
            if owner != rank and shared >= min(TIE_FINGERPRINTS, TIE_SHARE * total):
                repeats.overlaps.append(Overlap(work.name, ranked[owner].name, round(int(shared) / total, 3)))
    return repeats


def repeated_spans(text: str, runs: Sequence[Run]) -> list[tuple[int, int]]:
    """The characters of each run, out to the fingerprints on either side, which are not shared."""
    if not runs:
        return []
    around = shingle_spans(text, {number for first, last in runs for number in (first - 1, last + 1)})
    return [
        (
            boundary_before(text, around[first - 1][0]) if first - 1 in around else 0,
            boundary_after(text, around[last + 1][1]) if last + 1 in around else len(text),
        )
        for first, last in runs
    ]


def _spill(works: Sequence[CleanedWork], folder: Path) -> Iterator[int]:
    """Sort fingerprints into files by hash, so that memory holds one share at a time. Yields their counts."""
    waiting: list[NDArray[np.uint64]] = []
    written = total = 0
    for number, work in enumerate(works, 1):
        waiting.append(np.frombuffer(work.outline().fingerprints, "<u8"))
        total += len(waiting[-1])
        yield len(waiting[-1])
        if total - written < _SPILL_SIZE and number < len(works):
            continue
        hashes = np.concatenate(waiting)
        partitions = (hashes % np.uint64(_PARTITIONS)).astype(np.uint8)
        entries = (hashes & ~_LOW_HALF) | np.arange(written, total, dtype=np.uint64)
        sizes = np.bincount(partitions, minlength=_PARTITIONS)
        shares = np.split(entries[np.argsort(partitions, kind="stable")], np.cumsum(sizes)[:-1])
        for partition, share in enumerate(shares):
            with (folder / str(partition)).open("ab") as file:
                file.write(share.data)
        waiting, written = [], total


def _repeated(file: Path) -> NDArray[np.uint64]:
    """For each fingerprint that was seen before: its number in the high half, the first one's in the low."""
    entries = np.sort(np.fromfile(file, np.uint64))
    later = np.flatnonzero((entries[1:] ^ entries[:-1]) <= _LOW_HALF) + 1
    firsts = np.maximum.accumulate(np.where(np.diff(later, prepend=-1) > 1, later - 1, 0))
    return (entries[later] << np.uint64(32)) | (entries[firsts] & _LOW_HALF)


def _inside_runs(places: NDArray[np.int64], shortest: int) -> NDArray[np.bool_]:
    run = np.cumsum(np.diff(places, prepend=places[:1]) > _GAP)
    return np.bincount(run)[run] >= shortest


def _bridged(places: NDArray[np.int64]) -> list[Run]:
    runs = np.split(places, np.flatnonzero(np.diff(places) > _BRIDGE) + 1)
    return [(int(run[0]), int(run[-1])) for run in runs]
