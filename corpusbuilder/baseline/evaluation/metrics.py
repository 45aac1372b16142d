"""Scores from true and given classes."""

import numpy as np

from corpusbuilder.baseline.arrays import Floats, Ints, Mask
from corpusbuilder.baseline.dataset import generator
from corpusbuilder.baseline.results import ClassScore

RESAMPLES = 2_000
CALIBRATION_BINS = 10
_Z_95 = 1.959964


def cross_tabulate(rows: Ints, columns: Ints, shape: tuple[int, int]) -> Ints:
    return np.bincount(rows * shape[1] + columns, minlength=shape[0] * shape[1]).reshape(shape)


def class_scores(confusion: Ints) -> list[ClassScore]:
    right, given, true = confusion.diagonal(), confusion.sum(axis=0), confusion.sum(axis=1)
    return [
        ClassScore(right / max(given, 1), right / max(true, 1), 2 * right / max(given + true, 1), true)
        for right, given, true in zip(right.tolist(), given.tolist(), true.tolist(), strict=True)
    ]


def calibration_error(confidence: Floats, correct: Mask) -> float:
    """The mean gap between confidence and accuracy, over equal bands of confidence."""
    bands = np.minimum(confidence * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    return float(np.abs(np.bincount(bands, confidence - correct)).sum() / len(correct))


def accuracy_interval(classes: Ints, chunks: Ints, correct: Ints, seed: int) -> tuple[float, float]:
    """A 95% interval, from each test work's class, chunks and correct chunks.

    Each class's works are resampled, and then their chunks. The interval is never narrower than
    Wilson's, since resampling a perfect score only repeats it.
    """
    random = generator(seed)
    right = np.zeros(RESAMPLES)
    for place in np.unique(classes):
        # Works with the same figures are drawn together, so that a million one-chunk works cost little.
        figures = np.column_stack([chunks, correct])[classes == place]
        kinds, repeats = np.unique(figures, axis=0, return_counts=True)
        drawn = random.multinomial(len(figures), repeats / len(figures), RESAMPLES) * kinds[:, 0]
        rates = random.binomial(drawn, kinds[:, 1] / kinds[:, 0]).sum(axis=1) / drawn.sum(axis=1)
        right += rates * figures[:, 0].sum()
    low, high = np.quantile(right / chunks.sum(), [0.025, 0.975])
    wilson_low, wilson_high = _wilson(int(correct.sum()), int(chunks.sum()))
    return max(min(float(low), wilson_low), 0.0), min(max(float(high), wilson_high), 1.0)


def _wilson(right: int, total: int) -> tuple[float, float]:
    centre = right + _Z_95**2 / 2
    reach = _Z_95 * (right * (total - right) / total + _Z_95**2 / 4) ** 0.5
    return (centre - reach) / (total + _Z_95**2), (centre + reach) / (total + _Z_95**2)
