"""Is the score too good? Measure one model again with each of the usual causes changed."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from corpusbuilder.baseline.dataset import Dataset, assign_folds, draw
from corpusbuilder.baseline.evaluation.experiment import Experiment
from corpusbuilder.baseline.evaluation.testing import correctness
from corpusbuilder.baseline.models.base import Model
from corpusbuilder.baseline.results import Diagnosis, Point
from corpusbuilder.builder.names import mask_names
from corpusbuilder.builder.records import Chunk

LENGTHS = (50, 100, 250, 500, 1_000, 2_500, 5_000, 10_000)
PASSAGES_PER_CLASS = 500
TRAINING_SHARES = (0.05, 0.1, 0.25, 0.5, 1.0)
_WORK_FOLDS = 4


def diagnose(experiment: Experiment) -> Diagnosis:
    """Every figure but `chunks_mixed` is measured on works that training has not seen."""
    pooled = experiment.pooled()
    train, test = _by_work(experiment, pooled)
    model = experiment.fit(train)
    unseen = experiment.accuracy(model, test)

    mixed = draw(pooled.whole().classes, np.bincount(train.whole().classes), experiment.seed)
    already_masked = experiment.corpus.info.treatment.mask_names
    return Diagnosis(
        model=experiment.name,
        unseen_works=unseen,
        chunks_mixed=experiment.accuracy(
            experiment.fit(pooled.where(mixed).ungrouped()), pooled.where(~mixed)
        ),
        with_names=None if already_masked else unseen,
        without_names=unseen
        if already_masked
        else experiment.accuracy(experiment.fit(_masked(train)), _masked(test)),
        by_length=list(_by_length(model, test)),
        by_training=list(_by_training(experiment, train, test, unseen)),
    )


def _by_work(experiment: Experiment, pooled: Dataset) -> tuple[Dataset, Dataset]:
    """The corpus's own split, unless that puts works on both sides."""
    chunks, _, classes = pooled.whole()
    splits = np.array([chunk.split for chunk in chunks])
    if experiment.corpus.info.split not in ("chunk", "block"):
        return pooled.where(splits == "train"), pooled.where(splits == "test")
    folds = assign_folds(classes, [chunk.work for chunk in chunks], _WORK_FOLDS, experiment.seed)
    held_out = np.zeros(len(chunks), bool)
    for place in range(len(pooled.labels)):
        members = classes == place
        held_out |= members & (folds == folds[members].max())
    by_work = pooled.regrouped(lambda chunk: chunk.work)
    return by_work.where(~held_out), by_work.where(held_out)


def _works(data: Dataset) -> list[list[Chunk]]:
    works = defaultdict(list)
    for chunk in data.chunks():
        works[chunk.work, chunk.label].append(chunk)
    return list(works.values())


def _masked(data: Dataset) -> Dataset:
    return data.holding(
        chunk._replace(text=text)
        for work in _works(data)
        for chunk, text in zip(work, mask_names([chunk.text for chunk in work]), strict=True)
    )


def _by_length(model: Model, test: Dataset) -> Iterator[Point]:
    """Each test work's chunks are joined and cut afresh, for as long as every class has a passage."""
    works = [(work[0], "\n\n".join(chunk.text for chunk in work)) for work in _works(test)]
    for length in LENGTHS:
        # A passage runs on to the end of its word, unless the script has no spaces.
        cutter = re.compile(rf"\S.{{{length - 1}}}(?:\S{{0,20}}(?!\S))?", re.DOTALL)
        passages = test.holding(
            first._replace(text=cut) for first, text in works for cut in cutter.findall(text)
        )
        classes = passages.whole().classes
        if not (fewest := np.bincount(classes, minlength=len(test.labels)).min()):
            return
        counts = np.full(len(test.labels), min(fewest, PASSAGES_PER_CLASS))
        yield Point(
            length, float(correctness(model, passages.where(draw(classes, counts, model.seed))).mean())
        )


def _by_training(experiment: Experiment, train: Dataset, test: Dataset, whole: float) -> Iterator[Point]:
    previous = 0
    for share in TRAINING_SHARES:
        part = train.sample(share, experiment.seed)
        used = part.sample(experiment.settings.train_fraction, experiment.seed)
        if (size := sum(len(chunk.text) for chunk in used.chunks())) > previous:
            yield Point(size, whole if share == 1 else experiment.accuracy(experiment.fit(part), test))
        previous = size
