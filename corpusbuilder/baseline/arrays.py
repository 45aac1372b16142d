"""Array types, and the few array routines that several modules share."""

from typing import Any, TypeAlias, cast

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Mask: TypeAlias = NDArray[np.bool_]
State: TypeAlias = dict[str, NDArray[Any]]


def factorize(keys: Ints) -> tuple[Ints, Ints]:
    """The distinct keys, and each key's place among them. Arrow hashes, where `np.unique` would sort."""
    buffer = pa.py_buffer(np.ascontiguousarray(keys, np.int64))
    encoded = pa.Array.from_buffers(pa.int64(), len(keys), [None, buffer]).dictionary_encode()
    return integers(encoded.dictionary), integers(encoded.indices)


def integers(array: Any) -> Ints:
    """An Arrow array's numbers, in place. Its own `to_numpy` would import pandas."""
    return cast(Ints, np.from_dlpack(array))


def edges_of(lengths: Any) -> Ints:
    """Where each of several runs starts once they are joined, and where the last ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def rows_of(edges: Ints) -> Ints:
    """The number of the run that each joined item came from."""
    return np.repeat(np.arange(len(edges) - 1, dtype=np.int32), np.diff(edges))


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True), dtype=np.float64)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def lead(scores: Floats) -> Floats:
    """How far each column of a row is ahead of the best other column."""
    second, first = np.partition(scores, -2, axis=1)[:, -2:].T[:, :, None]
    return np.asarray(scores - np.where(scores == first, second, first))


def largest(values: Floats, count: int) -> Ints:
    """Where the largest values above zero are, the largest first."""
    positive = np.flatnonzero(values > 0)
    return positive[np.argsort(-values[positive], kind="stable")[:count]]


def nest(prefix: str, state: State) -> State:
    return {f"{prefix}.{name}": array for name, array in state.items()}


def unnest(prefix: str, state: State) -> State:
    start = f"{prefix}."
    return {name.removeprefix(start): array for name, array in state.items() if name.startswith(start)}


def add_up(values: Floats, edges: Ints) -> Floats:
    """The total of each run of rows. A run may be empty."""
    totals = np.zeros((len(edges) - 1, values.shape[1]), values.dtype)
    filled = np.diff(edges) > 0
    totals[filled] = np.add.reduceat(values, edges[:-1][filled])
    return totals
