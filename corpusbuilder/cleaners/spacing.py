"""Runs of white space, found and rewritten as arrays. A Python loop over lines is ten times slower."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.unsignedinteger]
Numbers = NDArray[np.intp]
Mask = NDArray[np.bool_]

SPACE, NEWLINE = ord(" "), ord("\n")


def _codec(width: int) -> str:
    return f"utf-{8 * width}-le"


def to_codes(text: str) -> Codes:
    """One number per character, in the narrower type where every character fits it."""
    data = text.encode(_codec(2))
    if len(data) == 2 * len(text):
        return np.frombuffer(data, "<u2")
    return np.frombuffer(text.encode(_codec(4)), "<u4")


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
        lasts = np.append(np.flatnonzero(places[1:] - places[:-1] > 1), len(places) - 1)
        firsts = np.append(0, lasts[:-1] + 1)
        return cls(codes, places, firsts, places[firsts], places[lasts] + 1)

    def newlines(self) -> Numbers:
        """How many line ends each gap holds."""
        counts: Numbers = np.add.reduceat(self.codes[self.places] == NEWLINE, self.firsts, dtype=np.intp)
        return counts

    def rewrite(self, widths: Numbers, is_break: Mask) -> str:
        """Shrink each gap to its width, in line ends where `is_break` and else in spaces."""
        codes = self.codes.copy()
        keep = np.ones(len(codes), np.bool_)
        keep[self.places] = False
        for offset in range(widths.max()):
            (wide,) = np.nonzero(widths > offset)
            at = self.starts[wide] + offset
            keep[at] = True
            codes[at] = np.where(is_break[wide], NEWLINE, SPACE)
        return str(codes[keep].data, _codec(codes.itemsize))

    def moved(self, offsets: Numbers, widths: Numbers) -> Numbers:
        """Where offsets land after `rewrite`. One inside a gap lands at the gap's end."""
        gap = np.searchsorted(self.starts, offsets, side="right") - 1
        removed = np.cumsum(self.ends - self.starts - widths)
        landed: Numbers = np.maximum(offsets, self.ends[gap]) - removed[gap]
        return landed
