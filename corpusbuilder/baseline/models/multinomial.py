"""Naive Bayes on counts, with Laplace smoothing and equal priors."""

import numpy as np

from corpusbuilder.baseline.dataset import Dataset
from corpusbuilder.baseline.models.counting import LinearModel


class Multinomial(LinearModel):
    def fit(self, train: Dataset, validation: Dataset | None = None) -> None:
        totals, _ = self.total(train, self.encode)
        totals += 1
        self.weights = np.log(totals / totals.sum(axis=0))
        self.bias = np.zeros(len(self.labels))
