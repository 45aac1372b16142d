"""A unified diff of the cuts. They are known, so nothing is searched for and the time is linear."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from corpusbuilder.cleaners.records import Cut

_CONTEXT = 3
# str.splitlines also ends lines where `patch` does not.
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


@dataclass
class _Edit:
    """The lines from `first` up to `last` hold `cuts`."""

    first: int
    last: int
    cuts: list[Cut]


def less_cuts(text: str, cuts: Sequence[Cut], start: int = 0, end: int | None = None) -> str:
    starts, ends = [start, *(cut.end for cut in cuts)], [*(cut.start for cut in cuts), end]
    return "".join(text[first:last] for first, last in zip(starts, ends, strict=True))


def unified_diff(name: str, text: str, cuts: Sequence[Cut]) -> Iterator[str]:
    """The lines of a diff from `text` to `text` less the cuts. Each hunk names its rules."""
    lines = _LINE.findall(text)
    offsets = [0, *accumulate(map(len, lines))]
    if cuts:
        yield from (f"--- a/{name}\n", f"+++ b/{name}\n")
    shift = 0
    for hunk in _hunks(_edits(offsets, cuts)):
        first, last = max(0, hunk[0].first - _CONTEXT), min(len(lines), hunk[-1].last + _CONTEXT)
        body, done, growth = [], first, 0
        for edit in hunk:
            remains = _LINE.findall(less_cuts(text, edit.cuts, offsets[edit.first], offsets[edit.last]))
            body += _marked(" ", lines[done : edit.first])
            body += _marked("-", lines[edit.first : edit.last]) + _marked("+", remains)
            done, growth = edit.last, growth + len(remains) - (edit.last - edit.first)
        old, new = _range(first, last - first), _range(first + shift, last - first + growth)
        rules = dict.fromkeys(cut.rule for edit in hunk for cut in edit.cuts)
        yield f"@@ -{old} +{new} @@ {', '.join(rules)}\n"
        yield from body + _marked(" ", lines[done:last])
        shift += growth


def _edits(offsets: list[int], cuts: Sequence[Cut]) -> list[_Edit]:
    edits: list[_Edit] = []
    for cut in cuts:
        first, last = bisect_right(offsets, cut.start) - 1, bisect_right(offsets, cut.end) - 1
        joins_previous = bool(edits) and first < edits[-1].last
        # Unless it takes whole lines, a cut also changes the line in which it ends.
        if joins_previous or (cut.start, cut.end) != (offsets[first], offsets[last]):
            last = min(last + 1, len(offsets) - 1)
        if joins_previous:
            edits[-1].last = last
            edits[-1].cuts.append(cut)
        else:
            edits.append(_Edit(first, last, [cut]))
    return edits


def _hunks(edits: list[_Edit]) -> list[list[_Edit]]:
    hunks: list[list[_Edit]] = []
    for edit in edits:
        if hunks and edit.first - hunks[-1][-1].last <= 2 * _CONTEXT:
            hunks[-1].append(edit)
        else:
            hunks.append([edit])
    return hunks


def _marked(sign: str, lines: list[str]) -> list[str]:
    return [sign + line + ("" if line[-1] == "\n" else "\n\\ No newline at end of file\n") for line in lines]


def _range(first: int, count: int) -> str:
    return f"{first + 1 if count else first},{count}"
