"""Our best: ridge regression on patterns of style, blended with word and spelling language models."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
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
LENGTH_EXPONENTS = np.array([-0.42, -0.55, -1.0, -0.6])
NARROW_DISTRUST = 0.4
HELD_OUT_CHARACTERS = 600_000
OBSERVATIONS_PER_WORK = 2
FULL_DATA_GAIN = 1.1  # experts that know all the works deserve more trust than those that know half


class Experts(NamedTuple):
    ridge: Ridge
    bigrams: Bigrams
    # A class that is known from few works is recognised by their topics, so on a new work its score is
    # too low, and less to be trusted. This is the chance that two of a class's chunks come from the same one.
    narrowness: Floats

    @classmethod
    def fit(cls, train: Batch, width: int) -> "Experts":
        reading = Reading.of(train.texts)
        _, groups = np.unique([chunk.group for chunk in train.chunks], return_inverse=True)
        shares = (np.bincount(groups[train.classes == place]) for place in range(width))
        narrowness = np.array([np.square(sizes / sizes.sum()).sum() for sizes in shares])
        # NumPy and SciPy release the interpreter's lock, so threads work side by side on shared arrays.
        with ThreadPoolExecutor() as pool:
            bigrams = pool.submit(Bigrams.fit, reading, train.classes, width)
            return cls(Ridge.fit(reading, train.classes, width), bigrams.result(), narrowness)

    def opinions(self, reading: Reading) -> Floats:
        """An array of texts by classes by opinions: of patterns, words, letters, and narrowness."""
        words, letters = (add_up(scores, reading.edges) for scores in self.bigrams.token_scores(reading))
        opinions = [scores * self.trust() for scores in (self.ridge.scores(reading), words, letters)]
        opinions.append(np.outer(np.diff(reading.edges), self.narrowness))
        return np.stack(opinions, axis=2) * _damping(reading)[:, None]

    def trust(self) -> Floats:
        return 1 - NARROW_DISTRUST * self.narrowness


def _damping(reading: Reading) -> Floats:
    """A factor per text and opinion, which is one for a text of one window."""
    return np.asarray((np.diff(reading.edges)[:, None] / (1.5 * WINDOW) + 1 / 3) ** LENGTH_EXPONENTS)


class Hybrid(Model):
    fitted = ("blend",)
    experts: Experts

    def fit(self, train: Dataset, validation: Dataset | None = None) -> None:
        whole = train.whole()
        with ThreadPoolExecutor() as pool:
            blend = pool.submit(self._learn_blend, train.holding(whole.chunks), whole)
            self.experts = Experts.fit(whole, len(self.labels))
        self.blend = blend.result()

    def scores(self, texts: Sequence[str]) -> Floats:
        return self.experts.opinions(Reading.of(texts)) @ self.blend

    def evidence(self, texts: Sequence[str]) -> Evidence:
        reading = Reading.of(texts)
        opinions = [self.experts.ridge.token_scores(reading), *self.experts.bigrams.token_scores(reading)]
        factors = (self.blend * _damping(reading))[rows_of(reading.edges), : len(opinions)]
        weights = np.einsum("otc,to->tc", opinions, factors) * self.experts.trust()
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
        return FULL_DATA_GAIN * learn_weights(experts.opinions(Reading.of(texts)), classes, independent)
