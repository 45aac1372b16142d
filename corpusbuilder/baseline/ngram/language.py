"""One class's language model, held as an ARPA file holds it: a probability and a back-off per n-gram."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from corpusbuilder.baseline.arrays import Floats, Ints, State, rows_of
from corpusbuilder.baseline.features.vocabulary import UNKNOWN, Vocabulary, preceding
from corpusbuilder.baseline.ngram.smoothing import Level

MARKERS = ("<unk>", "<s>", "</s>")
OTHER, START, END = range(3)  # the markers are a vocabulary's first symbols


class Sentences(NamedTuple):
    """Sentence `i` is `symbols[edges[i]:edges[i + 1]]`, from START to END."""

    symbols: Ints
    edges: Ints

    @classmethod
    def marking(cls, symbols: Ints, edges: Ints) -> "Sentences":
        marked_edges = edges + 2 * np.arange(len(edges))
        marked = np.full(marked_edges[-1], END, np.int32)
        marked[marked_edges[:-1]] = START
        marked[np.arange(len(symbols)) + 2 * rows_of(edges) + 1] = np.where(
            symbols == UNKNOWN, OTHER, symbols
        )
        return cls(marked, marked_edges)


@dataclass(frozen=True)
class LanguageModel:
    order: int
    ngrams: Vocabulary
    log_probabilities: Floats
    log_backoffs: Floats

    @classmethod
    def estimate(
        cls, symbols: dict[str, int], sentences: Sentences, order: int, smooth: Callable[[Level], Floats]
    ) -> "LanguageModel":
        """Every one of `symbols` gets a probability, whether or not the sentences hold it."""
        ngrams = Vocabulary(symbols)
        ending = list(ngrams.ngrams(*sentences, order, grow=True))
        size = len(ngrams)
        counts = np.zeros(size, np.int64)
        lengths = np.ones(size, np.int8)
        suffixes = np.full(size, UNKNOWN)
        for length, numbers in enumerate(ending, 1):
            known = numbers != UNKNOWN
            counts += np.bincount(numbers[known], minlength=size)
            if length > 1:
                lengths[numbers[known]] = length
                suffixes[numbers[known]] = ending[length - 2][known]
        counts[START] = 0
        continuations = np.bincount(suffixes[suffixes != UNKNOWN], minlength=size)
        prefixes, _ = ngrams.parts()

        # The extra last entry, which UNKNOWN indexes, stands for the empty context.
        probabilities = np.full(size + 1, 1 / (len(symbols) - 1))
        backoffs = np.ones(size + 1)
        for length in range(1, order + 1):
            level = np.flatnonzero(lengths == length)
            seen = level[counts[level] > 0]
            kept = np.zeros(size)
            kept[seen] = smooth(
                Level(counts[seen], continuations[seen], continuations[seen] == 0, prefixes[seen] + 1)
            )
            np.subtract.at(backoffs, prefixes[seen], kept[seen])
            probabilities[level] = kept[level] + backoffs[prefixes[level]] * probabilities[suffixes[level]]
        return cls(order, ngrams, np.log(probabilities[:-1]), np.log(backoffs[:-1]))

    def score(self, sentences: Sentences) -> Floats:
        """The log probability of each symbol, given those before it. START is certain."""
        backoffs = np.append(self.log_backoffs, 0)
        ending = self.ngrams.ngrams(*sentences, self.order)
        shorter = next(ending)
        scores = self.log_probabilities.take(shorter)
        for numbers in ending:
            scores += backoffs.take(preceding(shorter, sentences.edges))
            np.copyto(scores, self.log_probabilities.take(numbers), where=numbers != UNKNOWN)
            shorter = numbers
        scores[sentences.edges[:-1]] = 0
        return scores

    def state(self) -> State:
        return self.ngrams.ngram_state() | {
            "probabilities": self.log_probabilities,
            "backoffs": self.log_backoffs,
        }

    @classmethod
    def restore(cls, symbols: dict[str, int], order: int, state: State) -> "LanguageModel":
        ngrams = Vocabulary(symbols)
        ngrams.restore_ngrams(state)
        return cls(order, ngrams, state["probabilities"], state["backoffs"])
