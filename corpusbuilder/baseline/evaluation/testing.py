"""Put a trained model to a test set, one batch at a time."""

import numpy as np

from corpusbuilder.baseline.arrays import Floats, Mask, lead, softmax
from corpusbuilder.baseline.dataset import Batch, Dataset
from corpusbuilder.baseline.evaluation import metrics
from corpusbuilder.baseline.models.base import Model
from corpusbuilder.baseline.results import ModelResult, Passage, Verdict

MISTAKES = 20
PASSAGE_CHARACTERS = 600


class _Shortlist:
    """The passages with the highest ranks so far."""

    def __init__(self, labels: list[str], size: int) -> None:
        self._labels, self._size = labels, size
        self._ranked: list[tuple[float, Passage]] = []

    def offer(self, batch: Batch, probabilities: Floats, ranks: Floats, eligible: Mask) -> None:
        rows = np.flatnonzero(eligible)
        for row in rows[np.argsort(-ranks[rows], kind="stable")[: self._size]]:
            chunk, given = batch.chunks[row], probabilities[row].argmax()
            text = chunk.text[:PASSAGE_CHARACTERS] + "…" * (len(chunk.text) > PASSAGE_CHARACTERS)
            passage = Passage(
                text, chunk.work, chunk.label, self._labels[given], float(probabilities[row, given])
            )
            self._ranked.append((float(ranks[row]), passage))
        self._ranked = sorted(self._ranked, key=lambda entry: -entry[0])[: self._size]

    def passages(self) -> list[Passage]:
        return [passage for _, passage in self._ranked]


def evaluate(model: Model, test: Dataset) -> ModelResult:
    labels = test.labels
    works: dict[tuple[str, int], int] = {}
    mistakes = _Shortlist(labels, MISTAKES)
    outcomes = []
    for batch in test.batches():
        scores = model.scores(batch.texts)
        probabilities = softmax(scores)
        given = scores.argmax(axis=1)
        mistakes.offer(batch, probabilities, lead(scores).max(axis=1), given != batch.classes)
        keys = zip((chunk.work for chunk in batch.chunks), batch.classes.tolist(), strict=True)
        work_of = [works.setdefault(key, len(works)) for key in keys]
        outcomes.append((work_of, batch.classes, given, probabilities.max(axis=1)))
    work_numbers, true, given, confidence = map(np.concatenate, zip(*outcomes, strict=True))

    confusion = metrics.cross_tabulate(true, given, (len(labels), len(labels)))
    classes = metrics.class_scores(confusion)
    votes = metrics.cross_tabulate(work_numbers, given, (len(works), len(labels)))
    work_classes = np.array([place for _, place in works])
    correct = votes[np.arange(len(works)), work_classes]
    return ModelResult(
        accuracy=float((given == true).mean()),
        interval=metrics.accuracy_interval(work_classes, votes.sum(axis=1), correct, model.seed),
        macro_f1=float(np.mean([score.f1 for score in classes])),
        calibration_error=metrics.calibration_error(confidence, given == true),
        classes=dict(zip(labels, classes, strict=True)),
        confusion=confusion.tolist(),
        works=[
            Verdict(work, labels[place], labels[row.argmax()], int(row.sum()), int(row[place]))
            for (work, place), row in zip(works, votes, strict=True)
        ],
        mistakes=mistakes.passages(),
    )


def correctness(model: Model, test: Dataset) -> Mask:
    """Whether each chunk is given its own class."""
    return np.concatenate(
        [model.scores(texts).argmax(axis=1) == classes for _, texts, classes in test.batches()]
    )


def nearest_to_line(model: Model, test: Dataset, first: int, second: int, count: int) -> list[Passage]:
    """Passages of two classes that are given one of the two, with the most even odds first."""
    nearest = _Shortlist(test.labels, count)
    for batch in test.batches():
        scores = model.scores(batch.texts)
        eligible = np.isin(batch.classes, (first, second)) & np.isin(scores.argmax(axis=1), (first, second))
        nearest.offer(batch, softmax(scores), -np.abs(scores[:, first] - scores[:, second]), eligible)
    return nearest.passages()
