"""Which tokens of a transcript are a speaker's name? A rule, beside two of NLTK's classifiers.

    python examples/speakers.py [TRANSCRIPT]

Each turn of the transcript opens a line: `NAME: words` or `NAME (aside): words`. That layout gives the
answers. The classifiers never see the lines, only each token and its neighbours. They train on the first
half of the turns, and all three are tested on the second.
"""

import re
from collections.abc import Callable
from pathlib import Path

import click
from nltk import DecisionTreeClassifier, NaiveBayesClassifier
from sklearn.metrics import precision_recall_fscore_support

from corpusbuilder.commands.output import print_table
from corpusbuilder.files import decode_text

Features = dict[str, str]

TOKEN = re.compile(r"\w+(?:['’]\w+)*|[^\w\s]")
TURN = re.compile(r"^[ \t]*((?:[^\W\d_a-z][\w.'’-]*+ ?){1,3})(?:\([^()\n]*\))? ?:\s", re.MULTILINE)
FEWEST_TURNS = 4


def shape(token: str) -> str:
    if not token[0].isalpha():
        return "number" if token[0].isdigit() else token
    return "capitals" if token.isupper() else "capitalised" if token[0].isupper() else "lower"


def examples(text: str) -> list[tuple[Features, bool]]:
    """Each token's features, and whether it is a word of a speaker's name."""
    in_names = {place for turn in TURN.finditer(text) for place in range(*turn.span(1))}
    tokens = list(TOKEN.finditer(text))
    shapes = [".", *(shape(token[0]) for token in tokens), ".", "."]
    return [
        (
            dict(zip(("before", "shape", "next", "after next"), shapes[number : number + 4], strict=True)),
            token.start() in in_names and token[0][0].isalpha(),
        )
        for number, token in enumerate(tokens)
    ]


@click.command(help=__doc__)
@click.argument(
    "transcript",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    default=Path(__file__).with_name("transcript.txt"),
)
def main(transcript: Path) -> None:
    text = decode_text(transcript.read_bytes())
    turns = [turn.start() for turn in TURN.finditer(text)]
    if len(turns) < FEWEST_TURNS:
        raise click.ClickException(f"{transcript} needs at least {FEWEST_TURNS} lines like `NAME: words`.")
    middle = turns[len(turns) // 2]
    train, test = examples(text[:middle]), examples(text[middle:])
    methods: dict[str, Callable[[Features], bool]] = {
        "a colon follows": lambda features: features["next"] == ":",
        "naive Bayes": NaiveBayesClassifier.train(train).classify,
        "decision tree": DecisionTreeClassifier.train(train, entropy_cutoff=0, support_cutoff=0).classify,
    }
    answers = [is_name for _, is_name in test]
    rows = []
    for name, classify in methods.items():
        guesses = [classify(features) for features, _ in test]
        scores = precision_recall_fscore_support(answers, guesses, average="binary", zero_division=0)
        rows.append([name, *(f"{score:.3f}" for score in scores[:3])])
    print_table(["method", "precision", "recall", "F1"], rows)


if __name__ == "__main__":
    main()
