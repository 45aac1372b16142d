"""Cosine Delta: the angle between a text's z-scores of the commonest words and each class's mean z-scores."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from corpusbuilder.baseline.arrays import Floats, largest
from corpusbuilder.baseline.dataset import Dataset
from corpusbuilder.baseline.models.base import Evidence
from corpusbuilder.baseline.models.counting import CountingModel

_TINY = 1e-12


class Delta(CountingModel):
    fitted = ("columns", "means", "deviations", "profiles")

    def fit(self, train: Dataset, validation: Dataset | None = None) -> None:
        counts, classes = self.count_all(train)
        self.columns = largest(counts.sum(axis=0), self.settings.delta_words)
        rates = self._rates(counts)
        self.means = rates.mean(axis=0)
        deviations = rates.std(axis=0)
        self.deviations = np.where(deviations > _TINY, deviations, np.inf)
        centres = np.array([rates[classes == place].mean(axis=0) for place in range(len(self.labels))])
        # At this length, a chance likeness adds about one to a score.
        self.profiles = self._directions(centres).T * np.sqrt(len(self.columns))

    def scores(self, texts: Sequence[str]) -> Floats:
        return np.asarray(self._directions(self._rates(self.counter.count(texts))) @ self.profiles)

    def evidence(self, texts: Sequence[str]) -> Evidence:
        rates = self._rates(self.counter.count(texts))
        rows, words = np.nonzero(rates)
        weights = self._directions(rates)[rows, words, None] * self.profiles[words]
        return Evidence(self.counter.names(self.columns[words]), weights)

    def strengths(self) -> Floats:
        strengths = np.zeros((len(self.counter.vocabulary), len(self.labels)))
        strengths[self.columns] = self.profiles
        return strengths

    def _rates(self, counts: csr_array) -> Floats:
        return np.asarray(
            counts[:, self.columns].toarray() / np.maximum(counts.sum(axis=1, dtype=float), 1)[:, None]
        )

    def _directions(self, rates: Floats) -> Floats:
        z_scores = (rates - self.means) / self.deviations
        return np.asarray(z_scores / np.maximum(np.linalg.norm(z_scores, axis=1, keepdims=True), _TINY))
