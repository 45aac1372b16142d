"""`predict`: classify text with a saved model."""

import os
import sys
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

import click

from corpusbuilder.commands.options import Options, some_options
from corpusbuilder.commands.output import note, print_json, say
from corpusbuilder.commands.terminal import TerminalProgress
from corpusbuilder.errors import UsageError

if TYPE_CHECKING:
    from corpusbuilder.baseline.results import Explanation, Passage

_QUIT = "q"


@click.command()
@click.argument("target", metavar="MANIFEST|FOLDER")
@click.argument("words", metavar="[TEXT|FILE|-]", nargs=-1)
@click.option("--model", metavar="A", help="A trained model.  [default: hybrid]")
@click.option(
    "--between",
    nargs=2,
    metavar="A B",
    help="List the test passages nearest to the line between two classes.",
)
@click.option(
    "--top",
    type=click.IntRange(1, 10_000),
    default=10,
    metavar="N",
    help="How many words or passages to show.",
)
@some_options("workspace", "json")
def predict(
    target: str,
    words: tuple[str, ...],
    model: str | None,
    between: tuple[str, str] | None,
    top: int,
    options: Options,
) -> None:
    """Classify text, a file or standard input; with none of them, prompt."""
    from corpusbuilder.builder.corpus import load_corpus
    from corpusbuilder.pipeline.training import open_model

    if between and words:
        raise UsageError(
            "--between lists test passages, so it takes no text. Quote a class whose name has spaces."
        )
    classifier, corpus_folder = open_model(Path(target), options.workspace, model, TerminalProgress())
    if between:
        _print_passages(classifier.between(load_corpus(corpus_folder), *between, count=top), options.json)
        return
    for text in _texts(" ".join(words) if words else None):
        _print_explanation(classifier.explain(text, top), options.json)


def _texts(argument: str | None) -> Iterator[str]:
    from corpusbuilder.files import decode_text

    if argument is None and sys.stdin.isatty():
        note("Type a phrase to classify, or q to quit.")
        yield from _phrases(iter(_prompt, ""))
    elif argument is None or argument == "-":
        text = decode_text(sys.stdin.buffer.read())
        lines = text.strip().split("\n")
        # A script that answers the prompt ends as a person would.
        yield from _phrases(lines) if argument is None and lines[-1] == _QUIT else [text]
    elif os.path.isfile(argument):  # noqa: PTH113 (Path's raises on a text too long to be a file's name)
        from corpusbuilder.cleaners import clean_file

        yield clean_file(argument).text
    else:
        yield argument


def _prompt() -> str:
    click.echo("> ", nl=False, err=True)
    return sys.stdin.buffer.readline().decode(sys.stdin.encoding, errors="replace")


def _phrases(lines: Iterable[str]) -> Iterator[str]:
    phrases = takewhile(lambda phrase: phrase.lower() != _QUIT, map(str.strip, lines))
    return filter(None, phrases)


def _print_explanation(explanation: "Explanation", as_json: bool) -> None:
    if as_json:
        print_json(explanation)
        return
    say(f"{explanation.label}  {explanation.probability:.1%}")
    if not explanation.known:
        say(f"  `{explanation.model}` knows none of these words, so this is only a guess.")
        return
    runner_up = list(explanation.probabilities)[1]
    for label, sign in ((explanation.label, 1), (runner_up, -1)):
        if words := [f"{w.word} ({abs(w.weight):.2f})" for w in explanation.words if w.weight * sign > 0]:
            say(f"  for {label}: {', '.join(words)}")


def _print_passages(passages: "list[Passage]", as_json: bool) -> None:
    if as_json:
        print_json(passages)
        return
    for passage in passages:
        say(f"{passage.work} ({passage.label}): given {passage.predicted}, {passage.probability:.1%}")
        say(f"  {' '.join(passage.text.split())}\n")
    if not passages:
        note("No test passage of these two classes was given either of them.")
