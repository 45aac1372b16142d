"""The user's own cuts: patterns, and the phrases where a work starts and ends."""

import re
from collections.abc import Iterator

from corpusbuilder.cleaners.records import Cut
from corpusbuilder.settings.clean import CleanSettings


def compile_pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


def _phrase(phrase: str) -> re.Pattern[str]:
    """A phrase as it may be copied from a cleaned work: wrapping, emphasis and kinds of quote aside."""
    quotes = {**dict.fromkeys("'‘’", "['‘’]"), **dict.fromkeys('"“”', '["“”]')}
    words = ("_?".join(quotes.get(c) or re.escape(c) for c in word) for word in phrase.split())
    return re.compile(r"[\s_]++".join(words))


def _occurrences(phrase: str, text: str, start: int, taken: bytearray) -> Iterator[re.Match[str]]:
    """Those that no rule cut, so that a heading wins over its entry in the contents; or else all."""
    matches = list(_phrase(phrase).finditer(text, start))
    return iter([match for match in matches if not taken[match.start()]] or matches)


def find_overrides(text: str, settings: CleanSettings, cuts: list[Cut]) -> tuple[list[Cut], dict[str, str]]:
    """The rules' cuts with the user's, and each value that matched nothing with its key."""
    unmatched = {}
    own = []
    for pattern in settings.cut:
        spans = [match.span() for match in compile_pattern(pattern).finditer(text) if match[0]]
        own += [Cut(*span, "cut") for span in spans]
        if not spans:
            unmatched[pattern] = "cut"
    if not (settings.start or settings.end):
        return cuts + own, unmatched

    taken = bytearray(len(text))
    for cut in cuts:
        taken[cut.start : cut.end] = b"\x01" * (cut.end - cut.start)
    begin = 0
    if settings.start:
        if match := next(_occurrences(settings.start, text, 0, taken), None):
            begin = match.start()
            cuts = _sparing(cuts, match)
            own += _around(cuts, 0, begin, "start")
        else:
            unmatched[settings.start] = "start"
    if settings.end:
        if matches := list(_occurrences(settings.end, text, begin, taken)):
            cuts = _sparing(cuts, matches[-1])
            own += _around(cuts, matches[-1].end(), len(text), "end")
        else:
            unmatched[settings.end] = "end"
    return cuts + own, unmatched


def _sparing(cuts: list[Cut], phrase: re.Match[str]) -> list[Cut]:
    """The user says that the phrase is the work's, so a rule that cut it was wrong."""
    return [cut for cut in cuts if cut.end <= phrase.start() or cut.start >= phrase.end()]


def _around(cuts: list[Cut], start: int, end: int, rule: str) -> list[Cut]:
    """Cuts for what the rules left between two offsets, so that each rule keeps its own in the audit."""
    found = []
    for cut in cuts:
        if start < cut.end and cut.start < end:
            found.append(Cut(start, cut.start, rule))
            start = cut.end
    return [*found, Cut(start, end, rule)]
