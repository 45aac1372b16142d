"""What training reports: the records of results.json. Shares run from 0 to 1."""

from typing import Literal

from msgspec import Struct


class ClassScore(Struct):
    precision: float
    recall: float
    f1: float
    chunks: int


class Verdict(Struct):
    """The class that most of a test work's chunks were given."""

    work: str
    label: str
    predicted: str
    chunks: int
    correct: int


class Informative(Struct):
    """A feature that speaks for a class. Weights compare within one model only."""

    feature: str
    weight: float
    context: str


class Passage(Struct):
    """The opening of a test chunk, with the class that it was given and that class's probability."""

    text: str
    work: str
    label: str
    predicted: str
    probability: float


class Folds(Struct):
    """Cross-validation over the whole corpus. `accuracy` pools the folds."""

    accuracy: float
    deviation: float
    accuracies: list[float]


class ModelResult(Struct):
    accuracy: float
    interval: tuple[float, float]  # 95%
    macro_f1: float
    calibration_error: float
    classes: dict[str, ClassScore]
    confusion: list[list[int]]  # a row per true class, a column per given class, in the order of `labels`
    works: list[Verdict]
    mistakes: list[Passage]  # the most confident first
    informative: dict[str, list[Informative]] = {}
    train_seconds: float = 0.0
    test_seconds: float = 0.0
    perplexity: dict[str, float] = {}  # of each class's test text under its own language model
    folds: Folds | None = None


class Point(Struct):
    """A point of a curve: the accuracy at a number of characters."""

    characters: int
    accuracy: float


class Diagnosis(Struct):
    """One model's accuracy under conditions that expose a flattering score."""

    model: str
    unseen_works: float
    chunks_mixed: float
    with_names: float | None  # None if the corpus has its names masked
    without_names: float
    by_length: list[Point]  # characters in a test passage
    by_training: list[Point]  # characters of training text


class Results(Struct, kw_only=True):
    version: Literal[1] = 1
    corpus: str  # the corpus's digest
    labels: list[str]
    train_chunks: int
    test_chunks: int
    optimistic: bool  # chunks of one work are on both sides
    notes: list[str]  # sentences to show beside the table
    models: dict[str, ModelResult]
    featured: str  # the model whose details to show first: the strongest by design, not by test score
    diagnosis: Diagnosis | None = None


class Weight(Struct):
    """How far a word favours the given class over the runner-up; below zero, it favours the runner-up."""

    word: str
    weight: float


class Explanation(Struct):
    model: str
    label: str
    probability: float
    probabilities: dict[str, float]  # the likeliest first
    words: list[Weight]  # the heaviest first
    known: bool  # False if the model has met none of the text's words
