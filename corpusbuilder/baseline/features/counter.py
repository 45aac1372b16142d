"""The feature pipeline: texts in, a sparse matrix of counts out."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corpusbuilder.baseline.arrays import Ints, rows_of
from corpusbuilder.baseline.features.streams import display, streams
from corpusbuilder.baseline.features.tokens import Tokens
from corpusbuilder.baseline.features.vocabulary import Vocabulary
from corpusbuilder.settings.baseline import BaselineSettings

CONTEXT_CHARACTERS = 40


class _Found(NamedTuple):
    """Feature `columns[i]` ends at token `positions[i]`, in text `rows[i]`."""

    columns: Ints
    rows: Ints
    positions: Ints
    tokens: Tokens


class FeatureCounter:
    def __init__(self, settings: BaselineSettings) -> None:
        self.settings = settings
        self.vocabulary = Vocabulary()

    def count(self, texts: Sequence[str], grow: bool = False) -> csr_array:
        """A row per text and a column per feature. New features are ignored, unless `grow` adds them."""
        found = [(found.rows, found.columns) for found in self._find(texts, grow)]
        return tally(found, (len(texts), len(self.vocabulary)))

    def names(self, columns: Ints) -> list[str]:
        return [display(symbols) for symbols in self.vocabulary.spell(columns)]

    def contexts(self, texts: Sequence[str], columns: Sequence[int]) -> dict[int, str]:
        """A line of text around each of these features that occurs in the texts."""
        lines: dict[int, str] = {}
        for found in self._find(texts, grow=False):
            matches = np.flatnonzero(np.isin(found.columns, columns))
            _, firsts = np.unique(found.columns[matches], return_index=True)
            for match in matches[firsts]:
                line = context(found.tokens, found.rows[match], found.positions[match])
                lines[int(found.columns[match])] = line
        return lines

    def _find(self, texts: Sequence[str], grow: bool) -> Iterator[_Found]:
        for stream in streams(texts, self.settings):
            symbols, edges, positions = stream.encode(self.vocabulary, grow)
            rows = rows_of(edges)
            for columns in self.vocabulary.ngrams(symbols, edges, stream.order, grow):
                yield _Found(columns, rows, positions, stream.tokens)


def tally(found: Sequence[tuple[Ints, Ints]], shape: tuple[int, int]) -> csr_array:
    """Count the (rows, columns) pairs whose column is known. One sort is much quicker than SciPy's way."""
    bits = shape[1].bit_length()
    kind: type[np.integer[Any]] = np.int32 if (shape[0] + 1) << bits < 2**31 else np.int64
    # An unknown column makes its cell negative, and so sorts it to the front.
    cells = np.concatenate([rows.astype(kind, copy=False) << bits | columns for rows, columns in found])
    cells.sort()
    cells = cells[np.searchsorted(cells, kind(0)) :]
    firsts = np.flatnonzero(np.diff(cells, prepend=kind(-1)) != 0)
    counts = np.diff(firsts, append=len(cells)).astype(np.float32)
    cells = cells.take(firsts)
    edges = np.searchsorted(cells, np.arange(shape[0] + 1, dtype=kind) << bits).astype(kind)
    return csr_array((counts, cells & ((1 << bits) - 1), edges), shape)


def context(tokens: Tokens, row: int, position: int) -> str:
    """The line of text around a token."""
    reach = CONTEXT_CHARACTERS
    before = tokens.spell(max(position - reach, tokens.edges[row]), position)
    after = tokens.spell(position, min(position + reach, tokens.edges[row + 1]))
    while sum(map(len, before)) > reach:
        del before[0]
    while sum(map(len, after[1:])) > reach:
        del after[-1]
    return " ".join("".join(before + after).split())
