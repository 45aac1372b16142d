"""The base of the models that read the counts of the features that the settings name."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from itertools import compress

import numpy as np
from scipy.sparse import csr_array

from corpusbuilder.baseline.arrays import Floats, Ints, largest, lead, rows_of
from corpusbuilder.baseline.dataset import Dataset
from corpusbuilder.baseline.features.counter import FeatureCounter
from corpusbuilder.baseline.models.base import Evidence, Model
from corpusbuilder.baseline.results import Informative
from corpusbuilder.errors import TrainError
from corpusbuilder.settings.baseline import BaselineSettings


class CountingModel(Model):
    def __init__(self, settings: BaselineSettings, labels: list[str], seed: int = 0) -> None:
        super().__init__(settings, labels, seed)
        self.counter = FeatureCounter(settings)

    @abstractmethod
    def strengths(self) -> Floats:
        """A row per feature, of how strongly it speaks for each class."""

    def count_all(self, train: Dataset) -> tuple[csr_array, Ints]:
        _, texts, classes = train.whole()
        counts = self.counter.count(texts, grow=True)
        self._require_features()
        return counts, classes

    def total(self, train: Dataset, encode: Callable[[csr_array], csr_array]) -> tuple[Floats, Ints]:
        """Each feature's total in each class, and each class's chunks. One batch is held at a time."""
        width = len(self.labels)
        totals, chunks = np.zeros(0), np.zeros(width, np.int64)
        for _, texts, classes in train.batches():
            counts = encode(self.counter.count(texts, grow=True))
            totals = np.pad(totals, (0, counts.shape[1] * width - len(totals)))
            cells = counts.indices * np.int64(width) + classes.take(rows_of(counts.indptr))
            np.add.at(totals, cells, counts.data.astype(np.float64))
            chunks += np.bincount(classes, minlength=width)
        self._require_features()
        return totals.reshape(-1, width), chunks

    def informative(self, train: Dataset, count: int) -> dict[str, list[Informative]]:
        leads = lead(self.strengths())
        best = [largest(column, count) for column in leads.T]
        lines = self._contexts(train, best)
        names = iter(self.counter.names(np.concatenate(best)))
        return {
            label: [
                Informative(next(names), float(leads[column, place]), lines[place].get(column, ""))
                for column in best[place]
            ]
            for place, label in enumerate(self.labels)
        }

    def _contexts(self, train: Dataset, columns: list[Ints]) -> list[dict[int, str]]:
        """For each class, a line of its own text around each of its features."""
        lines: list[dict[int, str]] = [{} for _ in columns]
        for _, texts, classes in train.batches():
            for place in np.unique(classes):
                if missing := [column for column in columns[place] if column not in lines[place]]:
                    lines[place] |= self.counter.contexts(list(compress(texts, classes == place)), missing)
        return lines

    def _require_features(self) -> None:
        if not len(self.counter.vocabulary):
            raise TrainError(
                "The training text has no features. "
                "Check the corpus, and `features`, `punctuation` and `stop_words`."
            )


class LinearModel(CountingModel):
    """A class's score is its bias, plus a weight for each feature of the text."""

    fitted = ("weights", "bias")
    weights: Floats
    bias: Floats

    def encode(self, counts: csr_array) -> csr_array:
        return counts

    def scores(self, texts: Sequence[str]) -> Floats:
        return np.asarray(self.encode(self.counter.count(texts)) @ self.weights + self.bias)

    def evidence(self, texts: Sequence[str]) -> Evidence:
        counts = self.encode(self.counter.count(texts))
        return Evidence(
            self.counter.names(counts.indices), counts.data[:, None] * self.weights[counts.indices]
        )

    def strengths(self) -> Floats:
        return self.weights
