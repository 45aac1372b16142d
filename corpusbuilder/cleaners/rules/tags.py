"""Bracketed tags: illustrations, page numbers, side notes, and footnotes with their anchors."""

import re
from collections.abc import Iterator

from corpusbuilder.cleaners.document import Paragraph, Span
from corpusbuilder.cleaners.records import Flag
from corpusbuilder.cleaners.rules.book import Book, Findings
from corpusbuilder.cleaners.rules.shapes import NUMBERED, is_heading

_BRACKETS = r"(?:[^\[\]]++|\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\])*+\]"
_REST_OF_TAG = re.compile(_BRACKETS)
_ILLUSTRATION = re.compile(
    r"""\[_?(?i: illustrations? | ilustraci[oó]n | illustrazione | illustratie | ilustração | abbildung | kuva
        | picture | image | photo(?:graph)? | frontispiece | decoration | plate | figure | map | music )
        (?= _?[\]:.] | \ \d | \ [IVX]+\b | (?<=tion)\s )""",
    re.VERBOSE,
)
_IMAGE_FILE = re.compile(r"\{[^{}]{0,400}\.(?:jpg|png|gif)\}")
_IMAGE_NAME = re.compile(r" *+(?:\d{4,5}m|[\w-]++\.(?:jpg|png|gif)(?: \(\d+K\))?)\n\n")
_DROP_CAP = re.compile(r"\[Illustration: ?[\"“]?[A-Z]\](?= ?[A-Za-z])")
_SIDENOTE = re.compile(r"\[_?(?i:side-?note|marginal note|randnotiz|kantteekening)\b")
_FOOTNOTE = re.compile(r"\[_?(?i:foot-?note|note(?= ?\w{0,4}:)|fußnote|voetnoot|nota(?= \d))\b")
_PAGE = r"(?:(?i:pg|page|p|pág|seite|blz)\.? ?(?:\d{1,4}|[ivxlc]{1,7})|(?i:blank page))"
_PAGE_TAG = re.compile(rf"\[{_PAGE}\]|\{{(?:{_PAGE}|\d{{1,4}}|[ivxl]{{1,6}})\}}")
_LABELS = (re.compile(r"\[([A-Z]{0,2}\d{1,4}[a-z]?|[A-Za-z])\]"), re.compile(r"\{(\d{1,4}[a-z]?)\}"))
_NOTE_LABEL = re.compile(r" *+Footnote \w{1,6}:$", re.MULTILINE)
_NOTES_HEADING = re.compile(r"[\W_]*+(?:foot-?|end ?)?notes?(?: (?:to|for|on) [\w .]{1,30})?[\W_]*+$", re.I)


def tags(book: Book, opening: re.Pattern[str], longest: int) -> Iterator[Span | Flag]:
    """Each bracket that opens so. One that does not close in time is flagged, lest it take the text."""
    position = book.start
    for match in book.at_brackets(opening):
        if match.start() < position:
            continue
        position = match.end()
        rest = _REST_OF_TAG.match(book.text, position, min(book.end, position + longest))
        if rest:
            position = rest.end()
            yield match.start(), position
        else:
            position = max(position, book.document.paragraph_at(match.start()).end)
            yield Flag(match.start(), position, "unclosed-tag")


def illustrations(book: Book) -> Findings:
    for found in tags(book, _ILLUSTRATION, 3000):
        if isinstance(found, Flag):
            yield found
            continue
        start, end = found
        last_line = max(start, book.text.rfind("\n", start, end))
        if _DROP_CAP.match(book.text, start):
            yield from ((start, end - 2), (end - 1, end))
        elif last_line > start and _is_chapter_heading(book.text[last_line:end]):
            yield from ((start, last_line), (end - 1, end))
        else:
            yield found
    yield from (match.span() for match in book.at_brackets(_IMAGE_FILE))
    yield from (paragraph.span for paragraph in book.document.headings(_IMAGE_NAME, book.start, book.end))


def _is_chapter_heading(line: str) -> bool:
    """An ornament at the head of a chapter may hold the chapter's only heading."""
    match = NUMBERED.match(line)
    return match is not None and match["named"] is not None and len(line) - match.end() < 4


def sidenotes(book: Book) -> Findings:
    return tags(book, _SIDENOTE, 2000)


