"""Fingerprints of a text by winnowing (Schleimer, Wilkerson and Aiken, 2003).

Only letters and digits count, so wrapping, punctuation, case and Latin accents change nothing. Every
run of WINDOW letters gives a fingerprint, chosen by its content, so two copies of a passage agree.
"""

import string
from collections.abc import Collection

import numpy as np
import xxhash
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from corpusbuilder.cleaners.spacing import translated
from corpusbuilder.naming import fold

WINDOW = 128
SHINGLE = 40
FEWEST = 3

_BLOCK = 1 << 16
_ODD_32 = np.uint32(0x9E3779B1), np.uint32(0x85EBCA6B)
_ODD_64 = np.uint64(0x9E3779B97F4A7C15)

# Working on UTF-8 bytes is what makes this fast. Dropping lead bytes, and every byte that ends a
# punctuation mark, blurs other scripts a little, but alike in every copy.
_ACCENTED = "àáâãäåçèéêëìíîïñòóôõöùúûü"
_PUNCTUATION = "‘’“”‐–—―…\u00a0«»、。，「」"
_IGNORED = bytes(
    {byte for byte in range(0x80) if not chr(byte).isalnum()} | {*range(0xC0, 0x100), *_PUNCTUATION.encode()}
)
_FOLDED = bytes.maketrans(
    string.ascii_uppercase.encode() + _ACCENTED.encode()[1::2] + _IGNORED,
    (string.ascii_lowercase + fold(_ACCENTED)).encode() + bytes(len(_IGNORED)),
)


def fingerprints(utf8: bytes) -> NDArray[np.uint64]:
    letters = translated(utf8, _FOLDED)
    anchors = _anchors(letters)
    if len(anchors) < FEWEST:
        # So short a work can only repeat another as a whole.
        whole = letters or utf8
        return np.array([xxhash.xxh3_64_intdigest(whole, seed) for seed in range(FEWEST)], np.uint64)
    hashes = np.zeros(len(anchors), np.uint64)
    for column in sliding_window_view(np.frombuffer(letters, np.uint8), SHINGLE)[anchors].view("<u8").T:
        hashes = (hashes ^ column) * _ODD_64
        hashes ^= hashes >> np.uint64(29)
    return hashes


def shingle_spans(text: str, numbers: Collection[int]) -> dict[int, tuple[int, int]]:
    """Where in `text` the fingerprints with these numbers start and end, for those that exist."""
    utf8 = text.encode()
    anchors = _anchors(translated(utf8, _FOLDED))
    wanted = [number for number in numbers if 0 <= number < len(anchors) >= FEWEST]
    letter_bytes = np.flatnonzero(np.frombuffer(utf8.translate(_FOLDED), np.uint8) != 0)
    in_bytes = letter_bytes[np.column_stack([anchors[wanted], anchors[wanted] + SHINGLE - 1])]
    continuations = np.flatnonzero(np.frombuffer(utf8, np.int8) < -64)
    in_characters = in_bytes - np.searchsorted(continuations, in_bytes, side="right")
    return {
        number: (first, last + 1)
        for number, (first, last) in zip(wanted, in_characters.tolist(), strict=True)
    }


def _anchors(letters: bytes) -> NDArray[np.int64]:
    """The positions whose next eight letters hash lowest in some window."""
    windows = len(letters) - SHINGLE - WINDOW + 2
    if windows < 1:
        return np.empty(0, np.int64)
    four_letters = np.ndarray((len(letters) - 3,), "<u4", letters, strides=(1,))
    place_in_window = np.arange(min(_BLOCK, windows) + WINDOW, dtype=np.uint32) % WINDOW
    found = []
    # Blocks keep the arrays in the processor's cache.
    for first in range(0, windows, _BLOCK):
        block = four_letters[first : min(first + _BLOCK, windows) + WINDOW + 3].copy()
        keys = (block[:-4] * _ODD_32[0] + block[4:]) * _ODD_32[1]
        # The low bits carry the position, so that the minimum says where it came from.
        keys &= ~np.uint32(WINDOW - 1)
        keys |= place_in_window[: len(keys)]
        for doubling in range(WINDOW.bit_length() - 1):
            keys = np.minimum(keys[: -(1 << doubling)], keys[1 << doubling :])
        changes = np.append(0, np.flatnonzero(keys[1:] != keys[:-1]) + 1)
        found.append(first + changes + (keys[changes] - changes) % WINDOW)
    anchors: NDArray[np.int64] = np.concatenate(found)
    return anchors[np.flatnonzero(np.diff(anchors, prepend=-1))]
