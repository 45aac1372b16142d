"""Chapters, stories, letters, acts and scenes, and poems, found in the cleaned text."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from corpusbuilder.cleaners.document import Document, Paragraph
from corpusbuilder.cleaners.metadata import plain_words
from corpusbuilder.cleaners.records import Section
from corpusbuilder.cleaners.rules.shapes import DIVISIONS, NUMBERED, OPENING, THE_END, is_running

_KINDS = re.compile(
    r"\b(?:"
    + "|".join(f"(?P<{kind}>{words})" for kind, words in DIVISIONS.items())
    + r")(?=[IVXLC]*\b|\W|$)",
    re.VERBOSE | re.IGNORECASE,
)
_TITLED_NUMBER = re.compile(
    r"(?:[A-Z][A-Za-z]+ )?([IVXLC]+|\d{1,3})\b\.?(?: ++[\"“'‘]?[A-ZÀ-Þ]|$)", re.MULTILINE
)
_LONGEST_TITLE = 160
_CHAPTER = re.compile(r"\n\nCHAPTER [IVXLC\d]+\b\.?")
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}


class _Heading(NamedTuple):
    paragraph: Paragraph
    title: str
    kind: str


def sections_by_pattern(text: str, pattern: re.Pattern[str]) -> list[Section]:
    """A section for each line where the user's pattern matches."""
    lines: list[tuple[int, int]] = []
    for match in pattern.finditer(text):
        if match[0].strip() and (not lines or match.start() > lines[-1][1]):
            first = match.end() - len(match[0].lstrip())
            end = text.find("\n", first)
            lines.append((text.rfind("\n", 0, first) + 1, len(text) if end < 0 else end))
    ends = [start for start, _ in lines[1:]] + [len(text)]
    return [
        Section(text[start:line_end].strip()[:200], start, _trimmed(text, end), "section")
        for (start, line_end), end in zip(lines, ends, strict=False)
    ]


def find_sections(text: str, extracted: Document) -> list[Section]:
    document = Document(text)
    short = [
        (paragraph, paragraph.text[:300].partition("\n")[0].strip("#*_ ").replace("\\.", "."))
        for paragraph in document.with_short_first_line(_LONGEST_TITLE)
    ]
    named = [heading for paragraph, line in short if (heading := _named(paragraph, line))]
    named = sorted([*named, *_overlong(document)])
    kinds = Counter(heading.kind for heading in named)
    if kinds["act"] and kinds["act"] + kinds["scene"] > kinds["chapter"]:
        return _acts(text, named)
    for wanted in ({"chapter", "letter"}, {"scene"}):
        if sum(kinds[kind] for kind in wanted) >= 2 and (kinds["chapter"] or len(named) * 40_000 > len(text)):
            headings = _without_inner_letters([h for h in named if h.kind in {*wanted, "part"}])
            return [section for section in _sections(text, headings) if section.kind != "part"]
    headings = _numbered(short) or _set_apart(short, extracted) or named
    return [_with_kind(text, section) for section in _sections(text, headings)]


def _named(paragraph: Paragraph, line: str) -> _Heading | None:
    """`CHAPTER IV`, alone or with a title; but not a sentence that begins `Chapter four is`."""
    match = NUMBERED.match(line)
    if not (match and match["named"] and (kind := _KINDS.search(match[0]))) or line[0].islower():
        return None
    if re.match(r",? ?[a-z]", line[match.end() :]):
        return None
    return _Heading(paragraph, line, str(kind.lastgroup))


def _overlong(document: Document) -> Iterator[_Heading]:
    """Headings that hold a summary, or run into the first paragraph. The number is their title."""
    for match in _CHAPTER.finditer(document.text):
        start, end = document.line_at(match.end() - 1)
        if end - start > _LONGEST_TITLE:
            yield _Heading(document.paragraph_at(start), match[0].strip(), "chapter")


def _without_inner_letters(headings: list[_Heading]) -> list[_Heading]:
    """Letters may frame the chapters, but those quoted inside one do not divide it."""
    chapters = [heading.paragraph.start for heading in headings if heading.kind == "chapter"]
    return [h for h in headings if h.kind != "letter" or not chapters or h.paragraph.start < chapters[0]]


def _acts(text: str, named: list[_Heading]) -> list[Section]:
    acts: list[_Heading] = []
    for heading in named:
        # Some editions repeat the act in each scene's heading.
        if heading.kind == "act" and not (
            acts and plain_words(acts[-1].title)[:2] == plain_words(heading.title)[:2]
        ):
            acts.append(heading)
    scenes = []
    for heading in named:
        if heading.kind == "scene" or re.search(r"(?i)\bsc[eè]n[ea] ", heading.paragraph.text[:40]):
            scenes.append(heading._replace(kind="scene"))
    waiting = _sections(text, scenes)[::-1]
    sections = []
    for act in _sections(text, acts):
        parts = []
        while waiting and waiting[-1].start < act.end:
            if (scene := waiting.pop()).start >= act.start:
                parts.append(scene._replace(end=min(scene.end, act.end)))
        sections.append(act._replace(parts=tuple(parts)))
    return sections


