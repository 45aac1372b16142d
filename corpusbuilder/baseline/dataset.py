"""Labelled chunks that can be read again and again, in batches, and the ways to divide them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress
from typing import NamedTuple

import numpy as np

from corpusbuilder.baseline.arrays import Ints, Mask
from corpusbuilder.builder.corpus import Corpus
from corpusbuilder.builder.records import Chunk

BATCH_CHARACTERS = 4_000_000
BLOCKS = 20


class Batch(NamedTuple):
    chunks: list[Chunk]
    texts: list[str]
    classes: Ints  # places in the dataset's labels


@dataclass(frozen=True)
class Dataset:
    labels: list[str]
    chunks: Callable[[], Iterable[Chunk]]

    @classmethod
    def of_corpus(cls, corpus: Corpus, split: str) -> "Dataset":
        """The chunks' groups follow the split: where it divides a work, they divide it too."""
        data = cls(corpus.labels, partial(corpus.chunks, split))
        if corpus.info.optimistic:
            return data.ungrouped()
        divided = {work.name: work.characters for work in corpus.info.works if len(work.chunks) > 1}

        def in_block(chunk: Chunk) -> str:
            if chunk.work not in divided:
                return chunk.group
            return f"{chunk.group} {chunk.start * BLOCKS // divided[chunk.work]}"

        return data.regrouped(in_block) if divided else data

    def regrouped(self, group_of: Callable[[Chunk], str]) -> "Dataset":
        return Dataset(
            self.labels, lambda: (chunk._replace(group=group_of(chunk)) for chunk in self.chunks())
        )

    def ungrouped(self) -> "Dataset":
        """With each chunk in a group of its own, as it is when chunks are mixed."""
        return self.regrouped(lambda chunk: f"{chunk.work} {chunk.start}")

    def holding(self, chunks: Iterable[Chunk]) -> "Dataset":
        """A dataset with the same labels, that keeps these chunks in memory."""
        held = list(chunks)
        return Dataset(self.labels, lambda: held)

    def batches(self) -> Iterator[Batch]:
        chunks, size = [], 0
        for chunk in self.chunks():
            chunks.append(chunk)
            size += len(chunk.text)
            if size >= BATCH_CHARACTERS:
                yield self._batch(chunks)
                chunks, size = [], 0
        if chunks:
            yield self._batch(chunks)

    def whole(self) -> Batch:
        return self._batch(list(self.chunks()))

    def where(self, chosen: Mask) -> "Dataset":
        return Dataset(self.labels, lambda: compress(self.chunks(), chosen))

    def sample(self, fraction: float, seed: int) -> "Dataset":
        """A random share of each class, of at least one chunk."""
        if fraction == 1:
            return self
        classes = np.concatenate([batch.classes for batch in self.batches()])
        counts = np.maximum(np.round(np.bincount(classes) * fraction), 1)
        return self.where(draw(classes, counts.astype(int), seed))

    def _batch(self, chunks: list[Chunk]) -> Batch:
        places = {label: place for place, label in enumerate(self.labels)}
        classes = np.array([places[chunk.label] for chunk in chunks], np.int64)
        return Batch(chunks, [chunk.text for chunk in chunks], classes)


def draw(classes: Ints, counts: Ints, seed: int) -> Mask:
    """Choose `counts[c]` of the chunks of each class `c` at random."""
    random = generator(seed)
    chosen = np.zeros(len(classes), bool)
    for place, count in enumerate(counts):
        chosen[random.permutation(np.flatnonzero(classes == place))[:count]] = True
    return chosen


def generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(seed % 2**64)  # NumPy refuses a negative seed


def assign_folds(classes: Ints, groups: Sequence[str], count: int, seed: int) -> Ints:
    """Give each chunk a fold, keeping groups whole and spreading each class over the folds.

    A class that would lie in one fold is cut into contiguous blocks instead. A class of a single
    chunk gets -1, so that it is never held out.
    """
    _, group_of = np.unique(groups, return_inverse=True)
    sizes = np.zeros((group_of.max() + 1, classes.max() + 1))
    np.add.at(sizes, (group_of, classes), 1)
    shares = sizes / np.maximum(sizes.sum(axis=0), 1)
    shuffled = generator(seed).permutation(len(shares))
    filled = np.zeros((count, shares.shape[1]))
    fold_of = np.zeros(len(shares), np.int64)
    for group in shuffled[np.argsort(-shares[shuffled].max(axis=1), kind="stable")]:
        fold_of[group] = np.lexsort((filled.sum(axis=1), filled @ shares[group]))[0]
        filled[fold_of[group]] += shares[group]
    folds = fold_of[group_of]
    for place in np.flatnonzero(np.count_nonzero(filled, axis=0) == 1):
        members = np.flatnonzero(classes == place)
        folds[members] = np.arange(len(members)) * count // len(members) if len(members) > 1 else -1
    return folds
