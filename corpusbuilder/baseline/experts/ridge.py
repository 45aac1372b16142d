"""The discriminative expert: ridge regression on the patterns in short windows of text."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corpusbuilder.baseline.arrays import Floats, Ints, Mask, add_up, edges_of, rows_of
from corpusbuilder.baseline.experts import patterns
from corpusbuilder.baseline.experts.patterns import TEMPLATES, Hashes
from corpusbuilder.baseline.experts.reading import Reading

WINDOW = 60  # tokens; a longer text is cut evenly, so that the size of chunks does not matter
MIN_WINDOWS = 3
PENALTY = 1.0
ITERATIONS, TOLERANCE = 6, 1e-3

# A cell is a feature in a window. From the top, its 64 bits are the template, the hash and the window.
_TEMPLATE_BITS, _WINDOW_BITS = 4, 24
_TEMPLATE_WEIGHTS = np.array([weight for _, _, weight in TEMPLATES], np.float32)


class Ridge(NamedTuple):
    common: Hashes
    keys: Hashes  # the features, sorted
    scales: Floats
    weights: Floats
    bias: Floats

    @classmethod
    def fit(cls, reading: Reading, classes: Ints, width: int) -> "Ridge":
        common = patterns.commonest(reading)
        edges, texts = _windows(reading.edges)
        keys, presence = _presence(reading, common, edges, MIN_WINDOWS)
        rarity = 1 + np.log(len(texts) / np.diff(presence.indptr), dtype=np.float32)
        scales = rarity * _TEMPLATE_WEIGHTS[keys >> np.uint64(64 - _TEMPLATE_BITS - _WINDOW_BITS)]
        weights, bias = _solve(presence, scales, classes[texts], width)
        return cls(common, keys, scales, weights, bias)

    def scores(self, reading: Reading) -> Floats:
        """Each text's total over its windows, which count by their length."""
        edges, texts = _windows(reading.edges)
        keys, presence = _presence(reading, self.common, edges, 1)
        scales, weights = self._look_up(keys)
        scores = (presence.T @ weights) / _norms(presence, scales)[:, None] + self.bias
        scores -= scores.mean(axis=1, keepdims=True)
        return add_up(scores * np.diff(edges)[:, None], np.searchsorted(texts, np.arange(len(reading.edges))))

    def token_scores(self, reading: Reading) -> Floats:
        """What each token adds, were it the only one of its window to bring its features."""
        edges, _ = _windows(reading.edges)
        keys, presence = _presence(reading, self.common, edges, 1)
        shares = np.diff(edges) / _norms(presence, self._look_up(keys)[0])
        keys, presence = _presence(reading, self.common, np.arange(len(reading.ids) + 1), 1)
        return np.asarray(presence.T @ self._look_up(keys)[1] * shares[rows_of(edges), None])

    def _look_up(self, keys: Hashes) -> tuple[Floats, Floats]:
        _, theirs, ours = np.intersect1d(keys, self.keys, assume_unique=True, return_indices=True)
        scales, weights = np.zeros(len(keys), np.float32), np.zeros((len(keys), len(self.bias)), np.float32)
        scales[theirs], weights[theirs] = self.scales[ours], self.weights[ours]
        return scales, weights


def _windows(edges: Ints) -> tuple[Ints, Ints]:
    """The edges of the windows, and the text that each is in."""
    lengths = np.diff(edges)
    counts = np.maximum(np.round(lengths / WINDOW), 1).astype(np.int64)
    texts = rows_of(edges_of(counts))
    places = np.arange(len(texts)) - edges_of(counts)[texts]
    return np.append(edges[texts] + lengths[texts] * places // counts[texts], edges[-1]), texts


def _presence(reading: Reading, common: Hashes, edges: Ints, least: int) -> tuple[Hashes, csr_array]:
    """The features that at least `least` windows have, and a row for each that marks those windows."""
    windows = rows_of(edges).astype(np.uint64)
    keys, sizes, members = [], [], []
    for template, (cells, early) in enumerate(patterns.features(reading, common)):
        cells >>= np.uint64(_TEMPLATE_BITS + _WINDOW_BITS)
        cells <<= np.uint64(_WINDOW_BITS)
        cells |= windows
        cells = np.delete(cells, early)
        cells.sort()
        cells = cells[_is_first(cells)]
        hashes = cells >> np.uint64(_WINDOW_BITS)
        starts = np.flatnonzero(_is_first(hashes))
        counts = np.diff(starts, append=len(cells))
        kept = counts >= least
        keys.append(hashes[starts[kept]] | np.uint64(template << 64 - _TEMPLATE_BITS - _WINDOW_BITS))
        sizes.append(counts[kept])
        members.append(cells.astype(np.int32)[np.repeat(kept, counts)] & (1 << _WINDOW_BITS) - 1)
    columns, rows = np.concatenate(members), edges_of(np.concatenate(sizes)).astype(np.int32)
    matrix = csr_array((np.ones(len(columns), np.float32), columns, rows), (len(rows) - 1, len(edges) - 1))
    return np.concatenate(keys), matrix


def _is_first(ordered: Hashes) -> Mask:
    first = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=first[1:])
    return first


def _norms(presence: csr_array, scales: Floats) -> Floats:
    return np.asarray(np.sqrt(np.maximum(presence.T @ scales**2, 1)))


def _solve(presence: csr_array, scales: Floats, classes: Ints, width: int) -> tuple[Floats, Floats]:
    """Block conjugate gradients on the dual problem: each pass over the matrix serves every class.

    scikit-learn's solvers take the classes one by one, which costs several times as much.
    """
    norms, squares = _norms(presence, scales)[:, None], scales[:, None] ** 2
    # Each class weighs the same, however many windows it has.
    penalties = (PENALTY * np.bincount(classes)[classes] * width / len(classes)).astype(np.float32)[:, None]
    errors = np.eye(width, dtype=np.float32)[classes]
    residual = errors - errors.mean(axis=0)
    directions = residual.copy()
    weights = np.zeros((len(scales), width), np.float32)
    for _ in range(ITERATIONS):
        trial = presence @ (directions / norms)
        trial *= squares
        effect = presence.T @ trial / norms
        change = effect + penalties * directions
        change -= change.mean(axis=0)  # the bias takes up the mean
        # The classes' columns add up to zero, so this matrix is singular.
        inverse = np.linalg.pinv(directions.T @ change, rcond=1e-5, hermitian=True)
        step = inverse @ (directions.T @ residual)
        weights += trial @ step
        errors -= effect @ step
        residual -= change @ step
        if np.abs(residual).max() < TOLERANCE:
            break
        directions = residual - directions @ (inverse @ (change.T @ residual))
    return weights, np.average(errors, axis=0, weights=1 / penalties[:, 0])