def _numbered(short: list[tuple[Paragraph, str]]) -> list[_Heading]:
    """Headings that count up from one: those with titles, or else the bare numbers."""
    titled: list[tuple[int, _Heading]] = []
    bare: list[tuple[int, _Heading]] = []
    for paragraph, line in short:
        if match := _TITLED_NUMBER.match(line):
            rest = line[match.end(1) :].strip(". ")
            is_list_item = is_running(rest, 10) or (
                match[1] == "I" and line[match.end(1) :][:1] == " " and not rest.isupper()
            )
            if not is_list_item:
                (titled if rest else bare).append((_value(match[1]), _Heading(paragraph, line, "")))
    runs = [_counting_up(found) for found in (titled, bare)]
    span = short[-1][0].end if short else 0
    for run in runs:
        if len(run) >= 2 and run[-1].paragraph.start - run[0].paragraph.start > max(
            span / 4, 60 * (len(run) - 1)
        ):
            return run
    return []


def _counting_up(found: list[tuple[int, _Heading]]) -> list[_Heading]:
    run, last = [], 0
    for value, heading in found:
        if value == 1 or last < value <= last + 2:
            run.append(heading)
            last = value
    return run if last > 1 or len(run) > len({heading.title for heading in run}) > 1 else []


def _value(number: str) -> int:
    if number.isdigit():
        return int(number)
    values = [_ROMAN_VALUES[letter] for letter in number]
    return sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))


def _set_apart(short: list[tuple[Paragraph, str]], extracted: Document) -> list[_Heading]:
    """Titles with no number, known by the space above them in the source, or else by their capitals."""
    titles = [
        _Heading(paragraph, line, "")
        for paragraph, line in short
        if len(paragraph.text) < 120
        and any(map(str.isalpha, line))
        and not line.endswith((",", ":", ";"))
        and not OPENING.match(line)
        and not THE_END.match(line)
    ]
    for blank_lines in (3, 2):
        apart = {
            tuple(plain_words(p.text.strip().partition("\n")[0])) for p in extracted.set_apart(blank_lines)
        }
        found = [h for h in titles if tuple(plain_words(h.title)) in apart and not is_running(h.title)]
        if len(found := _once_each(found)) >= 2:
            return found
    found = _once_each(
        [heading for heading in titles if heading.paragraph.text.isupper() and heading.title[0].isalpha()]
    )
    return found if len(found) >= 2 else []


def _once_each(headings: list[_Heading]) -> list[_Heading]:
    """A speaker's name recurs, and a subtitle follows its title. Neither is a heading."""
    counts = Counter(heading.title for heading in headings)
    numbers = {heading.paragraph.number for heading in headings}
    return [h for h in headings if counts[h.title] <= 3 and h.paragraph.number - 1 not in numbers]


def _with_kind(text: str, section: Section) -> Section:
    if section.kind:
        return section
    lines = text[section.start : min(section.end, section.start + 3000)].replace("\n\n", "\n").split("\n")
    in_verse = text.count("\n", section.start, section.end) > 3 * text.count(
        "\n\n", section.start, section.end
    )
    if in_verse and max(map(len, lines)) < 120:
        return section._replace(kind="poem")
    is_bare_number = not any(len(word) > 1 and not NUMBERED.match(word) for word in section.title.split())
    return section._replace(kind="chapter" if is_bare_number or section.title[0].isdigit() else "story")


def _sections(text: str, headings: list[_Heading]) -> list[Section]:
    ends = [heading.paragraph.start for heading in headings[1:]] + [len(text)]
    found, entries = [], 0
    for (paragraph, title, kind), end in zip(headings, ends, strict=False):
        end = _trimmed(text, end)
        # A heading with nothing under it is an entry in the contents. The last entry has what follows them.
        is_empty = end <= paragraph.start + len(title) + (0 if end == len(text) else 2)
        is_last_entry = entries >= 2 and 5 * len(headings) * (end - paragraph.start) < len(text)
        if kind == "part" or not (is_empty or is_last_entry):
            found.append(Section(title, paragraph.start, end, kind))
        entries = entries + 1 if is_empty and kind != "part" else 0
    return found


def _trimmed(text: str, end: int) -> int:
    while end and text[end - 1] == "\n":
        end -= 1
    return end
