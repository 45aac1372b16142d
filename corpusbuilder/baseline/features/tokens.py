"""Cut many texts into tokens at once, with no Python loop over the tokens.

A token is a word (letters, digits and their marks, with any apostrophes inside) or one other
character that is not a space. In scripts written without spaces, each character is a word.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from corpusbuilder.baseline.arrays import Ints, edges_of, factorize, integers

_SPACE, _LETTER, _ALONE = 0, 1, 2
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")


class Tokens(NamedTuple):
    """Text `i` is the pieces at `ids[edges[i]:edges[i + 1]]`. A piece keeps the space after it."""

    pieces: list[str]
    ids: Ints
    edges: Ints

    def spell(self, start: int, end: int) -> list[str]:
        return [self.pieces[piece] for piece in self.ids[start:end].tolist()]

    def offsets(self) -> Ints:
        """Where each token starts when all are joined, and where the last ends."""
        return edges_of(np.array([len(piece) for piece in self.pieces], np.int64).take(self.ids))

    def of_text(self, row: int) -> list[str]:
        return self.spell(self.edges[row], self.edges[row + 1])


def is_word(token: str) -> bool:
    return token[:1].isalnum() or (token > "\x7f" and unicodedata.category(token[0])[0] == "M")


@cache
def _kind(character: str) -> int:
    if character.isspace():
        return _SPACE
    return (
        _LETTER
        if is_word(character) and not unicodedata.name(character, "").startswith(_UNSPACED)
        else _ALONE
    )


_ASCII_KINDS = bytes(_kind(chr(byte)) for byte in range(128)).ljust(256, b"\0")


def split_words(texts: Sequence[str]) -> Tokens:
    encoded = [text.replace("’", "'").encode(errors="replace") for text in texts]
    data = b" ".join([*encoded, b""])
    starts = _token_starts(data)
    # Arrow reads the tokens in place, as the stretches from each start to the next.
    offsets = np.append(starts, len(data))
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(data)]
    tokens = pa.Array.from_buffers(pa.large_string(), len(starts), buffers).dictionary_encode()
    edges = np.searchsorted(starts, edges_of([len(text) + 1 for text in encoded]))
    return Tokens(tokens.dictionary.to_pylist(), integers(tokens.indices), edges)


def split_characters(texts: Sequence[str]) -> Tokens:
    """Every run of spaces and line ends counts as one space."""
    spaced = [" ".join(text.split()) for text in texts]
    points, ids = factorize(_code_points("".join(spaced)))
    return Tokens([chr(point) for point in points.tolist()], ids, edges_of([len(text) for text in spaced]))


def _code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", errors="replace"), np.uint32)


def _token_starts(data: bytes) -> Ints:
    raw = np.frombuffer(data, np.uint8)
    kinds = np.frombuffer(bytearray(data).translate(_ASCII_KINDS), np.uint8)
    if not data.isascii():
        places = np.flatnonzero(raw >= 0x80)
        kinds[places] = _wide_kinds(raw[places])
    letter = kinds == _LETTER
    letter[1:-1] |= (raw[1:-1] == ord("'")) & letter[:-2] & letter[2:]
    opens = kinds != _SPACE
    opens[1:] &= ~(letter[1:] & letter[:-1])
    return np.flatnonzero(opens)


def _wide_kinds(raw: Ints) -> Ints:
    """The kind of each byte of the characters beyond ASCII."""
    points, ids = factorize(_code_points(raw.tobytes().decode()))
    first = raw >= 0xC0
    distinct = np.array([_kind(chr(point)) for point in points.tolist()], np.uint8)
    kinds: Ints = distinct[ids][np.cumsum(first) - 1]
    # Only the first byte of a lone character may open a token.
    kinds[~first & (kinds == _ALONE)] = _SPACE
    return kinds
