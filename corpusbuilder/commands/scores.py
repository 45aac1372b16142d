"""The baselines' options and tables, which `run` and `train` share."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from corpusbuilder.commands.output import print_table, say

if TYPE_CHECKING:
    from corpusbuilder.baseline.results import Diagnosis, ModelResult, Results

Command = Callable[..., None]

_SHOWN_WORKS = 20
_SHOWN_WORDS, _SHOWN_IN_CONTEXT = 12, 3
_WIDEST_CONFUSION = 15

# The `[baseline]` key, the option's name and argument, and its help. The settings check the values.
_OPTIONS = {
    "models": (
        "--model",
        "A,B",
        "majority, multinomial, bernoulli, nltk, tree, delta, lm, gru, hybrid, or all.",
    ),
    "features": ("--features", "A,B", "words, chars, tags, word-tags, style."),
    "lowercase": ("--lowercase/--keep-case", None, "Whether features ignore case."),
    "punctuation": ("--punctuation/--no-punctuation", None, "Whether punctuation counts as words."),
    "stop_words": ("--stop-words", "A,B", "Words to leave out, or english, or none."),
    "stem": ("--stem", "LANGUAGE", "Reduce words to their stems."),
    "word_ngrams": ("--word-ngrams", "N", "Count runs of up to N words or tags."),
    "char_ngrams": ("--char-ngrams", "N", "Count runs of up to N characters."),
    "folds": ("--folds", "K", "Also cross-validate, keeping works whole."),
    "train_fraction": ("--train-fraction", "SHARE", "Train on less, such as 0.1."),
    "sample_paragraphs": ("--sample-paragraphs", "N", "Classify each test chunk from N random paragraphs."),
    "diagnose": ("--diagnose/--no-diagnose", None, "Find out whether the score is too good."),
}


def baseline_options(command: Command) -> Command:
    """Add the baselines' options. The command receives those given as `baseline`, for `settings.changed`."""

    @wraps(command)
    def with_options(**arguments: Any) -> None:
        given = {key: value for key in _OPTIONS if (value := arguments.pop(key)) is not None}
        for key in given.keys() & {"models", "features", "stop_words"}:
            if key != "stop_words" or given[key] not in ("english", "none"):
                given[key] = given[key].replace(",", " ").split()
        command(baseline=given, **arguments)

    decorated: Command = with_options
    for key, (name, argument, text) in reversed(_OPTIONS.items()):
        decorated = click.option(name, key, metavar=argument, default=None, help=text)(decorated)
    return decorated


def print_results(results: "Results") -> None:
    _print_models(results.models)
    for note in results.notes:
        say(note)
    _print_classes(results)
    featured = results.models[results.featured]
    if len(results.labels) <= _WIDEST_CONFUSION:
        say(f"\nConfusion ({results.featured}): a row per true class, a column per given class")
        rows = zip(results.labels, featured.confusion, strict=True)
        header = ["", *(str(number) for number in range(1, len(results.labels) + 1))]
        print_table(header, ([f"{number} {label}", *row] for number, (label, row) in enumerate(rows, 1)))
    _print_works(results.featured, featured)
    _print_informative(results.featured, featured)
    if results.diagnosis:
        _print_diagnosis(results.diagnosis)


def _print_models(models: "dict[str, ModelResult]") -> None:
    header = ["model", "accuracy", "95% interval", "macro F1", "calibration error", "train", "test"]
    rows = []
    for name, result in models.items():
        low, high = result.interval
        row = [name, f"{result.accuracy:.1%}", f"{low:.1%} to {high:.1%}", f"{result.macro_f1:.3f}"]
        row += [
            f"{result.calibration_error:.3f}",
            f"{result.train_seconds:.2f} s",
            f"{result.test_seconds:.2f} s",
        ]
        if folds := result.folds:
            header[7:] = [f"{len(folds.accuracies)} folds"]
            row.append(f"{folds.accuracy:.1%} ± {folds.deviation:.1%}")
        rows.append(row)
    print_table(header, rows)


def _print_classes(results: "Results") -> None:
    """Precision, recall and F1 of each class. The floor's are left out, unless it is the only model."""
    names = [name for name in results.models if name != "majority"] or ["majority"]
    perplexed = any(results.models[name].perplexity for name in names)
    rows = []
    for label in results.labels:
        for name in names:
            score, perplexity = results.models[name].classes[label], results.models[name].perplexity
            row = [label if name == names[0] else "", name, f"{score.precision:.3f}", f"{score.recall:.3f}"]
            row += [f"{score.f1:.3f}", f"{score.chunks:,}"]
            rows.append(row + [f"{perplexity[label]:,.1f}" if perplexity else ""] * perplexed)
    say()
    print_table(
        ["class", "model", "precision", "recall", "F1", "chunks"] + ["perplexity"] * perplexed, rows, "<<"
    )


def _print_works(name: str, result: "ModelResult") -> None:
    right = sum(work.predicted == work.label for work in result.works)
    say(f"\nTest works ({name}): {right:,} of {len(result.works):,} given their own class")
    weakest = sorted(result.works, key=lambda work: work.correct / work.chunks)[:_SHOWN_WORKS]
    rows = ([w.work, w.label, w.predicted, f"{w.correct:,} of {w.chunks:,}"] for w in weakest)
    print_table(["work", "class", "verdict", "chunks right"], rows, "<<<")
    if len(result.works) > _SHOWN_WORKS:
        say(f"These are the {_SHOWN_WORKS} weakest; results.json has them all.")


def _print_informative(name: str, result: "ModelResult") -> None:
    if any(result.informative.values()):
        say(f"\nMost informative features ({name})")
        for label, features in result.informative.items():
            say(f"{label}: {', '.join(found.feature for found in features[:_SHOWN_WORDS])}")
            for found in features[:_SHOWN_IN_CONTEXT]:
                say(f"    {found.feature:<14} {found.context}")


def _print_diagnosis(diagnosis: "Diagnosis") -> None:
    say(f"\nIs the score too good? ({diagnosis.model})")
    rows: Iterable[tuple[str, float | None]] = [
        ("on unseen works", diagnosis.unseen_works),
        ("with chunks mixed", diagnosis.chunks_mixed),
        ("with names", diagnosis.with_names),
        ("without names", diagnosis.without_names),
        *((f"on passages of {p.characters:,} characters", p.accuracy) for p in diagnosis.by_length),
        *((f"trained on {p.characters:,} characters", p.accuracy) for p in diagnosis.by_training),
    ]
    print_table(
        ["condition", "accuracy"], ([name, f"{value:.1%}"] for name, value in rows if value is not None)
    )
