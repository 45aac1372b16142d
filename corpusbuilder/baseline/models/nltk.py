"""The probabilities of `nltk.NaiveBayesClassifier` on `{word: True}` features, from our own counts."""

import numpy as np
from scipy.sparse import csr_array

from corpusbuilder.baseline.dataset import Dataset
from corpusbuilder.baseline.models.counting import LinearModel


class Nltk(LinearModel):
    def encode(self, counts: csr_array) -> csr_array:
        return counts.sign()

    def fit(self, train: Dataset, validation: Dataset | None = None) -> None:
        holding, chunks = self.total(train, self.encode)
        # NLTK adds 0.5 for each value that it has seen: True, and None unless every chunk has the feature.
        values = 1 + (holding < chunks).any(axis=1, keepdims=True)
        self.weights = np.log((holding + 0.5) / (chunks + 0.5 * values))
        self.bias = np.log(chunks + 0.5)
