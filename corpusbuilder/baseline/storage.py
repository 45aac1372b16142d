"""The models/ folder: NAME.npz holds a model, and NAME.json its scores and what they were made from."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct

from corpusbuilder.baseline.results import Diagnosis, ModelResult, Results
from corpusbuilder.errors import CorpusBuilderError
from corpusbuilder.files import read_record, write_record

RESULTS_FILE = "results.json"
MODELS_FOLDER = "models"


class Receipt(Struct, kw_only=True):
    version: Literal[1] = 1
    corpus: str  # the corpus's digest
    inputs: str  # a digest of everything that the model and its scores depend on
    size: int = 0  # of the model's file
    result: ModelResult
    diagnosis: Diagnosis | None = None


def model_path(folder: Path, name: str) -> Path:
    return folder / MODELS_FOLDER / f"{name}.npz"


def receipt_path(folder: Path, name: str) -> Path:
    return folder / MODELS_FOLDER / f"{name}.json"


def read_receipt(folder: Path, name: str) -> Receipt | None:
    """The receipt of a saved model, if both are there and whole."""
    try:
        receipt = read_record(receipt_path(folder, name), Receipt)
        return receipt if model_path(folder, name).stat().st_size == receipt.size else None
    except (FileNotFoundError, NotADirectoryError, CorpusBuilderError):
        return None


def write_results(folder: Path, results: Results) -> None:
    """Leave the file alone if it says the same, so that whatever is made from it stays fresh."""
    with suppress(FileNotFoundError, CorpusBuilderError):
        if read_record(folder / RESULTS_FILE, Results) == results:
            return
    write_record(folder / RESULTS_FILE, results)


def project_folder(corpus_folder: Path) -> Path | None:
    """clean/NAME, for a corpus that lies at clean/NAME/corpus."""
    inside_workspace = corpus_folder.name == "corpus" and corpus_folder.parent.parent.name == "clean"
    return corpus_folder.parent if inside_workspace else None
