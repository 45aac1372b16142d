"""A kept preface that may not be the author's."""

import re
from collections.abc import Iterator

from corpusbuilder.audit import mends
from corpusbuilder.audit.checks.prose import is_running
from corpusbuilder.audit.subject import Span, Subject, Suspicion

PREFACE_HEADING = re.compile(
    r"""^[^\w\n]{0,60}_?(?:[\w'’]{1,14}\ ){0,2}
        (?:pr[eé]fa[cz]|prefat|introduc|foreword|biographical|memoir\b|vorwort|einleitung) [^\n]{0,50}$""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_HEADING = re.compile(r"\n\n\n\n|\n\n[^\w\n]{0,60}(?:CHAPTER|Chapter|BOOK|PART|ACT|CONTENTS|I\.?\n)")
_CAPITAL = re.compile(r"(?<![^\W_])[A-ZÀ-Þ]")
_FRONT = 30_000
_LONGEST = 60_000
_FEWEST_MENTIONS = 4


def unclear_preface(subject: Subject) -> Iterator[Suspicion]:
    if subject.settings.keep != "text":
        return
    doubted = [flag[:2] for flag in subject.cleaned.flags if flag.name == "unclear-preface"]
    doubted = [span for span in doubted if not _is_signed_by_the_author(subject, span)]
    message = "A rule could not tell who wrote this preface."
    if not doubted and subject.surname and (found := _preface_about_the_author(subject)):
        doubted, message = [found], "This preface keeps naming the author, as another writer would."
    if doubted:
        mend = mends.enabling(subject, "preface") or mends.cutting_passages(subject, doubted)
        yield Suspicion("unclear-preface", message, doubted[0], doubted[0][1] - doubted[0][0], mend)


def _is_signed_by_the_author(subject: Subject, preface: Span) -> bool:
    """Whether a short line near its end has the author's first and last initials."""
    initials = _CAPITAL.findall(subject.author)
    lines = subject.kept[max(preface[0], preface[1] - 200) : preface[1]].split("\n")[1:]
    names = (line.partition(",")[0].strip() for line in lines)
    signatures = (_CAPITAL.findall(name) for name in names if len(name) < 40 and not is_running(name))
    return any(signed and signed[:1] + signed[-1:] == initials[:1] + initials[-1:] for signed in signatures)


def _preface_about_the_author(subject: Subject) -> Span | None:
    kept, (start, end) = subject.kept, subject.body
    for heading in PREFACE_HEADING.finditer(kept, kept.rfind("\n", 0, start) + 1, start + _FRONT):
        first = heading.end() + 200
        following = _HEADING.search(kept, first, min(first + _LONGEST, (start + end) // 2))
        if following and not is_running(heading[0]):
            span = heading.start(), following.start()
            return span if kept.count(subject.surname, *span) >= _FEWEST_MENTIONS else None
    return None
