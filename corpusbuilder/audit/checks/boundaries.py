"""Doubts about where the work begins and ends, and those that the rules themselves voiced."""

import re
from collections.abc import Iterator

from corpusbuilder.audit import mends
from corpusbuilder.audit.checks.prose import is_running, length
from corpusbuilder.audit.records import Mend
from corpusbuilder.audit.subject import Span, Subject, Suspicion

_OPEN_START = re.compile(r"\A[a-zà-ÿ]")
_OPEN_END = re.compile(r"(?:\s[a-zà-ÿ]++|[a-z]\s\w++),?\Z")
_LONGEST_CAPTION = 120
_BOUNDARY_FLAGS = {"header-boundary": "header ends", "footer-boundary": "footer begins"}
_DOUBTS = {
    "possible-notice": "This may be the distributor's notice.",
    "unclosed-tag": "A tag opens here and is never closed.",
    "oversized-element": "The markup calls this apparatus, but it is too long for that.",
}


def broken_off(subject: Subject) -> Iterator[Suspicion]:
    first, last = (subject.paragraph_at(position) for position in (subject.body[0], subject.body[1] - 1))
    for key, verb, span, sign in (("start", "begins", first, _OPEN_START), ("end", "ends", last, _OPEN_END)):
        paragraph, phrase = subject.kept[slice(*span)], getattr(subject.settings, key)
        if sign.search(paragraph) and (phrase or len(paragraph) > _LONGEST_CAPTION) and is_running(paragraph):
            mend = Mend("remove", key, phrase) if phrase else None
            yield Suspicion("broken-off", f"The work {verb} in mid-sentence.", span, len(paragraph), mend)


def unknown_boundary(subject: Subject) -> Iterator[Suspicion]:
    for name, where in _BOUNDARY_FLAGS.items():
        is_settled = subject.settings.start if name == "header-boundary" else subject.settings.end
        flag = next((flag for flag in subject.cleaned.flags if flag.name == name), None)
        if flag and not is_settled:
            yield Suspicion("unknown-boundary", f"No known marker says where the {where}.", flag[:2], 0, None)


def unsure_rule(subject: Subject) -> Iterator[Suspicion]:
    """Every flag that no other check answers for, so that none goes unseen."""
    doubts: dict[str, list[Span]] = {}
    for flag in subject.cleaned.flags:
        if flag.name not in (*_BOUNDARY_FLAGS, "unclear-preface"):
            doubts.setdefault(flag.name, []).append(flag[:2])
    for name, spans in doubts.items():
        doubt = _DOUBTS.get(name, f"A rule flagged this as `{name}`.")
        mend = mends.cutting_passages(subject, spans) if name.startswith("possible-") else None
        yield Suspicion("unsure-rule", f"{doubt} It was kept.", spans[0], length(spans), mend)
