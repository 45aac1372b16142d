"""The generative expert: each class's word bigrams, backed off to its way of spelling words.

All classes share one numbering, and every table has a column per class, so a text is looked up once.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from corpusbuilder.baseline.arrays import Floats, Ints, State, add_up, factorize, nest, rows_of, unnest
from corpusbuilder.baseline.experts.reading import Reading
from corpusbuilder.baseline.features.counter import tally
from corpusbuilder.baseline.features.tokens import split_characters
from corpusbuilder.baseline.features.vocabulary import Vocabulary, preceding

SPELLING_ORDER = 6
SPELLING_POWER = 0.5
DISCOUNT = 0.8
# Each class's probability is mixed with the mean of all, so that no one word can rule a class out.
WORD_SHARED, LETTER_SHARED = 0.1, 0.3
_LONGEST_WORD = 24
_LEAST = 1e-30


@dataclass(frozen=True)
class _Chain:
    """Interpolated absolute discounting. The tables' last rows serve n-grams that are unknown."""

    vocabulary: Vocabulary
    kept: Floats
    backoffs: Floats  # row 0 is the empty context's; then a row per n-gram

    @classmethod
    def estimate(cls, vocabulary: Vocabulary, counts: Floats) -> "_Chain":
        contexts = vocabulary.parts()[0] + 1
        size = len(counts) + 2
        totals = _gather(counts, contexts, size)
        seen = np.sign(counts)
        backoffs = np.ones_like(totals)
        np.divide(DISCOUNT * _gather(seen, contexts, size), totals, out=backoffs, where=totals > 0)
        kept = np.zeros((len(counts) + 1, counts.shape[1]), np.float32)
        kept[:-1] = (counts - DISCOUNT * seen) / np.maximum(totals.take(contexts, axis=0), 1)
        return cls(vocabulary, kept, backoffs)

    def state(self) -> State:
        return self.vocabulary.state() | {"kept": self.kept, "backoffs": self.backoffs}

    @classmethod
    def restore(cls, state: State) -> "_Chain":
        vocabulary = Vocabulary()
        vocabulary.restore(state)
        return cls(vocabulary, state["kept"], state["backoffs"])

    def unigrams(self, symbols: Ints, base: Floats | float) -> Floats:
        return np.asarray(self.kept.take(symbols, axis=0) + self.backoffs[0] * base)

    def refine(self, probabilities: Floats, symbols: Ints, edges: Ints, order: int) -> Floats:
        """Turn each symbol's own probability into its probability after the symbols before it."""
        for shorter, longer in pairwise(self.vocabulary.ngrams(symbols, edges, order)):
            contexts = preceding(shorter, edges)
            probabilities *= self.backoffs.take(np.where(contexts < 0, -1, contexts + 1), axis=0)
            probabilities += self.kept.take(longer, axis=0)
        return probabilities


@dataclass(frozen=True)
class Bigrams:
    words: _Chain
    letters: _Chain

    @classmethod
    def fit(cls, reading: Reading, classes: Ints, width: int) -> "Bigrams":
        words = Vocabulary()
        symbols = words.number(reading.words, grow=True).take(reading.ids)
        class_at = classes.take(rows_of(reading.edges))
        _, pairs = words.ngrams(symbols, reading.edges, 2, grow=True)
        cells = np.where(pairs < 0, symbols, pairs) * np.int64(width) + class_at
        counts = np.bincount(cells, minlength=len(words) * width).reshape(-1, width).astype(np.float32)
        distinct, lasts = len(reading.words), words.parts()[1]
        occurrences = _gather(counts, lasts, distinct)
        # As in Kneser-Ney, a word counts once for each different word that it follows.
        counts[:distinct] = _gather(np.sign(counts), lasts, distinct)

        letters = Vocabulary()
        symbols, edges = _spell(reading.words, letters, grow=True)
        ngrams = np.concatenate(list(letters.ngrams(symbols, edges, SPELLING_ORDER, grow=True)))
        owners = np.tile(rows_of(edges), SPELLING_ORDER)
        spelt = tally([(owners, ngrams)], (distinct, len(letters))).T @ occurrences**SPELLING_POWER
        return cls(_Chain.estimate(words, counts), _Chain.estimate(letters, spelt))

    def token_scores(self, reading: Reading) -> tuple[Floats, Floats]:
        """How far each token favours each class: as a word after the one before it, and by its letters."""
        symbols, edges = _spell(reading.words, self.letters.vocabulary)
        letters = self.letters.unigrams(symbols, 1 / (len(self.letters.vocabulary.symbols) + 1))
        letters = self.letters.refine(letters, symbols, edges, SPELLING_ORDER)
        letters[edges[:-1]] = 1
        spellings = np.exp(add_up(np.log(letters), edges), dtype=np.float64)

        symbols = self.words.vocabulary.number(reading.words)
        # Only ratios between the classes matter from here, so the rarest spellings may be floored.
        alone = np.maximum(self.words.unigrams(symbols, spellings), _LEAST).astype(np.float32)
        words = self.words.refine(
            alone.take(reading.ids, axis=0), symbols.take(reading.ids), reading.edges, 2
        )

        # A word that a text repeats is mostly its topic, so each repeat says less.
        _, kinds = factorize(rows_of(reading.edges).astype(np.int64) << 32 | reading.ids)
        shares = (np.bincount(kinds).astype(np.float32) ** -0.5).take(kinds)[:, None]
        by_letters = add_up(_log_odds(letters, LETTER_SHARED), edges).take(reading.ids, axis=0)
        return _log_odds(words, WORD_SHARED) * shares, by_letters * shares

    def state(self) -> State:
        return nest("words", self.words.state()) | nest("letters", self.letters.state())

    @classmethod
    def restore(cls, state: State) -> "Bigrams":
        return cls(_Chain.restore(unnest("words", state)), _Chain.restore(unnest("letters", state)))


def _log_odds(probabilities: Floats, shared: float) -> Floats:
    mean = np.full((probabilities.shape[1], 1), 1 / probabilities.shape[1], np.float32)
    odds = np.log(probabilities + probabilities @ mean * (shared / (1 - shared)))
    return np.asarray(odds - odds @ mean)


def _spell(words: list[str], letters: Vocabulary, grow: bool = False) -> tuple[Ints, Ints]:
    tokens = split_characters([f"<{word[:_LONGEST_WORD]}>" for word in words])
    return letters.number(tokens.pieces, grow).take(tokens.ids), tokens.edges


def _gather(values: Floats, targets: Ints, size: int) -> Floats:
    """Add each row of `values` into its target row."""
    ones = np.ones(len(targets), np.float32)
    return np.asarray(
        csr_array((ones, targets, np.arange(len(targets) + 1)), (len(targets), size)).T @ values
    )
