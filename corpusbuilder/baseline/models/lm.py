"""An n-gram language model per class. A text goes to the class under which it is likeliest."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, compress

import msgspec
import numpy as np

from corpusbuilder.baseline.arrays import Floats, Ints, State, edges_of, nest, rows_of, unnest
from corpusbuilder.baseline.dataset import Dataset
from corpusbuilder.baseline.features.streams import Stream, streams
from corpusbuilder.baseline.features.vocabulary import Vocabulary
from corpusbuilder.baseline.models.base import Evidence, Model
from corpusbuilder.baseline.ngram import smoothing
from corpusbuilder.baseline.ngram.language import END, MARKERS, START, LanguageModel, Sentences
from corpusbuilder.builder.sentences import SentenceTokenizer


class Lm(Model):
    vocabulary: Vocabulary  # shared by the classes, so that their probabilities compare
    languages: list[LanguageModel]

    def fit(self, train: Dataset, validation: Dataset | None = None) -> None:
        _, texts, classes = train.whole()
        self.counter.count(texts, grow=True)
        self.vocabulary = Vocabulary()
        self.vocabulary.number(MARKERS, grow=True)
        corpora = [
            self._read(list(compress(texts, classes == place)), grow=True)[0]
            for place in range(len(self.labels))
        ]
        self.languages = [
            LanguageModel.estimate(
                self.vocabulary.symbols, sentences, self.settings.lm_order, self._smoothing()
            )
            for sentences in corpora
        ]

    def scores(self, texts: Sequence[str]) -> Floats:
        sentences, rows = self._read(texts)
        return np.column_stack(
            [np.bincount(rows, language.score(sentences), len(texts)) for language in self.languages]
        )

    def evidence(self, texts: Sequence[str]) -> Evidence:
        stream, _ = self._stream(texts)
        symbols, edges, positions = stream.encode(self.vocabulary)
        sentences = Sentences.marking(symbols, edges)
        scores = np.column_stack([language.score(sentences) for language in self.languages])
        return Evidence.by_word(stream.tokens, positions, scores[~np.isin(sentences.symbols, (START, END))])

    def perplexity(self, test: Dataset) -> dict[str, float]:
        log_probabilities, symbols = np.zeros((2, len(self.labels)))
        for _, texts, classes in test.batches():
            for place in np.unique(classes):
                sentences, _ = self._read(list(compress(texts, classes == place)))
                log_probabilities[place] += self.languages[place].score(sentences).sum()
                symbols[place] += np.count_nonzero(sentences.symbols != START)
        return dict(
            zip(self.labels, np.exp(-log_probabilities / np.maximum(symbols, 1)).tolist(), strict=True)
        )

    def state(self) -> State:
        state = super().state() | nest("symbols", self.vocabulary.state())
        for place, language in enumerate(self.languages):
            state |= nest(f"class{place}", language.state())
        return state

    def restore(self, state: State) -> None:
        super().restore(state)
        self.vocabulary = Vocabulary()
        self.vocabulary.restore(unnest("symbols", state))
        self.languages = [
            LanguageModel.restore(
                self.vocabulary.symbols, self.settings.lm_order, unnest(f"class{place}", state)
            )
            for place in range(len(self.labels))
        ]

    def _smoothing(self) -> Callable[[smoothing.Level], Floats]:
        if self.settings.lm_smoothing == "add-k":
            return partial(smoothing.add_k, added=self.settings.lm_k * (len(self.vocabulary) - 1))
        return smoothing.kneser_ney if self.settings.lm_smoothing == "kneser-ney" else smoothing.witten_bell

    def _stream(self, texts: Sequence[str]) -> tuple[Stream, Ints]:
        """The texts' sentences, and the text that each came from."""
        sentences = list(map(SentenceTokenizer().tokenize, texts))
        settings = msgspec.structs.replace(self.settings, features=(self.settings.lm_unit,))
        stream = next(streams(list(chain.from_iterable(sentences)), settings))
        return stream, rows_of(edges_of(list(map(len, sentences))))

    def _read(self, texts: Sequence[str], grow: bool = False) -> tuple[Sentences, Ints]:
        """The texts' sentences as symbols, and the text that each symbol came from."""
        stream, rows = self._stream(texts)
        symbols, edges, _ = stream.encode(self.vocabulary, grow)
        sentences = Sentences.marking(symbols, edges)
        return sentences, rows.take(rows_of(sentences.edges))
