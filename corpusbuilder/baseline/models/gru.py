"""A recurrent network that reads a text one character, or one word, at a time."""

from collections.abc import Sequence

import numpy as np
import torch

from corpusbuilder.baseline.arrays import Floats, Ints, State, nest, unnest
from corpusbuilder.baseline.dataset import Dataset, assign_folds
from corpusbuilder.baseline.features.streams import Stream, streams
from corpusbuilder.baseline.features.vocabulary import Vocabulary
from corpusbuilder.baseline.models.base import Evidence, Model
from corpusbuilder.baseline.neural import RARE, WINDOW, Examples, Inputs, Network, teach
from corpusbuilder.errors import TrainError
from corpusbuilder.settings.baseline import BaselineSettings

MIN_OCCURRENCES = 3
HELD_OUT_PARTS = 20


class Gru(Model):
    fitted = ("embedding_rows",)
    vocabulary: Vocabulary
    network: Network

    def fit(self, train: Dataset, validation: Dataset | None = None) -> None:
        train, validation = (train, validation) if validation else self._hold_out(train)
        _, texts, classes = train.whole()
        self.counter.count(texts, grow=True)
        self.vocabulary = Vocabulary()
        ngrams, edges = self._ngrams(self._stream(texts), grow=True)
        if not len(ngrams):
            raise TrainError("The training text is empty. Check the corpus.")
        common = np.bincount(ngrams[ngrams >= 0], minlength=len(self.vocabulary) + 1) >= MIN_OCCURRENCES
        self.embedding_rows: Ints = np.where(common, RARE + np.cumsum(common), RARE).astype(np.int32)

        examples = Examples(Inputs(self.embedding_rows[ngrams], edges), classes)
        _, texts, classes = validation.whole()
        held_out = Examples(self._inputs(self._stream(texts)), classes)
        with torch.random.fork_rng():
            torch.manual_seed(self.seed % 2**63)
            self.network = self._new_network()
            teach(self.network, examples, held_out, self.settings, self.progress)

    def scores(self, texts: Sequence[str]) -> Floats:
        return self.network.judge(self._inputs(self._stream(texts)))

    def evidence(self, texts: Sequence[str]) -> Evidence:
        stream = self._stream(texts)
        votes = np.zeros((len(stream.ids), len(self.labels)))
        for positions, some in self.network.votes(self._inputs(stream)):
            votes[positions] = some / WINDOW
        return Evidence.by_word(stream.tokens, np.arange(len(votes)), votes)

    def state(self) -> State:
        weights = {name: tensor.cpu().numpy() for name, tensor in self.network.state_dict().items()}
        return super().state() | nest("ngrams", self.vocabulary.state()) | nest("network", weights)

    def restore(self, state: State) -> None:
        super().restore(state)
        self.vocabulary = Vocabulary()
        self.vocabulary.restore(unnest("ngrams", state))
        self.network = self._new_network()
        self.network.load_state_dict(
            {name: torch.tensor(array) for name, array in unnest("network", state).items()}
        )

    def _hold_out(self, train: Dataset) -> tuple[Dataset, Dataset]:
        """The first twentieth of each work. Holding out whole works would cost too much training text."""
        chunks = train.whole().chunks
        _, works = np.unique([f"{chunk.label}\n{chunk.work}" for chunk in chunks], return_inverse=True)
        held_out = assign_folds(works, works.astype(str).tolist(), HELD_OUT_PARTS, self.seed) == 0
        return train.where(~held_out), train.where(held_out)

    def _new_network(self) -> Network:
        network = Network(int(self.embedding_rows.max()) + 1, len(self.labels))
        return network.to("cuda" if torch.cuda.is_available() else "cpu")

    def _stream(self, texts: Sequence[str]) -> Stream:
        unit = self.settings.gru_unit
        reading = BaselineSettings(
            features=(unit,), lowercase=False, punctuation=True, char_ngrams=self.settings.gru_ngrams
        )
        return next(streams(texts, reading))

    def _ngrams(self, stream: Stream, grow: bool = False) -> tuple[Ints, Ints]:
        symbols, edges, _ = stream.encode(self.vocabulary, grow)
        return np.column_stack(list(self.vocabulary.ngrams(symbols, edges, stream.order, grow))), edges

    def _inputs(self, stream: Stream) -> Inputs:
        ngrams, edges = self._ngrams(stream)
        return Inputs(self.embedding_rows[ngrams], edges)
