"""The floor: the commonest training class, whatever the text."""

from collections.abc import Sequence

import numpy as np

from corpusbuilder.baseline.arrays import Floats
from corpusbuilder.baseline.dataset import Dataset
from corpusbuilder.baseline.models.base import Evidence, Model
from corpusbuilder.baseline.results import Informative


class Majority(Model):
    fitted = ("log_chunks",)

    def fit(self, train: Dataset, validation: Dataset | None = None) -> None:
        chunks = sum(np.bincount(batch.classes, minlength=len(self.labels)) for batch in train.batches())
        self.log_chunks = np.log(chunks)

    def scores(self, texts: Sequence[str]) -> Floats:
        return np.tile(self.log_chunks, (len(texts), 1))

    def evidence(self, texts: Sequence[str]) -> Evidence:
        return Evidence([], np.zeros((0, len(self.labels))))

    def informative(self, train: Dataset, count: int) -> dict[str, list[Informative]]:
        return {}
