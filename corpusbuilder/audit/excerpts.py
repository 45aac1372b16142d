"""Stretches of a text, with their context and line numbers."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from heapq import nlargest
from typing import TypeVar

from corpusbuilder.audit.records import Excerpt

T = TypeVar("T")

_LINE = 75
_CONTEXT = 130
_OPENING, _OPENING_LINES = 420, 9
_CLOSING, _CLOSING_LINES = 200, 4
_LONGEST_MIDDLE = 8000


class Excerpts:
    """Takes excerpts of one text. Taken in order, their line numbers cost one pass between them."""

    def __init__(self, text: str, *, fold: bool = True) -> None:
        self._text = text
        self._fold = fold
        self._position = 0
        self._line = 1

    def at(self, start: int, end: int) -> Excerpt:
        text = self._text
        whole = text[start:end]
        first = start + len(whole) - len(whole.lstrip("\n"))
        body = whole.strip("\n")
        last = first + len(body)
        first_line, last_line = self._line_at(first), self._line_at(last)
        before, after = _last(text, 0, first, _CONTEXT, 2), _first(text, last, len(text), _CONTEXT, 2)
        place = start, end, first_line, last_line
        if self._fold and (len(body) > 2 * _OPENING or last_line - first_line > 2 * _OPENING_LINES):
            opening = _first(text, first, last, _OPENING, _OPENING_LINES)
            closing = _last(text, first + len(opening), last, _CLOSING, _CLOSING_LINES)
            middle = body[len(opening) : len(body) - len(closing)]
            kept_middle = middle if len(middle) <= _LONGEST_MIDDLE else ""
            return Excerpt(*place, before, opening, after, len(middle), kept_middle, closing)
        return Excerpt(*place, before, body, after)

    def _line_at(self, position: int) -> int:
        if position < self._position:
            self._position, self._line = 0, 1
        self._line += self._text.count("\n", self._position, position)
        self._position = position
        return self._line


def _first(text: str, start: int, end: int, characters: int, lines: int) -> str:
    """The opening of a stretch, up to the end of a line or a word. Blank lines do not count."""
    piece = text[start : min(end, start + characters)]
    if start + characters < end:
        piece = piece.rpartition("\n" if "\n" in piece[-_LINE:] else " ")[0] or piece
    return "\n".join(_filled(piece.split("\n"), lines)).rstrip()


def _last(text: str, start: int, end: int, characters: int, lines: int) -> str:
    piece = text[max(start, end - characters) : end]
    if end - characters > start:
        piece = piece.partition("\n" if "\n" in piece[:_LINE] else " ")[2] or piece
    return "\n".join(_filled(piece.split("\n")[::-1], lines)[::-1]).lstrip("\n")


def _filled(lines: list[str], wanted: int) -> list[str]:
    """The first lines, until `wanted` of them hold text."""
    for number, line in enumerate(lines, 1):
        wanted -= bool(line)
        if not wanted:
            return lines[:number]
    return lines


def longest_of_each(
    items: Sequence[T], most: int, kind: Callable[[T], str], size: Callable[[T], int]
) -> list[T]:
    """The items in their order, less the shortest of any kind that has more than `most`."""
    places = defaultdict(list)
    for place, item in enumerate(items):
        places[kind(item)].append(place)
    chosen = (p for same in places.values() for p in nlargest(most, same, key=lambda p: size(items[p])))
    return [items[place] for place in sorted(chosen)]
