"""Front and back matter that is still there. A title page names the author, and so gives the label away."""

import re
from collections.abc import Iterator
from itertools import takewhile

from corpusbuilder.audit import mends
from corpusbuilder.audit.checks.prose import PARAGRAPH, is_running
from corpusbuilder.audit.subject import Span, Subject, Suspicion

_CONTENTS = re.compile(
    rb"^[ _]*+(?:(?:the |table of )?contents|.?ndice|inhalt|inhoud|table des mati.res|sis.llys)[\W_]{0,3}$",
    re.MULTILINE,
)
_ENTRY = re.compile(r"^ *+(?:chap\w*\W+)?(?:\d+|[ivxlc]+)\b|\d$", re.MULTILINE | re.IGNORECASE)
_INDEX = re.compile(rb"\n\n[ _]*+(?:general )?index[\W_]{0,3}\n")
_PAGE_REFERENCE = re.compile(r"\d\.?$", re.MULTILINE)
_ON_SALE = re.compile(rb"\$ ?\d\.\d\d|\b(?:8vo|1[268]mo|post-?paid|cloth(?:,| gilt| extra)[ _]*+[\d$])")
_FEWEST_ENTRIES = 5
_LONGEST_CONTENTS = 20_000
_TITLE_PAGE = 500


def leftover_apparatus(subject: Subject) -> Iterator[Suspicion]:
    # A file that nothing was cut from is the user's own, and its front matter is theirs.
    if subject.settings.keep != "text" or not subject.cleaned.cuts:
        return
    for rule, what, span in (
        ("title-page", "The author's byline", _byline(subject)),
        *(("contents", "A table of contents", _contents(subject, *edge)) for edge in subject.edges),
        ("index", "An index", _index(subject)),
        ("advertisement", "A publisher's advertisement", _advertisement(subject)),
    ):
        if span:
            mend = mends.enabling(subject, rule) or mends.cutting_passages(subject, [span])
            yield Suspicion("leftover-apparatus", f"{what} is left.", span, span[1] - span[0], mend)


def _byline(subject: Subject) -> Span | None:
    start = subject.body[0]
    byline = re.compile(rf"(?im)^[ _]*+by\s[^,]{{0,40}}?\b{re.escape(subject.surname)}\b[^\n]{{0,20}}$")
    match = byline.search(subject.kept, max(0, start - 80), start + _TITLE_PAGE) if subject.surname else None
    return match.span() if match else None


def _contents(subject: Subject, start: int, end: int) -> Span | None:
    if not (heading := _CONTENTS.search(subject.lowered, max(0, start - 80), end)):
        return None
    following = PARAGRAPH.finditer(subject.kept, heading.end(), heading.end() + _LONGEST_CONTENTS)
    entries = list(takewhile(lambda paragraph: _is_listed(paragraph[0]), following))
    # The run of entries ends with the first chapter's own heading, if that stands alone.
    if entries and "\n" not in entries[-1][0].strip():
        entries.pop()
    lines = sum(entry[0].strip().count("\n") + 1 for entry in entries)
    return (heading.start(), entries[-1].end()) if lines >= _FEWEST_ENTRIES else None


def _is_listed(paragraph: str) -> bool:
    is_numbered = 3 * len(_ENTRY.findall(paragraph)) >= max(1, paragraph.count("\n"))
    return is_numbered or not is_running(paragraph)


def _index(subject: Subject) -> Span | None:
    start, end = subject.body
    if not (heading := _INDEX.search(subject.lowered, end - (end - start) // 4, end)):
        return None
    opening = subject.kept[heading.end() : heading.end() + 2000]
    return (heading.start(), end) if len(_PAGE_REFERENCE.findall(opening)) >= 3 * _FEWEST_ENTRIES else None


def _advertisement(subject: Subject) -> Span | None:
    """Prices and formats that run on to the very end."""
    start, end = subject.edges[-1]
    offers = [offer.start() for offer in _ON_SALE.finditer(subject.lowered, start, end)]
    if len(offers) < _FEWEST_ENTRIES or end - offers[-1] > 2 * _TITLE_PAGE:
        return None
    return subject.paragraph_at(offers[0])[0], end
