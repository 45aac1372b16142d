"""Smoothings. Each gives the share of its context's probability that every n-gram of one length keeps.

Whatever a context's n-grams do not keep is spread by the next shorter context.
"""

from typing import NamedTuple

import numpy as np

from corpusbuilder.baseline.arrays import Floats, Ints, Mask

_FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)


class Level(NamedTuple):
    """The n-grams of one length."""

    counts: Ints
    continuations: Ints  # how many different symbols precede each
    longest: Mask  # nothing extends it to the left: it has the full length, or opens a sentence
    contexts: Ints

    def per_context(self, values: Floats | Ints | Mask) -> Floats:
        return np.asarray(np.bincount(self.contexts, values), np.float64).take(self.contexts)


def kneser_ney(level: Level) -> Floats:
    """Chen and Goodman's modified form, with a discount each for one, two, and more occurrences."""
    counts = np.where(level.longest, level.counts, level.continuations)
    discounts = np.array([0, *_discounts(counts)])
    return np.asarray((counts - discounts[np.minimum(counts, 3)]) / level.per_context(counts))


def _discounts(counts: Ints) -> tuple[float, ...]:
    having = np.bincount(np.minimum(counts, 5), minlength=6).tolist()
    if not all(having[1:5]):
        return _FALLBACK_DISCOUNTS
    ratio = having[1] / (having[1] + 2 * having[2])
    discounts = tuple(count - (count + 1) * ratio * having[count + 1] / having[count] for count in (1, 2, 3))
    return discounts if min(discounts) > 0 else _FALLBACK_DISCOUNTS


def witten_bell(level: Level) -> Floats:
    return level.counts / (level.per_context(level.counts) + level.per_context(level.counts > 0))


def add_k(level: Level, added: float) -> Floats:
    """`added` is k times the number of symbols. Shorter n-grams keep nothing, so it is spread evenly."""
    return np.where(level.longest, level.counts / (level.per_context(level.counts) + added), 0)
