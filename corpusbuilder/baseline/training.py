"""Train the models that the settings name, unless a saved one was made from the same inputs."""

from collections import Counter
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from corpusbuilder.baseline import storage
from corpusbuilder.baseline.models import INSTALL_NEURAL, is_installed, require_installed
from corpusbuilder.baseline.results import Results
from corpusbuilder.baseline.storage import Receipt
from corpusbuilder.builder.corpus import Corpus, load_corpus
from corpusbuilder.errors import TrainError
from corpusbuilder.files import digest, write_record
from corpusbuilder.settings.baseline import MODELS, PREFERENCE, BaselineSettings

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
    )
    contents: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(results))
    return contents


def default_seed(corpus: Corpus) -> int:
    return corpus.info.settings.seed if corpus.info.settings else 0


def train_models(
    corpus: Corpus,
    folder: Path | None,
    settings: BaselineSettings,
    seed: int,
    announce: Callable[[str], object] = str,
) -> Results:
    """With no folder, nothing is saved. `announce` is told of each long step as it starts."""
    if len(corpus.labels) < 2:
        raise TrainError(f"{corpus.folder} has one class, and a classifier needs two. Add another label.")
    names, notes = _chosen(settings.models)
    featured = min(names, key=PREFERENCE.index)
    receipts = {}
    for name in names:
        diagnose = settings.diagnose and name == featured
        receipts[name] = _ensure_model(corpus, folder, name, settings, seed, diagnose, announce)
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


def _chosen(models: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """The models to train, and a note on each that `all` leaves out."""
    for name in models:
        require_installed(name)
    if "all" not in models:
        return list(dict.fromkeys(models)), []
    missing = [name for name in MODELS if not is_installed(name)]
    notes = [f"`{name}` is left out, because it needs PyTorch. {INSTALL_NEURAL}" for name in missing]
    return [name for name in MODELS if name not in missing], notes


def _ensure_model(
    corpus: Corpus,
    folder: Path | None,
    name: str,
    settings: BaselineSettings,
    seed: int,
    diagnose: bool,
    announce: Callable[[str], object],
) -> Receipt:
    inputs = digest(CODE_VERSION, corpus.info.digest, corpus.info.treatment, seed, settings.concerning(name))
    receipt = storage.read_receipt(folder, name) if folder else None
    if receipt and receipt.inputs == inputs and (receipt.diagnosis or not diagnose):
        return receipt

    from corpusbuilder.baseline.classifier import Classifier
    from corpusbuilder.baseline.evaluation import diagnosis
    from corpusbuilder.baseline.evaluation.experiment import Experiment

    experiment = Experiment(corpus, name, settings, seed)
    if not receipt or receipt.inputs != inputs:
        announce(name)
        model, result = experiment.run()
        receipt = Receipt(corpus=corpus.info.digest, inputs=inputs, result=result)
        if folder:
            # Were the run killed in between, the old receipt must not vouch for the new model.
            storage.receipt_path(folder, name).unlink(missing_ok=True)
            Classifier(name, model, corpus.info.treatment).save(storage.model_path(folder, name))
            receipt.size = storage.model_path(folder, name).stat().st_size
    if diagnose:
        announce(f"diagnosing {name}")
        receipt.diagnosis = diagnosis.diagnose(experiment)
    if folder:
        write_record(storage.receipt_path(folder, name), receipt)
    return receipt


def _cautions(corpus: Corpus, settings: BaselineSettings, receipt: Receipt) -> Iterable[str]:
    """What a reader must know before trusting the table."""
    if corpus.info.optimistic:
        yield "These scores are optimistic: chunks of the same works are in both training and test."
    elif corpus.info.split == "block":
        yield "Training and test text come from different parts of the same works; unseen works may score lower."
    elif corpus.info.split == "unknown":
        yield "This folder does not say which work each file is from, so each file counts as a work of its own."
    works = Counter(verdict.label for verdict in receipt.result.works)
    if lone := [label for label in corpus.labels if works[label] == 1]:
        who = "Each class has" if len(lone) == len(works) else f"Some classes ({', '.join(lone)}) have"
        yield f"{who} one test work, so the interval omits the variation between books."
    if settings.train_fraction < 1:
        yield f"The models were trained on {settings.train_fraction * 100:g}% of the training chunks."
    if settings.sample_paragraphs:
        yield f"Each test chunk was classified from {settings.sample_paragraphs} of its paragraphs at most."
