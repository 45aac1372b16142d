"""Putting cuts in order, and applying them."""

import re
from collections.abc import Iterable

from corpusbuilder.cleaners.records import Cut

_VISIBLE = re.compile(r"\S")


def disjoint(text: str, cuts: Iterable[Cut]) -> list[Cut]:
    """Sort the cuts. Overlaps go to the one that starts first, and a rule's neighbouring cuts become one."""
    merged: list[Cut] = []
    done = 0
    for start, end, rule in sorted(cuts, key=lambda cut: (cut.start, -cut.end)):
        if end <= max(start, done):
            continue
        if (
            merged
            and merged[-1].rule == rule
            and start - done < 200
            and "\n\n" in text[done:start]
            and (text[done:start].isspace())
        ):
            merged[-1] = Cut(merged[-1].start, end, rule)
        else:
            merged.append(Cut(max(start, done), end, rule))
        done = end
    return merged


def apply(text: str, cuts: list[Cut]) -> str:
    """The text less the cuts. The two sides of a cut are joined by the wider of the gaps beside it."""
    kept: list[str] = []
    position, gap = 0, ""
    for start, end, _ in (*cuts, Cut(len(text), len(text), "")):
        if visible := _VISIBLE.search(text, position, start):
            first, last = visible.start(), start
            while text[last - 1].isspace():
                last -= 1
            if kept:
                kept.append(_joint(kept[-1], _wider(gap, text[position:first]), text[first]))
            kept.append(text[first:last])
            gap = text[last:start]
        else:
            gap = _wider(gap, text[position:start])
        if end - start > 2000 and text.find("\n\n", start, end) >= 0:
            gap = _wider(gap, "\n\n")
        position = end
    return "".join(kept)


def _wider(first: str, second: str) -> str:
    return first if (first.count("\n"), len(first)) > (second.count("\n"), len(second)) else second


def _joint(before: str, gap: str, following: str) -> str:
    if gap.count("\n") > 1 and following.islower() and (before[-1].islower() or before[-1] == ","):
        return "\n" if "\n" in before[-100:] else " "  # A picture or a page break fell in mid-sentence.
    if gap == " " and following in ".,;:!?)":
        return ""
    return gap
