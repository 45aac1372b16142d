"""A trained model as users meet it, and its file: NumPy arrays with a JSON header, and no pickle."""

import io
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from zipfile import BadZipFile

import msgspec
import numpy as np

from corpusbuilder.baseline.arrays import Floats, largest, softmax
from corpusbuilder.baseline.dataset import Dataset
from corpusbuilder.baseline.evaluation.testing import nearest_to_line
from corpusbuilder.baseline.models import model_class
from corpusbuilder.baseline.models.base import Model
from corpusbuilder.baseline.results import Explanation, Passage, Weight
from corpusbuilder.builder.corpus import Corpus
from corpusbuilder.builder.treatment import Treatment
from corpusbuilder.errors import TrainError, UsageError, suggestion
from corpusbuilder.files import write_atomic
from corpusbuilder.settings.baseline import BaselineSettings


class _Header(msgspec.Struct):
    version: Literal[1]
    labels: list[str]
    settings: BaselineSettings  # its `models` names this one alone
    treatment: Treatment


@dataclass(frozen=True)
class Classifier:
    name: str
    model: Model
    treatment: Treatment

    @property
    def labels(self) -> list[str]:
        return self.model.labels

    def probabilities(self, texts: Iterable[str]) -> Floats:
        """A row per text, and a column for each of `labels`."""
        if isinstance(texts, str):
            raise UsageError("Pass a list of texts, even for one text.")
        treated = [self.treatment.apply(text) for text in texts]
        return self.model.probabilities(treated) if treated else np.zeros((0, len(self.labels)))

    def predict(self, texts: Iterable[str]) -> list[str]:
        return [self.labels[place] for place in self.probabilities(texts).argmax(axis=1)]

    def explain(self, text: str, words: int = 10) -> Explanation:
        text = self.treatment.apply(text)
        scores = self.model.scores([text])
        ranking = np.argsort(-scores[0], kind="stable")
        probabilities = {self.labels[place]: float(softmax(scores)[0, place]) for place in ranking}
        names, weights = self.model.evidence([text]).merged()
        margins = weights[:, ranking[0]] - weights[:, ranking[1]]
        label = self.labels[ranking[0]]
        return Explanation(
            model=self.name,
            label=label,
            probability=probabilities[label],
            probabilities=probabilities,
            words=[Weight(names[row], float(margins[row])) for row in largest(np.abs(margins), words)],
            known=self.model.knows(text),
        )

    def between(self, corpus: Corpus, first: str, second: str, count: int = 10) -> list[Passage]:
        """The test passages of two classes that lie nearest to the line between them."""
        for label in (first, second):
            if label not in self.labels:
                raise UsageError(f"There is no class `{label}`. {suggestion(label, self.labels)}")
        if first == second:
            raise UsageError("Name two different classes.")
        test = Dataset(self.labels, lambda: (c for c in corpus.chunks("test") if c.label in (first, second)))
        return nearest_to_line(self.model, test, self.labels.index(first), self.labels.index(second), count)

    def save(self, path: Path) -> None:
        settings = msgspec.structs.replace(self.model.settings, models=(self.name,))
        header = msgspec.json.encode(_Header(1, self.labels, settings, self.treatment))
        archive = io.BytesIO()
        np.savez(archive, allow_pickle=False, header=np.frombuffer(header, np.uint8), **self.model.state())
        write_atomic(path, archive.getvalue())

    @classmethod
    def load(cls, path: Path) -> "Classifier":
        try:
            with path.open("rb") as stream:
                state = dict(np.lib.npyio.NpzFile(stream, allow_pickle=False))
            header = msgspec.json.decode(state.pop("header").tobytes(), type=_Header)
            name = header.settings.models[0]
            model = model_class(name)(header.settings, header.labels)
            model.restore(state)
        except (BadZipFile, EOFError, ImportError, KeyError, ValueError) as error:
            raise TrainError(
                f"{path} is no model, is damaged, or comes from a newer corpusbuilder ({error}). "
                "Upgrade, or delete it and train again."
            ) from None
        return cls(name, model, header.treatment)
