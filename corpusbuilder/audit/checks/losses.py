"""Signs that cleaning took the author's text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from corpusbuilder.audit import mends
from corpusbuilder.audit.checks.prefaces import PREFACE_HEADING
from corpusbuilder.audit.checks.prose import length, running_paragraphs
from corpusbuilder.audit.records import Mend
from corpusbuilder.audit.subject import Span, Subject, Suspicion
from corpusbuilder.cleaners.records import Cut

_DISTRIBUTOR = r"""gutenberg | licen[cs] | copyright | e-?(?:book|text|mail) | electronic | donat | refund
    | warrant | liab | public\ domain | proofread | transcri | scann | www\. | http | small\ print | ascii"""


class _Habit(NamedTuple):
    """What a rule's cuts are known by, and how much running text may pass without such a sign."""

    signs: re.Pattern[str]
    tolerance: int


def _habit(signs: str, tolerance: int) -> _Habit:
    return _Habit(re.compile(f"{_DISTRIBUTOR} {signs}", re.VERBOSE | re.MULTILINE), tolerance)


_LIST = _habit(r"| \d\W{0,3}$ | ^\W{0,20}(?:chap|\d|[ivxlc]+\b) | --|—", 1500)
_HABITS = {
    "contents": _LIST,
    "index": _LIST,
    "footnote": _habit(r"| footnote | ^\ {0,12}(?:[\[({*]|\d)", 6000),
    "transcriber-note": _habit(r"| typo | spelling | punctuation | hyphen | italic | \bpage\b | \bp\.", 1500),
    "advertisement": _habit(r"| price | cloth | \d(?:vo|mo|s\.|d\.) | \$ | edition | author | \bbook", 2500),
    **dict.fromkeys(mends.OVERRIDES, _habit("", 200)),
}
_USUAL_HABIT = _habit("", 1500)
_FIRST_CHAPTER = re.compile(r"^\W{0,40}chap\w{0,5}\W{1,3}(?:i|1|one)\b", re.MULTILINE | re.IGNORECASE)
_SHORT_PREFACE = 10_000
_LARGEST_PREFACE = 0.2
_MOST_STRAY_WORDS = 30
_MANY_NOTES = 10

_BOILERPLATE = ("header", "footer", "credits", "notice", "furniture")
_USUAL_SHARE = 0.3
_LONGEST_LICENCE = 20_000
_HTML_PARAGRAPH = re.compile(rb"<p\b[^<>]*+>([^<]*+)", re.IGNORECASE)


def prose_cut(subject: Subject) -> Iterator[Suspicion]:
    losses: dict[str, list[tuple[Cut, list[Span]]]] = defaultdict(list)
    habits = dict(_HABITS)
    # A long footnote is usual only in a book that has many.
    if sum(cut.rule == "footnote" for cut in subject.cleaned.cuts) < _MANY_NOTES:
        habits["footnote"] = habits["footnote"]._replace(tolerance=_USUAL_HABIT.tolerance)
    for cut in subject.cleaned.cuts:
        if prose := _unexplained_prose(subject, cut, habits.get(cut.rule, _USUAL_HABIT)):
            losses[cut.rule].append((cut, prose))
    for rule, found in losses.items():
        cut, prose = max(found, key=lambda loss: length(loss[1]))
        span, size = (prose[0][0], prose[-1][1]), sum(length(spans) for _, spans in found)
        message = f"`{rule}` removed {size:,} characters that read like running text."
        yield Suspicion("prose-cut", message, span, size, mends.restoring(subject, cut, span))
    if "cut" not in losses:
        yield from _words_cut_from_sentences(subject)


