"""The training stage: a corpus becomes results.json and models/."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from corpusbuilder.baseline import load_model, storage
from corpusbuilder.baseline.results import Results
from corpusbuilder.baseline.training import train_models
from corpusbuilder.builder.corpus import Corpus, load_corpus
from corpusbuilder.errors import TrainError, UsageError
from corpusbuilder.files import write_atomic
from corpusbuilder.progress import Progress
from corpusbuilder.settings.baseline import BaselineSettings
from corpusbuilder.workspace import Workspace

if TYPE_CHECKING:
    from corpusbuilder.baseline.classifier import Classifier


def ensure_trained(
    corpus: Corpus, folder: Path, settings: BaselineSettings, seed: int, progress: Progress | None = None
) -> Results:
    """Train the models whose corpus or settings have changed. Hold the workspace's lock around this."""
    return train_models(corpus, folder, settings, seed, progress or Progress())


def models_home(corpus: Corpus, workspace: Workspace) -> Path:
    """Where the models of a corpus that was given as a folder go. Nothing is written into that folder."""
    return storage.project_folder(corpus.folder) or workspace.clean / f"{corpus.folder.name}.folder"


def folder_settings(overrides: Sequence[str]) -> BaselineSettings:
    """The settings for a corpus that has no manifest, from `--set` alone."""
    from corpusbuilder.manifest.parsing import apply_overrides

    tables: dict[str, Any] = {}
    apply_overrides(tables, overrides)
    if tables.keys() - {"baseline"}:
        raise UsageError("A folder is already built, so --set can change only baseline.KEY.")
    return BaselineSettings().changed(tables.get("baseline", {}))


def open_model(
    target: Path, workspace: Path, name: str | None, progress: Progress
) -> "tuple[Classifier, Path]":
    """A saved model of a manifest or a folder, and its corpus's folder. Nothing is built or trained."""
    space = Workspace(workspace.resolve())
    if target.is_dir():
        corpus = load_corpus(target)
        home, corpus_folder = models_home(corpus, space), corpus.folder
    elif target.is_file():
        home = space.clean / target.stem
        corpus_folder = home / "corpus"
    else:
        raise UsageError(f"{target} is neither a manifest nor a folder. Name the one that you trained on.")
    classifier = load_model(home, name)
    receipt = storage.read_receipt(home, classifier.name)
    if receipt and corpus_folder.is_dir() and receipt.corpus != load_corpus(corpus_folder).info.digest:
        progress.note(
            f"warning: the corpus has changed since `{classifier.name}` was trained. Run `train` again."
        )
    return classifier, corpus_folder


def export_arpa(corpus: Corpus, home: Path, destination: Path, force: bool) -> Iterator[Path]:
    """Write the saved `lm` model's classes as ARPA files, and yield their paths."""
    from corpusbuilder.baseline.models.lm import Lm
    from corpusbuilder.baseline.ngram.arpa import arpa_lines

    model = load_model(home, "lm").model
    assert isinstance(model, Lm)
    for label, language in zip(model.labels, model.languages, strict=True):
        path = destination / f"{corpus.info.folders[label]}.arpa"
        data = "".join(f"{line}\n" for line in arpa_lines(language)).encode()
        if not force and path.exists() and path.read_bytes() != data:
            raise TrainError(
                f"{path} holds something else. Name another folder, or add --force to replace it."
            )
        write_atomic(path, data)
        yield path
