"""What one cleaning of a work kept and another did not. Wrapping and punctuation are no change."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from corpusbuilder.audit.excerpts import Excerpts
from corpusbuilder.audit.records import Change

_SENTENCE = re.compile(r"[^.!?;。！？]+")
_WORD = re.compile(r"[\u2e80-\u9fff]|[^\W_\u2e80-\u9fff]+")
# difflib takes quadratic time, so longer stretches are reported whole.
_MOST_WORDS_COMPARED = 300
# Unrelated passages share a word or two by chance.
_FEWEST_WORDS_SHARED = 3

Span = tuple[int, int]


class _Anchor(NamedTuple):
    old: Span
    new: Span


def changes_between(old: str, new: str) -> list[Change]:
    old_excerpts, new_excerpts = Excerpts(old), Excerpts(new)
    changes = []
    old_done = new_done = 0
    for anchor in [*_anchors(old, new), _Anchor((len(old), len(old)), (len(new), len(new)))]:
        if old[old_done : anchor.old[0]] != new[new_done : anchor.new[0]]:
            old_words = list(_WORD.finditer(old, old_done, anchor.old[0]))
            new_words = list(_WORD.finditer(new, new_done, anchor.new[0]))
            for gone, come in _differences([w[0] for w in old_words], [w[0] for w in new_words]):
                if words := old_words[gone]:
                    changes.append(Change("cut", old_excerpts.at(words[0].start(), words[-1].end())))
                if words := new_words[come]:
                    changes.append(Change("kept", new_excerpts.at(words[0].start(), words[-1].end())))
        old_done, new_done = anchor.old[1], anchor.new[1]
    return changes


def _unique_sentences(text: str) -> dict[str, Span]:
    sentences = [("".join(match[0].split()), match.span()) for match in _SENTENCE.finditer(text)]
    counts = Counter(letters for letters, _ in sentences)
    return {letters: span for letters, span in sentences if counts[letters] == 1}


def _anchors(old: str, new: str) -> list[_Anchor]:
    """The longest run of sentences that stand once in each text, in the same order: a patience diff."""
    in_new = _unique_sentences(new)
    shared = [_Anchor(span, in_new[key]) for key, span in _unique_sentences(old).items() if key in in_new]
    tops: list[_Anchor] = []
    preceding: dict[_Anchor, _Anchor | None] = {}
    for anchor in shared:
        pile = bisect_left(tops, anchor.new, key=lambda top: top.new)
        preceding[anchor] = tops[pile - 1] if pile else None
        tops[pile : pile + 1] = [anchor]
    run = tops[-1:]
    while run and (earlier := preceding[run[-1]]):
        run.append(earlier)
    return run[::-1]


def _differences(old: list[str], new: list[str]) -> Iterator[tuple[slice, slice]]:
    head = _common_length(old, new)
    tail = _common_length(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(len(old), len(new)) > _MOST_WORDS_COMPARED:
        yield slice(head, head + len(old)), slice(head, head + len(new))
        return
    *shared, last = SequenceMatcher(None, old, new).get_matching_blocks()
    old_done = new_done = head
    for block in [*(block for block in shared if block.size >= _FEWEST_WORDS_SHARED), last]:
        yield slice(old_done, head + block.a), slice(new_done, head + block.b)
        old_done, new_done = head + block.a + block.size, head + block.b + block.size


def _common_length(first: list[str], second: list[str]) -> int:
    unequal = (place for place, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(unequal, min(len(first), len(second)))
