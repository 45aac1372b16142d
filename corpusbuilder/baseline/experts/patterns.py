"""Hashed features of style: words, their openings, and the patterns that function words and marks make."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from corpusbuilder.baseline.arrays import Ints
from corpusbuilder.baseline.experts.reading import Reading

Hashes = NDArray[np.uint64]

COMMON_WORDS, COMMONEST_WORDS = 100, 20
_ODD_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)

# A feature is one view of the words that lie this far back, and it has a weight.
TEMPLATES = (
    ("lower", (0,), 1.1),
    ("opening", (0,), 0.7),
    ("word", (0, 1), 1.0),
    ("lower", (0, 2), 0.6),
    ("ending", (0, 1), 0.6),
    ("common", (0, 2), 0.5),
    ("common", (0, 1, 2), 0.5),
    ("length", (0, 1, 2), 0.4),
    ("commonest", (0, 1, 2, 3, 4), 0.5),
)


def commonest(reading: Reading) -> Hashes:
    """The hashes of the most frequent words and marks, the most frequent first."""
    ranking = np.argsort(-np.bincount(reading.ids), kind="stable")[:COMMON_WORDS]
    return _hashes([reading.words[word] for word in ranking])


def features(reading: Reading, common: Hashes) -> Iterator[tuple[Hashes, Ints]]:
    """For each template, the feature that ends at each token, and the tokens that are too near a text's start."""
    views = _views(reading.words, common)
    for view, distances, _ in TEMPLATES:
        symbols = views[view].take(reading.ids)
        hashes = symbols * _ODD_MULTIPLIER
        for distance in distances[1:]:
            hashes[distance:] += symbols[:-distance]
            hashes *= _ODD_MULTIPLIER
        early = (reading.edges[:-1, None] + np.arange(distances[-1])).ravel()
        yield hashes, early[early < len(hashes)]


def _views(words: list[str], common: Hashes) -> dict[str, Hashes]:
    """Ways to see each word. All but the first three hide what a text is about."""
    lower = [word.lower() for word in words]
    whole = _hashes(words)
    shapes = np.array(
        [0 if not w[0].isalpha() else 1 if w.isupper() else 2 if w[0].isupper() else 3 for w in words],
        np.uint64,
    )
    lengths = np.array([min(len(word), 12) for word in words], np.uint64)
    is_common = np.isin(whole, common)
    return {
        "word": whole,
        "lower": _hashes(lower),
        "opening": _hashes([word[:4] for word in lower]),
        "ending": np.where(
            is_common, whole, np.where(shapes == 3, _hashes([word[-2:] for word in words]) + 1, shapes)
        ),
        "common": np.where(is_common | (shapes == 0), whole, shapes),
        "commonest": np.where(np.isin(whole, common[:COMMONEST_WORDS]) | (shapes == 0), whole, shapes),
        "length": np.where(shapes == 0, whole, lengths),
    }


def _hashes(words: list[str]) -> Hashes:
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, words)), np.uint64, len(words))
