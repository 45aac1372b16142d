"""The words and marks of some texts, as both experts read them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpusbuilder.baseline.arrays import Ints
from corpusbuilder.baseline.features.tokens import split_words


class Reading(NamedTuple):
    """Text `i` is the words at `ids[edges[i]:edges[i + 1]]`. No word is listed twice."""

    words: list[str]
    ids: Ints
    edges: Ints

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Reading":
        tokens = split_words([text.replace("\n\n", " ¶ ").replace("--", "—") for text in texts])
        places: dict[str, int] = {}
        merged = [places.setdefault(piece.rstrip(), len(places)) for piece in tokens.pieces]
        return cls(list(places), np.array(merged, np.int32).take(tokens.ids), tokens.edges)
