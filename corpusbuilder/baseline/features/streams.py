"""Each kind of feature reads texts as a stream of symbols."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from corpusbuilder.baseline.arrays import Ints, edges_of
from corpusbuilder.baseline.features import style, tagging
from corpusbuilder.baseline.features.stop_words import ENGLISH
from corpusbuilder.baseline.features.tokens import Tokens, is_word, split_characters, split_words
from corpusbuilder.baseline.features.vocabulary import UNKNOWN, Vocabulary
from corpusbuilder.settings.baseline import BaselineSettings

# These keep the symbols of different streams apart. No word can start with one.
CHARACTER, TAG, STYLE = "\t", "\v", "\f"


class Encoded(NamedTuple):
    """Text `i` is `symbols[edges[i]:edges[i + 1]]`. Each symbol stands for the token at its position."""

    symbols: Ints
    edges: Ints
    positions: Ints


class Stream(NamedTuple):
    """The token at position `i` stands for the symbol `names[ids[i]]`. An empty name is skipped."""

    names: list[str]
    ids: Ints
    tokens: Tokens
    order: int

    def encode(self, vocabulary: Vocabulary, grow: bool = False) -> Encoded:
        named = np.fromiter(map(bool, self.names), bool, len(self.names))
        numbers = np.full(len(named), UNKNOWN, np.int32)
        numbers[named] = vocabulary.number(list(filter(None, self.names)), grow)
        positions = np.flatnonzero(named.take(self.ids))
        edges = np.searchsorted(positions, self.tokens.edges)
        return Encoded(numbers.take(self.ids.take(positions)), edges, positions)


def streams(texts: Sequence[str], settings: BaselineSettings) -> Iterator[Stream]:
    kinds = set(settings.features)
    if kinds & {"words", "tags", "word-tags"}:
        words = word_stream(texts, settings)
        if "words" in kinds:
            yield words
        if kinds & {"tags", "word-tags"}:
            tags = tagging.tag(words.tokens)
            every = np.arange(len(tags))
            if "tags" in kinds:
                yield words._replace(names=[TAG + tag for tag in tags], ids=every)
            if "word-tags" in kinds:
                names = (words.names[word] for word in words.ids.tolist())
                pairs = [name and f"{name}/{tag}" for name, tag in zip(names, tags, strict=True)]
                yield words._replace(names=pairs, ids=every)
    if "chars" in kinds:
        tokens = split_characters(texts)
        characters = [CHARACTER + (piece.lower() if settings.lowercase else piece) for piece in tokens.pieces]
        yield Stream(characters, tokens.ids, tokens, settings.char_ngrams)
    if "style" in kinds:
        yield _style_stream(texts)


def word_stream(texts: Sequence[str], settings: BaselineSettings) -> Stream:
    """Case, stop words and stems are settled once per distinct token, not once per occurrence."""
    tokens = split_words(texts)
    names = [piece.rstrip() for piece in tokens.pieces]
    if not settings.punctuation:
        names = [name if name.isalnum() or is_word(name) else "" for name in names]
    if settings.lowercase:
        names = [name.lower() for name in names]
    if settings.stop_words != "none":
        stops = ENGLISH if settings.stop_words == "english" else {w.lower() for w in settings.stop_words}
        names = ["" if name.lower() in stops else name for name in names]
    if settings.stem != "none":
        names = list(map(_stemmer(settings.stem), names))
    return Stream(names, tokens.ids, tokens, settings.word_ngrams)


def _style_stream(texts: Sequence[str]) -> Stream:
    measures = [style.measure(text) for text in texts]
    names = [STYLE + name for bands in measures for name in bands]
    # A measure has no place in its text, so its token is the text's opening.
    openings = [text[:80] for text, bands in zip(texts, measures, strict=True) for _ in bands]
    every = np.arange(len(names))
    return Stream(names, every, Tokens(openings, every, edges_of([len(bands) for bands in measures])), 1)


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    from nltk.stem.snowball import SnowballStemmer

    return cache(SnowballStemmer(language).stem)


def display(symbols: list[str]) -> str:
    """An n-gram as users see it: `of the`, `‹ing ›`, `<DT NN>`."""
    bare = [symbol[1:] for symbol in symbols]
    if symbols[0].startswith(CHARACTER):
        return f"‹{''.join(bare)}›"
    if symbols[0].startswith(TAG):
        return f"<{' '.join(bare)}>"
    return bare[0] if symbols[0].startswith(STYLE) else " ".join(symbols)
