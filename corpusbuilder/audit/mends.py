"""The settings that would mend a fault. A list keeps what the work has already."""

import re
from collections.abc import Iterable

from corpusbuilder.audit.records import Mend
from corpusbuilder.audit.subject import Span, Subject, trimmed
from corpusbuilder.cleaners.records import Cut

OVERRIDES = ("cut", "start", "end")

_MOST_PATTERNS = 12
_QUOTED = 28
_SPECIAL = re.compile(r"[\\.^$*+?{}\[\]|()]")


def enabling(subject: Subject, *rules: str) -> Mend | None:
    """Switch on again those of `rules` that are off."""
    off = tuple(rule for rule in subject.settings.disable if rule in rules)
    return Mend("remove", "disable", off) if off else None


def cutting(subject: Subject, patterns: Iterable[str]) -> Mend | None:
    new = tuple(dict.fromkeys(patterns))
    return Mend("set", "cut", subject.settings.cut + new) if len(new) <= _MOST_PATTERNS else None


def cutting_passages(subject: Subject, passages: Iterable[Span]) -> Mend | None:
    text = subject.cleaned.extracted
    return cutting(subject, (_passage_pattern(text, trimmed(text, span)) for span in passages))


def _passage_pattern(text: str, span: Span) -> str:
    """The passage's two ends and the exact distance between them, so that it can take nothing else."""
    passage = text[span[0] : span[1]]
    if len(passage) <= 3 * _QUOTED:
        starts_line, ends_line = text[span[0] - 1 : span[0]] in "\n", text[span[1] : span[1] + 1] in "\n"
        return "^" * starts_line + _literal(passage) + "$" * ends_line
    opening, closing = passage[:_QUOTED].rsplit(None, 1)[0], passage[-_QUOTED:].split(None, 1)[-1]
    return f"(?s){_literal(opening)}.{{{len(passage) - len(opening) - len(closing)}}}{_literal(closing)}"


def _literal(text: str) -> str:
    # re.escape would also escape every space, which makes a line hard to read.
    return re.sub(r"\s*\n\s*", r"\\s+", _SPECIAL.sub(r"\\\g<0>", text)).replace("'", ".")


def restoring(subject: Subject, cut: Cut, prose: Span) -> Mend:
    """Bring back `prose`, which `cut` took."""
    settings, text = subject.settings, subject.cleaned.extracted
    if cut.rule == "cut":
        return Mend("remove", "cut", tuple(p for p in settings.cut if _overlaps(p, text, prose)))
    if cut.rule in OVERRIDES:
        return Mend("remove", cut.rule, getattr(settings, cut.rule))
    # Switching off these two would let the licence in.
    if cut.rule == "header" and prose[1] <= subject.body[0]:
        return Mend("set", "start", " ".join(text[prose[0] : prose[0] + 70].split()[:-1] or [text[prose[0]]]))
    if cut.rule == "footer" and prose[0] >= subject.body[1]:
        return Mend(
            "set", "end", " ".join(text[prose[1] - 70 : prose[1]].split()[1:] or [text[prose[1] - 1]])
        )
    return Mend("set", "disable", (*settings.disable, cut.rule))


def _overlaps(pattern: str, text: str, span: Span) -> bool:
    return any(m.start() < span[1] and span[0] < m.end() for m in re.finditer(pattern, text, re.MULTILINE))