def _unexplained_prose(subject: Subject, cut: Cut, habit: _Habit) -> list[Span]:
    text = subject.cleaned.extracted
    if cut.end - cut.start < habit.tolerance or _is_a_preface(subject, cut):
        return []
    # Lower case would move the offsets of a few letters, were they not replaced first.
    lowered = text[cut.start : cut.end].encode("ascii", "replace").lower().decode()
    signs = [cut.start + sign.start() for sign in habit.signs.finditer(lowered)]
    # Text between two signs is more of the same unless it is long, whichever rule cut it.
    tolerance = max(habit.tolerance, _USUAL_HABIT.tolerance) if signs else habit.tolerance
    prose = []
    for start, end in zip([cut.start, *signs], [*signs, cut.end], strict=True):
        if end - start >= tolerance:
            whole = [
                (first, last)
                for first, last in running_paragraphs(text, (start, end))
                if (start == cut.start or first > start) and (end == cut.end or "\n" in text[last:end])
            ]
            prose += whole if length(whole) >= tolerance else []
    return prose


def _is_a_preface(subject: Subject, cut: Cut) -> bool:
    """A preface is prose by nature. It is enough that the cut stops short of the book."""
    text = subject.cleaned.extracted
    if cut.rule != "preface" and not (
        cut.rule in mends.OVERRIDES and PREFACE_HEADING.search(text, cut.start, min(cut.end, cut.start + 400))
    ):
        return False
    book = subject.body[1] - min(cut.start, subject.body[0])
    is_small = cut.end - cut.start < max(_SHORT_PREFACE, _LARGEST_PREFACE * book)
    return is_small and not _FIRST_CHAPTER.search(text, cut.start, cut.end)


def _words_cut_from_sentences(subject: Subject) -> Iterator[Suspicion]:
    """A pattern that matches too much may take a little at a time."""
    text = subject.cleaned.extracted
    strays = [
        (cut, words)
        for cut in subject.cleaned.cuts
        if cut.rule == "cut" and cut.end - cut.start < _HABITS["cut"].tolerance
        if (piece := text[cut.start : cut.end].strip())[:1] not in "[{<&"
        if not _USUAL_HABIT.signs.search(piece.lower()) and (words := sum(map(str.islower, piece.split())))
    ]
    if (total := sum(words for _, words in strays)) > _MOST_STRAY_WORDS:
        cut = max(strays, key=lambda stray: stray[1])[0]
        message = f"`cut` removed {total:,} ordinary words, in {len(strays):,} places."
        yield Suspicion("prose-cut", message, cut[:2], 5 * total, mends.restoring(subject, cut, cut[:2]))


def narrow_selection(subject: Subject) -> Iterator[Suspicion]:
    """What `select` leaves out is never extracted, so no cut shows it."""
    if select := subject.settings.select:
        in_paragraphs = sum(map(len, _HTML_PARAGRAPH.findall(subject.source)))
        lost = in_paragraphs - len(subject.cleaned.extracted.encode())
        if lost > max(_USUAL_SHARE * in_paragraphs, _LONGEST_LICENCE):
            message = f"`select` leaves out about {lost / in_paragraphs:.0%} of the page's paragraphs."
            yield Suspicion("unusual-share", message, subject.body, lost, Mend("remove", "select", select))


def unusual_share(subject: Subject) -> Iterator[Suspicion]:
    """A licence is as long in a pamphlet as in a novel, so the share leaves boilerplate aside."""
    cuts = [cut for cut in subject.cleaned.cuts if cut.rule not in _BOILERPLATE]
    removed = length([cut[:2] for cut in cuts])
    share = removed / (removed + len(subject.cleaned.text))
    if share > _USUAL_SHARE and removed > 2000:
        rule = max(
            {cut.rule for cut in cuts}, key=lambda r: (length([c[:2] for c in cuts if c.rule == r]), r)
        )
        cut = max((cut for cut in cuts if cut.rule == rule), key=lambda cut: cut.end - cut.start)
        message = f"Boilerplate aside, {share:.0%} of the book was removed, most of it by `{rule}`."
        yield Suspicion("unusual-share", message, cut[:2], removed, mends.restoring(subject, cut, cut[:2]))
