"""Our best: ridge regression on patterns of style, blended with word and spelling language models."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpusbuilder.baseline.arrays import Floats, State, add_up, nest, rows_of, unnest
from corpusbuilder.baseline.dataset import Batch, Dataset, assign_folds
from corpusbuilder.baseline.experts.bigrams import Bigrams
from corpusbuilder.baseline.experts.blend import USUAL_WEIGHTS, learn_weights
from corpusbuilder.baseline.experts.reading import Reading
from corpusbuilder.baseline.experts.ridge import WINDOW, Ridge
from corpusbuilder.baseline.features.tokens import is_word
from corpusbuilder.baseline.models.base import Evidence, Model

# A text's words are not independent, so twice the text is less than twice the evidence.
LENGTH_EXPONENT = -0.4
HELD_OUT_CHARACTERS = 600_000
OBSERVATIONS_PER_WORK = 10


class Experts(NamedTuple):
    ridge: Ridge
    bigrams: Bigrams
    # A class that is known from few works is recognised by their topics, and so scores too low on
    # a new work. This is the chance that two of a class's chunks come from the same one.
    narrowness: Floats

    @classmethod
    def fit(cls, train: Batch, width: int) -> "Experts":
        reading = Reading.of(train.texts)
        _, groups = np.unique([chunk.group for chunk in train.chunks], return_inverse=True)
        shares = (np.bincount(groups[train.classes == place]) for place in range(width))
        narrowness = np.array([np.square(sizes / sizes.sum()).sum() for sizes in shares])
        return cls(
            Ridge.fit(reading, train.classes, width), Bigrams.fit(reading, train.classes, width), narrowness
        )

    def opinions(self, reading: Reading) -> Floats:
        """An array of texts by classes by experts."""
        bigrams = add_up(self.bigrams.token_scores(reading), reading.edges)
        allowance = np.outer(np.diff(reading.edges), self.narrowness)
        return (
            np.stack([self.ridge.scores(reading), bigrams, allowance], axis=2)
            * _damping(reading)[:, None, None]
        )


def _damping(reading: Reading) -> Floats:
    return np.asarray((np.maximum(np.diff(reading.edges), 1) / WINDOW) ** LENGTH_EXPONENT)


class Hybrid(Model):
    fitted = ("blend",)
    experts: Experts

    def fit(self, train: Dataset, validation: Dataset | None = None) -> None:
        whole = train.whole()
        self.blend = self._learn_blend(train.holding(whole.chunks), whole)
        self.experts = Experts.fit(whole, len(self.labels))

    def scores(self, texts: Sequence[str]) -> Floats:
        return self.experts.opinions(Reading.of(texts)) @ self.blend

    def evidence(self, texts: Sequence[str]) -> Evidence:
        reading = Reading.of(texts)
        weights = self.blend[0] * self.experts.ridge.token_scores(reading)
        weights += self.blend[1] * self.experts.bigrams.token_scores(reading)
        weights *= _damping(reading).take(rows_of(reading.edges))[:, None]
        return Evidence([reading.words[word] for word in reading.ids.tolist()], weights)

    def knows(self, text: str) -> bool:
        known = self.experts.bigrams.words.vocabulary.symbols
        words = filter(is_word, Reading.of([text]).words)
        return any(form in known for word in words for form in (word, word.lower(), word.capitalize()))

    def state(self) -> State:
        ridge, bigrams, narrowness = self.experts
        parts = nest("ridge", ridge._asdict()) | nest("bigrams", bigrams.state())
        return super().state() | parts | {"narrowness": narrowness}

    def restore(self, state: State) -> None:
        super().restore(state)
        ridge, bigrams = Ridge(**unnest("ridge", state)), Bigrams.restore(unnest("bigrams", state))
        self.experts = Experts(ridge, bigrams, state["narrowness"])

    def _learn_blend(self, train: Dataset, whole: Batch) -> Floats:
        """Fit experts to half of the works, and see how far to trust each on the other half."""
        held_out = assign_folds(whole.classes, [chunk.group for chunk in whole.chunks], 2, self.seed) == 1
        if not held_out.any():
            return USUAL_WEIGHTS
        experts = Experts.fit(train.where(~held_out).whole(), len(self.labels))
        others = train.where(held_out)
        size = sum(len(chunk.text) for chunk in others.chunks())
        chunks, texts, classes = others.sample(min(HELD_OUT_CHARACTERS / max(size, 1), 1), self.seed).whole()
        independent = min(len(chunks), OBSERVATIONS_PER_WORK * len({chunk.group for chunk in chunks}))
        self.debug = (experts.opinions(Reading.of(texts)), classes, independent)
        return learn_weights(*self.debug)
