"""Train one model on a corpus, and measure it as the settings ask."""

import random
import re
from dataclasses import dataclass
from itertools import chain
from time import perf_counter

import numpy as np

from corpusbuilder.baseline.dataset import Dataset, assign_folds
from corpusbuilder.baseline.evaluation.testing import correctness, evaluate
from corpusbuilder.baseline.models import model_class
from corpusbuilder.baseline.models.base import Model
from corpusbuilder.baseline.results import Folds, ModelResult
from corpusbuilder.builder.corpus import Corpus
from corpusbuilder.builder.records import Chunk
from corpusbuilder.errors import TrainError
from corpusbuilder.progress import Progress
from corpusbuilder.settings.baseline import BaselineSettings


@dataclass(frozen=True)
class Experiment:
    corpus: Corpus
    name: str
    settings: BaselineSettings
    seed: int
    progress: Progress

    def split(self, split: str) -> Dataset:
        return Dataset.of_corpus(self.corpus, split)

    def pooled(self) -> Dataset:
        """Every split's chunks, in memory."""
        splits = [self.split(split) for split in self.corpus.splits]
        return splits[0].holding(chain.from_iterable(split.chunks() for split in splits))

    def run(self) -> tuple[Model, ModelResult]:
        model = self._new_model()
        train, test = self._thinned(self.split("train")), self._shortened(self.split("test"))
        started = perf_counter()
        model.fit(train, self.split("validation") if "validation" in self.corpus.splits else None)
        trained = perf_counter()
        result = evaluate(model, test)
        result.train_seconds, result.test_seconds = trained - started, perf_counter() - trained
        result.perplexity = model.perplexity(test)
        if self.settings.informative:
            result.informative = model.informative(train, self.settings.informative)
        if self.settings.folds:
            result.folds = self._cross_validate(self.settings.folds)
        return model, result

    def fit(self, train: Dataset) -> Model:
        model = self._new_model()
        model.fit(self._thinned(train))
        return model

    def accuracy(self, model: Model, test: Dataset) -> float:
        return float(correctness(model, self._shortened(test)).mean())

    def _new_model(self) -> Model:
        model = model_class(self.name)(self.settings, self.corpus.labels, self.seed)
        model.progress = self.progress
        return model

    def _thinned(self, train: Dataset) -> Dataset:
        return train.sample(self.settings.train_fraction, self.seed)

    def _shortened(self, test: Dataset) -> Dataset:
        if (count := self.settings.sample_paragraphs) is None:
            return test
        return Dataset(test.labels, lambda: (_some_paragraphs(c, count, self.seed) for c in test.chunks()))

    def _cross_validate(self, count: int) -> Folds:
        pooled = self.pooled()
        chunks, _, classes = pooled.whole()
        folds = assign_folds(classes, [chunk.group for chunk in chunks], count, self.seed)
        sizes = np.bincount(folds[folds >= 0], minlength=count)
        if not sizes.all():
            raise TrainError(
                f"The corpus has too few works for {count} folds. Ask for {np.count_nonzero(sizes)}."
            )
        accuracies = [
            self.accuracy(self.fit(pooled.where(folds != fold)), pooled.where(folds == fold))
            for fold in self.progress.track(range(count), "Folds", count)
        ]
        return Folds(
            float(np.average(accuracies, weights=sizes)), float(np.std(accuracies, ddof=1)), accuracies
        )


def _some_paragraphs(chunk: Chunk, count: int, seed: int) -> Chunk:
    paragraphs = re.split(r"\n\s*\n", chunk.text)
    picker = random.Random(f"{seed} {chunk.work} {chunk.start}")
    picked = sorted(picker.sample(range(len(paragraphs)), min(count, len(paragraphs))))
    return chunk._replace(text="\n\n".join(paragraphs[place] for place in picked))
