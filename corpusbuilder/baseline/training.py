"""Train the models that the settings name, unless a saved one was made from the same inputs."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from corpusbuilder.baseline import storage
from corpusbuilder.baseline.choosing import choose_models
from corpusbuilder.baseline.results import Results
from corpusbuilder.baseline.storage import Receipt
from corpusbuilder.builder.corpus import Corpus, load_corpus
from corpusbuilder.errors import TrainError
from corpusbuilder.files import digest, write_record
from corpusbuilder.progress import Progress
from corpusbuilder.settings.baseline import PREFERENCE, BaselineSettings

if TYPE_CHECKING:
    from corpusbuilder.baseline.evaluation.experiment import Experiment

# Raise this when a change to the code alters a model or its scores.
CODE_VERSION = 1


def train(
    corpus: Corpus | str | PathLike[str],
    models: str | Iterable[str] | None = None,
    *,
    folder: str | PathLike[str] | None = None,
    seed: int | None = None,
    **settings: Any,
) -> dict[str, Any]:
    """Train and test models, and return the contents of results.json. `settings` are `[baseline]` keys.

    The models are saved under `folder`. For a corpus in a workspace, that defaults to its clean/NAME.
    """
    corpus = corpus if isinstance(corpus, Corpus) else load_corpus(corpus)
    if models is not None:
        settings["models"] = models.split(",") if isinstance(models, str) else list(models)
    results = train_models(
        corpus,
        storage.project_folder(corpus.folder) if folder is None else Path(folder),
        BaselineSettings().changed(settings),
        default_seed(corpus) if seed is None else seed,
        Progress(),
    )
    contents: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(results))
    return contents


def default_seed(corpus: Corpus) -> int:
    return corpus.info.settings.seed if corpus.info.settings else 0


def train_models(
    corpus: Corpus, folder: Path | None, settings: BaselineSettings, seed: int, progress: Progress
) -> Results:
    """With no folder, nothing is saved."""
    if len(corpus.labels) < 2:
        raise TrainError(f"{corpus.folder} has one class, and a classifier needs two. Add another label.")
    names, notes = choose_models(corpus, settings)
    featured = min(names, key=PREFERENCE.index)
    trainer = _Trainer(corpus, folder, settings, seed, progress)
    receipts = {name: trainer.ensure(name, diagnose=settings.diagnose and name == featured) for name in names}
    if not trainer.worked:
        progress.note("train: up to date")
    results = Results(
        corpus=corpus.info.digest,
        labels=corpus.labels,
        train_chunks=sum(corpus.info.counts["train"].values()),
        test_chunks=sum(corpus.info.counts["test"].values()),
        optimistic=corpus.info.optimistic,
        notes=[*_cautions(corpus, settings, receipts[featured]), *notes],
        models={name: receipt.result for name, receipt in receipts.items()},
        featured=featured,
        diagnosis=receipts[featured].diagnosis,
    )
    if folder:
        storage.write_results(folder, results)
    return results


@dataclass
class _Trainer:
    corpus: Corpus
    folder: Path | None
    settings: BaselineSettings
    seed: int
    progress: Progress
    worked: bool = False

    def ensure(self, name: str, diagnose: bool) -> Receipt:
        info = self.corpus.info
        inputs = digest(CODE_VERSION, info.digest, info.treatment, self.seed, self.settings.concerning(name))
        receipt = storage.read_receipt(self.folder, name) if self.folder else None
        if not receipt or receipt.inputs != inputs:
            receipt = self._train(name, inputs)
            self._keep(name, receipt)
        if diagnose and not receipt.diagnosis:
            from corpusbuilder.baseline.evaluation import diagnosis

            self.progress.note(f"train: diagnosing {name}")
            receipt.diagnosis = diagnosis.diagnose(self._experiment(name))
            self._keep(name, receipt)
        return receipt

    def _train(self, name: str, inputs: str) -> Receipt:
        from corpusbuilder.baseline.classifier import Classifier

        self.progress.note(f"train: {name}")
        model, result = self._experiment(name).run()
        receipt = Receipt(corpus=self.corpus.info.digest, inputs=inputs, result=result)
        if self.folder:
            # Were the run killed in between, the old receipt must not vouch for the new model.
            storage.receipt_path(self.folder, name).unlink(missing_ok=True)
            path = storage.model_path(self.folder, name)
            Classifier(name, model, self.corpus.info.treatment).save(path)
            receipt.size = path.stat().st_size
        return receipt

    def _experiment(self, name: str) -> "Experiment":
        from corpusbuilder.baseline.evaluation.experiment import Experiment

        self.worked = True
        return Experiment(self.corpus, name, self.settings, self.seed, self.progress)

    def _keep(self, name: str, receipt: Receipt) -> None:
        if self.folder:
            write_record(storage.receipt_path(self.folder, name), receipt)


def _cautions(corpus: Corpus, settings: BaselineSettings, receipt: Receipt) -> Iterable[str]:
    """What a reader must know before trusting the table."""
    if corpus.info.optimistic:
        yield "These scores are optimistic: chunks of the same works are in both training and test."
    elif any(len(work.chunks) > 1 for work in corpus.info.works):
        yield "Some works have parts in both training and test, so unseen works may score lower."
    elif corpus.info.split == "unknown":
        yield "This folder does not say which work a file is from, so each file counts as a work."
    works = Counter(verdict.label for verdict in receipt.result.works)
    if lone := [label for label in corpus.labels if works[label] == 1]:
        who = "Each class has" if len(lone) == len(works) else f"Some classes ({', '.join(lone)}) have"
        yield f"{who} one test work, so the interval omits the variation between books."
    if settings.train_fraction < 1:
        yield f"The models were trained on {settings.train_fraction * 100:g}% of the training chunks."
    if settings.sample_paragraphs:
        yield f"Each test chunk was classified from {settings.sample_paragraphs} of its paragraphs at most."
