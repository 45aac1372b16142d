"""Naive Bayes on whether each feature is present or absent, with Laplace smoothing and equal priors."""

import numpy as np
from scipy.sparse import csr_array

from corpusbuilder.baseline.dataset import Dataset
from corpusbuilder.baseline.models.counting import LinearModel


class Bernoulli(LinearModel):
    def encode(self, counts: csr_array) -> csr_array:
        return counts.sign()

    def fit(self, train: Dataset, validation: Dataset | None = None) -> None:
        holding, chunks = self.total(train, self.encode)
        present = (holding + 1) / (chunks + 2)
        log_absent = np.log1p(-present)
        self.weights = np.log(present) - log_absent
        self.bias = log_absent.sum(axis=0)
