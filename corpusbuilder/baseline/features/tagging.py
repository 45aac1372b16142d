"""English parts of speech, from NLTK's tagger."""

from functools import cache
from typing import Any

from corpusbuilder.baseline.features.tokens import Tokens
from corpusbuilder.errors import TrainError


@cache
def _tagger() -> Any:
    from nltk.tag import PerceptronTagger

    try:
        return PerceptronTagger()
    except LookupError:
        raise TrainError(
            "Part-of-speech features need NLTK's tagger. "
            "Fetch it with: python -m nltk.downloader averaged_perceptron_tagger_eng"
        ) from None


def tag(tokens: Tokens) -> list[str]:
    """One Penn Treebank tag per token."""
    texts = ([piece.rstrip() for piece in tokens.of_text(row)] for row in range(len(tokens.edges) - 1))
    return [tag for words in texts for _, tag in _tagger().tag(words)]
