"""Hashed features of style: words, their openings, and the patterns that function words and marks make."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from corpusbuilder.baseline.arrays import Ints
from corpusbuilder.baseline.experts.reading import Reading

Hashes = NDArray[np.uint64]

COMMON_WORDS, COMMONEST_WORDS = 100, 20
_LONG_WORD = 12
_MARK, _CAPITALS, _CAPITALISED, _LOWER = range(4)
_ODD_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)

# A feature is one view of the words that lie this far back, and it has a weight.
TEMPLATES = (
    ("lower", (0,), 1.1),
    ("opening", (0,), 0.7),
    ("word", (0, 1), 1.0),
    ("lower", (0, 2), 0.6),
    ("ending", (0, 1), 0.6),
    ("opening", (0, 1), 0.6),
    ("ending", (0, 1, 2), 0.5),
    ("common", (0, 2), 0.5),
    ("length", (0, 1, 2), 0.4),
    ("commonest", (0, 1, 2, 3, 4), 0.5),
)


def commonest(reading: Reading) -> Hashes:
    """The hashes of the most frequent words and marks, the most frequent first."""
    ranking = np.argsort(-np.bincount(reading.ids), kind="stable")[:COMMON_WORDS]
    return _hashes([reading.words[word] for word in ranking])


def features(reading: Reading, common: Hashes) -> Iterator[tuple[Hashes, Ints]]:
    """For each template, its feature at each token, and the tokens where that reaches out of their text."""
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
    whole, endings = _hashes(words), _hashes([word[-2:] + "-" for word in words])
    shapes = np.fromiter(map(_shape, words), np.uint64, len(words))
    lengths = np.minimum(np.fromiter(map(len, words), np.uint64, len(words)), _LONG_WORD)
    is_mark, is_common = shapes == _MARK, np.isin(whole, common)
    return {
        "word": whole,
        "lower": _hashes(lower),
        "opening": _hashes([word[:4] for word in lower]),
        "ending": np.where(is_common, whole, np.where(shapes == _LOWER, endings, shapes)),
        "common": np.where(is_mark | is_common, whole, shapes),
        "commonest": np.where(is_mark | np.isin(whole, common[:COMMONEST_WORDS]), whole, shapes),
        "length": np.where(is_mark, whole, lengths),
    }


def _shape(word: str) -> int:
    if word[0].isupper():
        return _CAPITALS if word.isupper() else _CAPITALISED
    return _LOWER if word[0].isalpha() else _MARK


def _hashes(words: list[str]) -> Hashes:
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, words)), np.uint64, len(words))
