"""Finds who says what in a play or a transcript, leaving out tags and stage directions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from corpusbuilder.builder.chunking import Span

_CAPITAL = "A-ZÀ-ÞΑ-ΩА-Я"
_CAPITALS = (
    rf"(?:\d\.? )?[{_CAPITAL}][{_CAPITAL}'’-]*+"
    rf"(?:(?:\.? |, | and | & )[{_CAPITAL}\d][{_CAPITAL}'’-]++(?![a-z])){{0,5}}"
)
_NAME = r"(?:\d\.? )?[^\W\d_a-z][\w'’-]*+(?:\.? (?:of |de |van |von |and )?[^\W_a-z][\w'’-]*+){0,3}"
_PARAGRAPH_START = r"(?:\A|(?<=\n\n))"
_MANNER = r"(?: ?[(\[][^()\[\]\n]{1,80}[)\]])?"
_TIME = r"(?:[\[(]?\d{1,2}(?::\d\d){1,2}[\])]? )?"

# A work uses the layout that finds the most speeches in it.
_LAYOUTS = [
    # NAME: words
    re.compile(rf"^{_TIME}(?P<name>{_NAME}|[^\W\d_]{{1,20}}){_MANNER} ?(?::(?=\s)|：)", re.MULTILINE),
    # The name on a line of its own, or in capitals before the words.
    re.compile(
        rf"^(?P<capitals>{_CAPITALS}(?:\n+OF {_CAPITALS})?){_MANNER}(?:\.?-{{0,2}})(?=\n)"
        rf"|{_PARAGRAPH_START}(?P<inline>{_CAPITALS})(?:\.(?= )|(?<=[{_CAPITAL}]{{3}})"
        rf"(?= [{_CAPITAL}][^{_CAPITAL}]))"
        rf"|^(?P<unspaced>(?=[{_CAPITAL}]{{3}}){_CAPITALS})\.(?= )"
        rf"|{_PARAGRAPH_START}(?P<name>{_NAME}){_MANNER}\.?(?=\n)",
        re.MULTILINE,
    ),
    # Ham. Words
    re.compile(rf"(?m)^(?P<name>(?:\d\.? )?[A-Z][a-z]\w*+(?: [A-Z]\w*+){{0,2}}){_MANNER}\.(?= )"),
]
_HEADING = re.compile(
    r"^(?:(?:ACT|SCENE|Act|Scene)\b[ .:]*(?:[IVX]+\b|\d|[A-Z]).*"
    r"|(?:THE END|FINIS|INDUCTION)\.?)$",
    re.MULTILINE,
)
_DIRECTION = re.compile(
    r"""[\[{] (?:[^\[\]{}] | \[[^\[\]]{0,200}\]){0,2000}+ [\]}]
    | \[ (?:[^\[\]\n] | \[[^\[\]]{0,200}\]){0,200}+ $       # old editions do not close the bracket
    | \((?:[A-Z][A-Z ,.'’-]{2,60}|(?i:laugh|applau|cheer|crosstalk|inaudible|pause|aside|sigh)[^()\n]{0,60})\)
    | ^\([^()\n]{0,1000}\)$
    | \((?:Enter|Re-enter|Exit|Exeunt)\b[^()]{0,300}\)
    | (?: ^ | (?<=[.!?]\ ) | < ) (?:Exit|Exeunt|(?:Re-e|E)nter(?=\ [A-Z]{2}))\b [^\n]{0,80} $
    | (?<=\n\n) (?:[^\n]{0,120}?[.:;,]\ )? (?:Enter|Re-enter|Exit|Exeunt|Flourish|Alarums?)\b
      [^\n]*+ (?:\n[^\n]++)*+
    | (?<=\n\n) [^\n]{0,120} [^\W\d_] (?=\n\n|\n?\Z)        # a short line that no punctuation ends""",
    re.MULTILINE | re.VERBOSE,
)
_CAST = re.compile(
    r"^(?:DRAMATIS PERSON|(?:THE )?(?:PERSONS|CHARACTERS)\b).{0,30}$", re.MULTILINE | re.IGNORECASE
)
_FIRST_SCENE = re.compile(
    r"^(?:ACT|SCENE|Act|Scene) (?:I|1|ONE|One|FIRST|First)\b|^(?:THE )?PROLOGUE", re.MULTILINE
)
_SEVERAL = re.compile(r",|&|\band\b|^(?:all|both|omnes)\b", re.IGNORECASE)
_LETTER = re.compile(r"[^\W_]")


def speeches(text: str) -> dict[str, list[Span]]:
    """Each speaker's words, under the spelling that the work uses most."""
    cast = _CAST.search(text, 0, len(text) // 4)
    first_scene = cast and _FIRST_SCENE.search(text, cast.end())
    tags = max(
        (_tags(layout, text, first_scene.start() if first_scene else 0) for layout in _LAYOUTS), key=len
    )
    spellings = Counter(name for name, _ in tags)
    usual = {name.casefold(): name for name, _ in reversed(spellings.most_common())}
    found: dict[str, list[Span]] = defaultdict(list)
    for (name, (_, start)), (_, (end, _)) in zip(tags, [*tags[1:], ("", (len(text), 0))], strict=False):
        if heading := _HEADING.search(text, start, end):
            end = heading.start()
        if not _SEVERAL.search(name):
            found[usual[name.casefold()]] += _spoken(text, start, end)
    return {name: spans for name, spans in found.items() if spans}


def _tags(layout: re.Pattern[str], text: str, start: int) -> list[tuple[str, Span]]:
    matches = [
        (" ".join(match[match.lastgroup or 0].split()), match) for match in layout.finditer(text, start)
    ]
    uses = Counter(name for name, _ in matches)
    # A line such as "Farewell." looks like a tag too, but does not come back with words after it.
    return [
        (name, match.span())
        for name, match in matches
        if (
            uses[name] > 1
            or name.replace(" and ", " ").isupper()
            or (name.istitle() and match[0].endswith(":"))
        )
        and not _HEADING.match(text, match.start())
        and not name.startswith(("Enter", "Re-enter", "Exit", "Exeunt"))
    ]


def _spoken(text: str, start: int, end: int) -> Iterator[Span]:
    directions = [match.span() for match in _DIRECTION.finditer(text, start, end)]
    for stop, resume in [*directions, (end, end)]:
        if _LETTER.search(words := text[start:stop]):
            yield start + len(words) - len(words.lstrip()), start + len(words.rstrip())
        start = resume
