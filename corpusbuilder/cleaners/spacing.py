"""Runs of white space, found and rewritten as arrays. A Python loop over lines is several times slower."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.unsignedinteger]
Numbers = NDArray[np.intp]
Mask = NDArray[np.bool_]

SPACE, NEWLINE = ord(" "), ord("\n")
_DELETED = 0
_CODECS = {1: "latin-1", 2: "utf-16-le", 4: "utf-32-le"}

OTHER_LINE_ENDS = "\x0b\x0c\x85\u2028\u2029"
INVISIBLE = "\x7f-\x9f\xad\u200b\u2060\ufeff"

# Once glibc has freed a block this large, it reuses smaller ones instead of returning each to the system.
# That spares a page fault for every 4 kB of every array, a fifth of the time that cleaning takes.
np.empty(16_000_000, np.uint8)


def to_codes(text: str) -> Codes:
    """One number per character, in the narrowest type that holds them all."""
    with suppress(UnicodeEncodeError):
        return np.frombuffer(text.encode(_CODECS[1]), np.uint8)
    data = text.encode(_CODECS[2], "replace")
    if len(data) == 2 * len(text):
        return np.frombuffer(data, "<u2")
    return np.frombuffer(text.encode(_CODECS[4], "replace"), "<u4")


def translated(data: bytes, table: bytes) -> bytes:
    """Without the bytes that `table` makes zero. `bytes.translate` is slower when it deletes them itself."""
    codes = np.frombuffer(bytearray(data).translate(table), np.uint8)
    return codes.compress(codes != 0).tobytes()


def beyond_ascii(text: str, codes: Codes) -> Numbers:
    """The offsets of the characters above ASCII's printable ones. Most books have few."""
    return np.empty(0, np.intp) if text.isascii() and "\x7f" not in text else np.flatnonzero(codes > ord("~"))


def has_invisible(codes: Codes) -> bool:
    """Whether any of these characters above ASCII shows nothing, or ends a line."""
    return bool(np.any((codes < 0xA0) | is_one_of(codes, "\xad\u200b\u2028\u2029\u2060\ufeff")))


def is_one_of(codes: Codes, characters: str) -> Mask:
    found = np.zeros(len(codes), np.bool_)
    for character in characters:
        found |= codes == ord(character)
    return found


def without_invisible(text: str, line_end: str = "\n") -> str:
    return re.sub(f"[{INVISIBLE}]", "", re.sub(f"[{OTHER_LINE_ENDS}]", line_end, text))


@dataclass(frozen=True)
class Gaps:
    """Every run of white space in a text, single spaces aside."""

    codes: Codes
    places: Numbers  # of each character in a gap
    firsts: Numbers  # where each gap begins in `places`
    starts: Numbers
    ends: Numbers

    @classmethod
    def of(cls, codes: Codes) -> "Gaps":
        """Control characters count as white space. The text must hold one, and so has a gap."""
        blank = codes <= SPACE
        in_gap = codes < SPACE
        pairs = blank[1:] & blank[:-1]
        in_gap[1:] |= pairs
        in_gap[:-1] |= pairs
        places = np.flatnonzero(in_gap)
        edges = np.flatnonzero(places[1:] - places[:-1] > 1) + 1
        firsts = np.concatenate(([0], edges))
        return cls(codes, places, firsts, places[firsts], places[np.concatenate((edges, [0])) - 1] + 1)

    def newlines(self) -> Numbers:
        """How many line ends each gap holds."""
        so_far = np.concatenate(([0], np.cumsum(self.codes[self.places] == NEWLINE)))
        return np.diff(so_far[self.firsts], append=so_far[-1])

    def rewrite(self, widths: Numbers, is_break: Mask) -> str:
        """Shrink each gap to its width, in line ends where `is_break` and else in spaces."""
        codes = self.codes.copy()
        codes[self.places] = _DELETED
        codes[self.starts] = np.where(widths > 0, np.where(is_break, NEWLINE, SPACE), _DELETED)
        wide = np.flatnonzero(widths > 1)
        for offset in range(1, widths.max()):
            wide = wide[widths[wide] > offset]
            codes[self.starts[wide] + offset] = NEWLINE
        return str(codes[codes != _DELETED].data, _CODECS[codes.itemsize])

    def moved(self, offsets: Numbers, widths: Numbers) -> Numbers:
        """Where offsets land after `rewrite`. One inside a gap lands at the gap's end."""
        gap = np.searchsorted(self.starts, offsets, side="right") - 1
        removed = np.cumsum(self.ends - self.starts - widths)
        landed: Numbers = np.maximum(offsets, self.ends[gap]) - removed[gap]
        return landed