def page_numbers(book: Book) -> Findings:
    return (match.span() for match in book.at_brackets(_PAGE_TAG))


def footnotes(book: Book) -> Findings:
    notes, anchored = [], False
    for found in tags(book, _FOOTNOTE, 20_000):
        yield found
        if not isinstance(found, Flag):
            notes.append(found)
    for pattern in _LABELS:
        anchors, labelled = _anchors_and_notes(book, pattern)
        anchored = anchored or bool(anchors)
        # A letter in brackets is often an editor's addition, so it needs a note to be an anchor.
        lettered = any(label.isalpha() for label in labelled) or any(
            book.text[start + 10 : start + 11].isalpha() for start, _ in notes
        )
        if pattern is _LABELS[1] and not labelled:
            continue
        yield from (m.span() for m in anchors if lettered or not m[1].isalpha())
        found_notes = _with_continuations(book, sorted(at for places in labelled.values() for at in places))
        yield from found_notes
        notes += found_notes
    unbracketed = book.document.headings(_NOTE_LABEL, book.start, book.end) if anchored else []
    found_notes = _with_continuations(book, [paragraph.start for paragraph in unbracketed])
    yield from found_notes
    previous_end = book.start
    for start, end in sorted(notes + found_notes):
        if start - previous_end > 5 and (heading := _heading_above(book, start)):
            yield heading.span
        previous_end = end


def _anchors_and_notes(
    book: Book, pattern: re.Pattern[str]
) -> tuple[list[re.Match[str]], dict[str, list[int]]]:
    """A label that opens a paragraph opens a note if an anchor awaits it. Otherwise it numbers the text."""
    text = book.text
    anchors: list[re.Match[str]] = []
    notes: dict[str, list[int]] = {}
    awaited: set[str] = set()
    last_note, is_headed, tail = -1, False, book.share(0.9)
    for match in book.at_brackets(pattern):
        start, end = match.span()
        above = text[max(0, start - 16) : start].rstrip(" ")
        # Notes may follow one another with no blank line, but a number in the margin of verse is no note.
        among_notes = above.endswith("\n") and last_note >= book.document.paragraph_at(start).start
        opens_line = above.endswith("\n\n") or among_notes
        # Under a heading of notes at the back, a label needs no anchor: those may be bare digits.
        if opens_line and start > tail:
            is_headed = bool(_heading_above(book, start)) or (
                is_headed and _only_note_between(book, last_note, start)
            )
        if opens_line and (match[1] in awaited or is_headed):
            notes.setdefault(match[1], []).append(start)
            awaited.discard(match[1])
            last_note = start
        elif not above.endswith("\n\n") and not (match[1].isalpha() and text[end : end + 1].isalpha()):
            anchors.append(match)
            awaited.add(match[1])
    return anchors, notes


def _with_continuations(book: Book, starts: list[int]) -> list[Span]:
    """Each note runs on through indented paragraphs; among the end notes, to the next note."""
    end_notes = len(starts)
    while end_notes > 1 and _only_note_between(book, starts[end_notes - 2], starts[end_notes - 1]):
        end_notes -= 1
    are_end_notes = len(starts) - end_notes >= 2 and starts[-1] > book.share(0.9)
    notes = []
    for number, (start, following) in enumerate(zip(starts, [*starts[1:], book.end], strict=False), 1):
        if (
            are_end_notes
            and end_notes <= number < len(starts)
            and _heading_above(book, starts[end_notes - 1])
        ):
            notes.append((start, following))
            continue
        paragraphs = book.document.between(start, following)
        note = next(paragraphs)
        end, margin = note.end, start - book.document.line_at(start)[0]
        for paragraph in paragraphs:
            if paragraph.gap > 1 or _indent(paragraph) < max(margin, 1) or is_heading(paragraph.text):
                break
            end = paragraph.end
        notes.append((start, end))
    return notes


def _only_note_between(book: Book, start: int, end: int) -> bool:
    return end - start < 8000 and book.text.find("\n\n\n\n", start, end) < 0


def _heading_above(book: Book, start: int) -> Paragraph | None:
    above = next(book.document.between(book.start, book.document.line_at(start)[0], -1), None)
    return above if above and len(above.text) < 100 and _NOTES_HEADING.match(above.text) else None


def _indent(paragraph: Paragraph) -> int:
    return len(paragraph.text) - len(paragraph.text.lstrip(" "))
