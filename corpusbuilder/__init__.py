"""Turn a list of books into a text-classification corpus that you can trust."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from corpusbuilder.baseline import load_model, train
    from corpusbuilder.builder.corpus import Corpus, load_corpus
    from corpusbuilder.cleaners import clean_file
    from corpusbuilder.errors import CorpusBuilderError
    from corpusbuilder.pipeline import build_corpus

__version__ = "0.1.0"
__all__ = ["Corpus", "CorpusBuilderError", "build_corpus", "clean_file", "load_corpus", "load_model", "train"]

# Imported on first use, so that cleaning one file does not wait for numpy or requests.
_HOMES = {
    "Corpus": "builder.corpus",
    "CorpusBuilderError": "errors",
    "build_corpus": "pipeline",
    "clean_file": "cleaners",
    "load_corpus": "builder.corpus",
    "load_model": "baseline",
    "train": "baseline",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
