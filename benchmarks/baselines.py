"""The baselines beside their peers, on one corpus: python -m benchmarks.baselines FOLDER [COMPARISON...]

Each function takes a corpus's folder and returns plain numbers. Times are wall seconds, the best of
a few turns, with the reading of the files included and the imports left out.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import TypeVar

import nltk
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

import corpusbuilder as cb
from corpusbuilder.baseline.dataset import Dataset
from corpusbuilder.baseline.evaluation.testing import evaluate
from corpusbuilder.baseline.models import model_class
from corpusbuilder.baseline.models.base import Model
from corpusbuilder.builder.sentences import SentenceTokenizer
from corpusbuilder.settings.baseline import BaselineSettings

T = TypeVar("T")


def hybrid_against_reference(folder: Path, turns: int = 3) -> dict[str, float]:
    """Errors and training time, against tf-idf word pairs with a linear SVM."""
    corpus = cb.load_corpus(folder)

    def fit_reference() -> Pipeline:
        pairs = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True, token_pattern=r"\w+|[^\w\s]")
        return make_pipeline(pairs, LinearSVC()).fit(*corpus.data("train"))

    seconds, hybrid = _timed(lambda: _fit(corpus, "hybrid"), turns)
    peer_seconds, reference = _timed(fit_reference, turns)
    result = evaluate(hybrid, Dataset.of_corpus(corpus, "test"))
    peer_accuracy = float(reference.score(*corpus.data("test")))
    return _figures(seconds, result.accuracy, peer_seconds, peer_accuracy) | {
        "fewer_errors": 1 - (1 - result.accuracy) / (1 - peer_accuracy) if peer_accuracy < 1 else 0.0,
        "calibration_error": result.calibration_error,
    }


def multinomial_against_sklearn(folder: Path, turns: int = 3) -> dict[str, float]:
    """Training and testing, against CountVectorizer with MultinomialNB."""
    corpus = cb.load_corpus(folder)

    def peer() -> float:
        model = make_pipeline(CountVectorizer(), MultinomialNB(fit_prior=False)).fit(*corpus.data("train"))
        return float(model.score(*corpus.data("test")))

    return _figures(*_timed(lambda: _accuracy(corpus, "multinomial"), turns), *_timed(peer, turns))


def nltk_against_nltk(folder: Path, turns: int = 3) -> dict[str, float]:
    """Training and testing, against NLTK's word tokeniser and NaiveBayesClassifier."""
    corpus = cb.load_corpus(folder)

    def presence(text: str) -> dict[str, bool]:
        # This is `nltk.word_tokenize`, with a sentence splitter that needs no download.
        sentences = SentenceTokenizer().tokenize(text.lower())
        return {word: True for line in sentences for word in nltk.word_tokenize(line, preserve_line=True)}

    def examples(split: str) -> list[tuple[dict[str, bool], str]]:
        return [(presence(chunk.text), chunk.label) for chunk in corpus.chunks(split)]

    def peer() -> float:
        return float(
            nltk.classify.accuracy(nltk.NaiveBayesClassifier.train(examples("train")), examples("test"))
        )

    return _figures(*_timed(lambda: _accuracy(corpus, "nltk"), turns), *_timed(peer, 1))


def predict_from_cold(folder: Path, turns: int = 3) -> dict[str, float]:
    """Wall seconds for a whole `predict` process, and for one more answer from a loaded model."""
    phrase = "It is a truth that the game is afoot."
    figures = {}
    with TemporaryDirectory() as workspace:
        home = Path(workspace, "clean", "benchmark")
        (manifest := Path(workspace, "benchmark.toml")).touch()
        for name in cb.train(folder, ["multinomial", "hybrid"], folder=home)["models"]:
            command = [sys.executable, "-m", "corpusbuilder", "predict", str(manifest), phrase]
            command += ["--model", name, "--workspace", workspace]
            run = partial(subprocess.run, command, check=True, capture_output=True)
            figures[f"{name}_cold_seconds"], _ = _timed(run, turns)
            answer = partial(cb.load_model(home, name).explain, phrase)
            figures[f"{name}_answer_seconds"], _ = _timed(answer, turns)
    return figures


def _fit(corpus: cb.Corpus, name: str) -> Model:
    model = model_class(name)(BaselineSettings(), corpus.labels)
    model.fit(Dataset.of_corpus(corpus, "train"))
    return model


def _accuracy(corpus: cb.Corpus, name: str) -> float:
    return evaluate(_fit(corpus, name), Dataset.of_corpus(corpus, "test")).accuracy


def _timed(work: Callable[[], T], turns: int) -> tuple[float, T]:
    times = []
    for _ in range(turns):
        started = perf_counter()
        outcome = work()
        times.append(perf_counter() - started)
    return min(times), outcome


def _figures(seconds: float, accuracy: float, peer_seconds: float, peer_accuracy: float) -> dict[str, float]:
    return {
        "seconds": seconds,
        "peer_seconds": peer_seconds,
        "speedup": peer_seconds / seconds,
        "accuracy": accuracy,
        "peer_accuracy": peer_accuracy,
    }


COMPARISONS = {
    "hybrid": hybrid_against_reference,
    "multinomial": multinomial_against_sklearn,
    "nltk": nltk_against_nltk,
    "predict": predict_from_cold,
}

if __name__ == "__main__":
    for comparison in sys.argv[2:] or COMPARISONS:
        figures = COMPARISONS[comparison](Path(sys.argv[1]))
        print(comparison, json.dumps({name: round(value, 4) for name, value in figures.items()}))
