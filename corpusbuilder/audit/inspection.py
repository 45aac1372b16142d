"""Auditing one work."""

from collections import Counter

from corpusbuilder.audit.changes import changes_between
from corpusbuilder.audit.checks import CHECKS
from corpusbuilder.audit.excerpts import Excerpts, longest_of_each
from corpusbuilder.audit.records import Concern, Details, Mark, ShownCut, Summary, Tally
from corpusbuilder.audit.subject import Subject
from corpusbuilder.cleaners.records import Cleaned, Cut

MOST_OF_A_KIND = 1000
_THINNEST_MARK = 3
_TICK_SPACING = 10


def audit_work(
    subject: Subject, previous: str | None = None, *, full: bool = False
) -> tuple[Summary, Details]:
    """`previous` is an earlier cleaning's text. With `full`, no cut is folded or left out."""
    cleaned = subject.cleaned
    changes = [] if previous is None else changes_between(previous, cleaned.text)
    newly = Counter[str]()
    for change in changes:
        newly[change.now] += change.excerpt.size
    summary = Summary(
        characters=len(cleaned.extracted),
        rules=_tallies(cleaned.cuts),
        marks=_marks(cleaned),
        concerns=find_concerns(subject),
        newly_cut=newly["cut"],
        newly_kept=newly["kept"],
    )
    cuts = cleaned.cuts
    if not full:
        cuts = longest_of_each(cuts, MOST_OF_A_KIND, lambda cut: cut.rule, lambda cut: cut.end - cut.start)
        changes = longest_of_each(changes, MOST_OF_A_KIND, lambda c: c.now, lambda c: c.excerpt.size)
    excerpts = Excerpts(cleaned.extracted, fold=not full)
    return summary, Details(cuts=[ShownCut(cut.rule, excerpts.at(*cut[:2])) for cut in cuts], changes=changes)


def find_concerns(subject: Subject) -> list[Concern]:
    """The riskiest first."""
    excerpts = Excerpts(subject.cleaned.extracted)
    concerns = [
        Concern(found.name, found.message, found.size, excerpts.at(*found.span), found.mend)
        for check in CHECKS
        for found in check(subject)
    ]
    return sorted(concerns, key=lambda concern: -concern.risk)


def _tallies(cuts: list[Cut]) -> dict[str, Tally]:
    counts, sizes = Counter(cut.rule for cut in cuts), Counter[str]()
    for start, end, rule in cuts:
        sizes[rule] += end - start
    return {rule: Tally(counts[rule], size) for rule, size in sizes.most_common()}


def _marks(cleaned: Cleaned) -> list[Mark]:
    size = len(cleaned.extracted)
    blocks, ticks = [], {}
    for start, end, rule in cleaned.cuts:
        place, width = 1000 * start // size, round(1000 * (end - start) / size)
        if width >= _THINNEST_MARK:
            blocks.append(Mark(rule, place, width))
        elif place // _TICK_SPACING not in ticks:
            ticks[place // _TICK_SPACING] = Mark(rule, place, 0)
    return [*ticks.values(), *blocks]
