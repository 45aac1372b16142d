"""Find a saved model."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from corpusbuilder.baseline import storage
from corpusbuilder.baseline.models import is_installed
from corpusbuilder.baseline.results import Results
from corpusbuilder.errors import TrainError, UsageError, suggestion
from corpusbuilder.files import read_record
from corpusbuilder.settings.baseline import MODELS, PREFERENCE

if TYPE_CHECKING:
    from corpusbuilder.baseline.classifier import Classifier


def load_model(path: str | PathLike[str], name: str | None = None) -> "Classifier":
    """Load a model's file, or the model `name` from clean/NAME. The default is `hybrid`, if it is trained."""
    from corpusbuilder.baseline.classifier import Classifier

    path = Path(path).resolve()
    if path.is_file():
        return Classifier.load(path)
    folder = path.parent if path.name == storage.MODELS_FOLDER else storage.project_folder(path) or path
    if name is not None and name not in MODELS:
        raise UsageError(f"There is no model `{name}`. {suggestion(name, MODELS)}")
    name = name or _default_model(folder)
    if not storage.model_path(folder, name).is_file():
        raise TrainError(
            f"{folder} has no trained `{name}`. Run `corpusbuilder train` with `--model {name}`."
        )
    return Classifier.load(storage.model_path(folder, name))


def _default_model(folder: Path) -> str:
    """The strongest of the models that were trained on the corpus of the latest results."""
    if not (folder / storage.RESULTS_FILE).is_file():
        raise TrainError(
            f"{folder} has no trained model. Run `corpusbuilder run` or `corpusbuilder train` first."
        )
    results = read_record(folder / storage.RESULTS_FILE, Results)
    for name in filter(is_installed, PREFERENCE):
        if (receipt := storage.read_receipt(folder, name)) and receipt.corpus == results.corpus:
            return name
    return results.featured
