"""The interface that every model shares."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from corpusbuilder.baseline.arrays import Floats, Ints, State, largest, lead, nest, rows_of, softmax, unnest
from corpusbuilder.baseline.dataset import Dataset, draw
from corpusbuilder.baseline.features.counter import FeatureCounter
from corpusbuilder.baseline.features.tokens import Tokens, is_word, split_words
from corpusbuilder.baseline.results import Informative
from corpusbuilder.progress import Progress
from corpusbuilder.settings.baseline import BaselineSettings

_SAMPLE_CHARACTERS = 50_000


class Evidence(NamedTuple):
    """What each word or feature of some text adds to each class's score."""

    names: list[str]
    weights: Floats

    @classmethod
    def by_word(cls, tokens: Tokens, positions: Ints, weights: Floats) -> "Evidence":
        """Give the weights of some tokens, be they words or characters, to the words that they lie in."""
        spelt = ["".join(tokens.of_text(row)) for row in range(len(tokens.edges) - 1)]
        words = split_words(["".join(f"{text} " for text in spelt).lstrip()])
        skipped = next((row for row, text in enumerate(spelt) if text), 0)
        starts = tokens.offsets()[:-1] + rows_of(tokens.edges) - skipped
        places = np.searchsorted(words.offsets(), starts[positions], side="right") - 1
        return cls([words.pieces[word].rstrip() for word in words.ids[places].tolist()], weights)

    def merged(self) -> "Evidence":
        """With the repeats of each name added up."""
        places: dict[str, int] = {}
        rows = np.array([places.setdefault(name, len(places)) for name in self.names], np.int64)
        weights = np.zeros((len(places), self.weights.shape[1]))
        np.add.at(weights, rows, self.weights)
        return Evidence(list(places), weights)


class Model(ABC):
    fitted: ClassVar[tuple[str, ...]] = ()  # the attributes, all arrays, that `fit` sets

    progress = Progress()

    def __init__(self, settings: BaselineSettings, labels: list[str], seed: int = 0) -> None:
        self.settings = settings
        self.labels = labels
        self.seed = seed
        self.counter = FeatureCounter(BaselineSettings())  # it holds the words that the model has met

    @abstractmethod
    def fit(self, train: Dataset, validation: Dataset | None = None) -> None: ...

    @abstractmethod
    def scores(self, texts: Sequence[str]) -> Floats:
        """A row per text of each class's log probability, give or take a constant per row."""

    @abstractmethod
    def evidence(self, texts: Sequence[str]) -> Evidence: ...

    def probabilities(self, texts: Sequence[str]) -> Floats:
        return softmax(self.scores(texts))

    def knows(self, text: str) -> bool:
        return bool(self.counter.count([text]).nnz)

    def perplexity(self, test: Dataset) -> dict[str, float]:
        return {}

    def informative(self, train: Dataset, count: int) -> dict[str, list[Informative]]:
        """The words that do most for each class, in a sample of its training text."""
        _, texts, classes = train.whole()
        wanted = 1 + _SAMPLE_CHARACTERS * len(texts) // max(sum(map(len, texts)), 1)
        chosen = draw(classes, np.full(len(self.labels), wanted), self.seed)
        found = {}
        for place, label in enumerate(self.labels):
            sample = [texts[row][:_SAMPLE_CHARACTERS] for row in np.flatnonzero(chosen & (classes == place))]
            names, weights = self.evidence(sample).merged()
            leads = lead(weights)[:, place] * [is_word(name) for name in names]
            best = largest(leads, count)
            lines = _contexts([names[row] for row in best], sample)
            found[label] = [Informative(names[row], float(leads[row]), lines[names[row]]) for row in best]
        return found

    def state(self) -> State:
        arrays = {name: getattr(self, name) for name in self.fitted}
        return arrays | nest("vocabulary", self.counter.vocabulary.state())

    def restore(self, state: State) -> None:
        self.counter.vocabulary.restore(unnest("vocabulary", state))
        for name in self.fitted:
            setattr(self, name, state[name])


def _contexts(words: list[str], texts: list[str]) -> dict[str, str]:
    counter = FeatureCounter(BaselineSettings(lowercase=False))
    columns = counter.vocabulary.number(words, grow=True).tolist()
    lines = counter.contexts(texts, columns)
    return {word: lines.get(column, "") for word, column in zip(words, columns, strict=True)}
