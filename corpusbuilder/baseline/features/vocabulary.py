"""An exact numbering of symbols and their n-grams, which can grow batch by batch.

An n-gram is stored as the number of its first n - 1 symbols and the number of its last one.
"""

from collections.abc import Iterator, Sequence

import msgspec
import numpy as np

from corpusbuilder.baseline.arrays import Ints, State, factorize

UNKNOWN = -1


class Vocabulary:
    def __init__(self, symbols: dict[str, int] | None = None) -> None:
        self.symbols = symbols or {}
        self._keys: Ints = np.zeros(0, np.int64)  # sorted: the prefix's number << 32 | the last symbol's
        self._numbers: Ints = np.zeros(0, np.int32)

    def __len__(self) -> int:
        return len(self.symbols) + len(self._keys)

    def number(self, names: Sequence[str], grow: bool = False) -> Ints:
        symbols = self.symbols
        if grow:
            fresh = [name for name in dict.fromkeys(names) if name not in symbols]
            symbols.update(zip(fresh, range(len(self), len(self) + len(fresh)), strict=True))
        return np.array([symbols.get(name, UNKNOWN) for name in names], np.int32)

    def ngrams(self, symbols: Ints, edges: Ints, order: int, grow: bool = False) -> Iterator[Ints]:
        """For each length up to `order`, the n-gram that ends at each symbol. None crosses an edge."""
        ngrams = symbols
        yield ngrams
        for _ in range(1, order):
            prefixes = preceding(ngrams, edges)
            ngrams = self.extend(prefixes, symbols, grow)
            yield ngrams

    def extend(self, prefixes: Ints, symbols: Ints, grow: bool = False) -> Ints:
        """The number of each prefix followed by its symbol."""
        # An unknown half makes the whole key negative.
        keys = prefixes.astype(np.int64)
        keys <<= 32
        keys |= symbols
        distinct, places = factorize(np.maximum(keys, UNKNOWN, out=keys))
        ascending = np.argsort(distinct)
        numbers = np.empty(len(distinct), np.int32)
        numbers[ascending] = self._look_up(distinct[ascending], grow)
        return numbers.take(places)

    def _look_up(self, keys: Ints, grow: bool) -> Ints:
        places = np.searchsorted(self._keys, keys)
        numbers = np.full(len(keys), UNKNOWN, np.int32)
        if len(self._keys):
            found = self._keys.take(places, mode="clip") == keys
            numbers[found] = self._numbers[places[found]]
        if grow:
            fresh = (numbers == UNKNOWN) & (keys >= 0)
            numbers[fresh] = np.arange(len(self), len(self) + fresh.sum())
            self._keys = np.insert(self._keys, places[fresh], keys[fresh])
            self._numbers = np.insert(self._numbers, places[fresh], numbers[fresh])
        return numbers

    def parts(self) -> tuple[Ints, Ints]:
        """The prefix and the last symbol of every entry. A symbol's prefix is UNKNOWN."""
        prefixes = np.full(len(self), UNKNOWN, np.int32)
        lasts = np.arange(len(self), dtype=np.int32)
        prefixes[self._numbers] = self._keys >> 32
        lasts[self._numbers] = self._keys & 0xFFFFFFFF
        return prefixes, lasts

    def spell(self, numbers: Ints) -> list[list[str]]:
        """The symbols of each entry."""
        names = {number: name for name, number in self.symbols.items()}
        prefixes, lasts = self.parts()

        def symbols_of(number: int) -> list[str]:
            return [] if number == UNKNOWN else [*symbols_of(prefixes[number]), names[lasts[number]]]

        return [symbols_of(number) for number in numbers]

    def state(self) -> State:
        return self.ngram_state() | {"symbols": np.frombuffer(msgspec.json.encode(self.symbols), np.uint8)}

    def ngram_state(self) -> State:
        return {"keys": self._keys, "numbers": self._numbers}

    def restore(self, state: State) -> None:
        self.symbols = msgspec.json.decode(state["symbols"].tobytes(), type=dict[str, int])
        self.restore_ngrams(state)

    def restore_ngrams(self, state: State) -> None:
        self._keys, self._numbers = state["keys"], state["numbers"]


def preceding(values: Ints, edges: Ints) -> Ints:
    """The value before each one in its own run, or UNKNOWN at the start of a run."""
    shifted = np.empty(len(values) + 1, values.dtype)
    shifted[1:] = values
    shifted[edges] = UNKNOWN
    return shifted[:-1]
