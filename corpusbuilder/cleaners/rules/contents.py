"""Tables of contents and lists of illustrations, with a heading or without."""

import re
from itertools import islice

from corpusbuilder.cleaners.document import Paragraph
from corpusbuilder.cleaners.metadata import plain_words
from corpusbuilder.cleaners.rules.book import Book, Findings
from corpusbuilder.cleaners.rules.shapes import (
    BEFORE_HEADING,
    NUMBERED,
    OPENING,
    is_heading,
    is_running,
    is_speech,
)

_HEADING = re.compile(
    BEFORE_HEADING
    + r"""(?:\[illustration:\ )? (?:the\ |a\ )?
    (?: (?:(?:table|list|index|synopsis)\ of\ (?:the\ )?|(?:general|detailed|analytical)\ )?
        (?:(?:full.page|colou?red|text)\ )?
        (?: contents | (?P<pictures> illustrations | plates | engravings ) | maps\ and\ \w+
          | (?<=of\ )(?:maps|figures|tables|chapters|cantos|portraits) )
        (?: \ (?:of|to|in|for|and)\ (?:the\ )?
            (?:vol|book|part|text|first|second|third|this|maps|illus)[\w.\ ]{0,20} )?
      | table\ des\ \w+ | (?P<table>table) | sommaire | inhalt(?:s-?verzeichnis|sübersicht)?
      | inhoud(?:sopgave)? | [ií]ndice | sisällys(?:luettelo)? | sisältö | innehåll(?:sförteckning)?
      | indhold | tartalom(?:jegyzék)? | sommario | spis\ (?:treści|rzeczy) | содержание | оглавление
      | περιεχ[οό]μενα | 目[錄录次] )
    [\]_=*~.:\ ]*+ (?:page\W?)? $""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_PAGE_NUMBER = re.compile(r"(?:[ .]\d{1,4}(?:-\d+)?|(?:  |\. ?\.)_?[ivxl]{1,6}|[Ff]rontispiece)[_.\]]{0,2}$")
_ARABIC_PAGE = re.compile(r"(\d+)(?:-\d+)?[\W_]*+$")
# A sentence can end in a year, an age or a reference.
_SENTENCE_END = re.compile(r"\w[.,]?\s\d+\.$")
_COLUMN_HEADS = re.compile(r"(?:[\W_]*+(?:chapters?|chap|pages?|facing|to face|no|seite)\b)+[\W_]*+$", re.I)
_FRONT_PARAGRAPHS = 120
_LONGEST_AT_THE_BACK = 5000


def contents(book: Book) -> Findings:
    done = 0
    for heading in book.document.headings(_HEADING, book.start, book.end):
        match = _HEADING.match(book.text, heading.start)
        # A bare `TABLE` is the contents of a French book, but only at one of its ends.
        if not match or (match["table"] and book.share(0.02) < heading.start < book.share(0.97)):
            continue
        first_line_end = match.end()
        if heading.start >= done and _heads_nothing(book, first_line_end):
            done = first_line_end
            yield heading.start, done
            continue
        end = _end_of_list(book, first_line_end) if heading.start >= done else 0
        end = max(end, (_end_of_captions if match["pictures"] else _end_of_last_page)(book, heading))
        if end > max(done, first_line_end) or (end > done and _list_was_taken(book, first_line_end)):
            yield max(done, heading.start), end
            done = end
    yield from _without_heading(book)


def _end_of_captions(book: Book, heading: Paragraph) -> int:
    """With no page numbers, captions read as sentences. They are short, and run on to a page break."""
    end = 0
    for paragraph in islice(book.document.between(heading.end, book.end), _FRONT_PARAGRAPHS):
        text = paragraph.text
        if end and paragraph.gap > 2:
            return end
        if len(text) > 200 or (end and paragraph.gap > 1) or is_heading(text) or _HEADING.match(text):
            break
        if _has_page_number(text) and "rontispiece" not in text:
            break
        end = paragraph.end
    return 0


def _end_of_last_page(book: Book, heading: Paragraph) -> int:
    """Contents at the very back hold nothing but short lines, even if those read as sentences."""
    if heading.start < max(book.share(0.9), book.end - _LONGEST_AT_THE_BACK):
        return 0
    rest = list(book.paragraphs(heading.end))
    return rest[-1].end if rest and all(len(p.text) < 45 * (p.text.count("\n") + 1) for p in rest) else 0


def _heads_nothing(book: Book, start: int) -> bool:
    """Whether the entries were cut by their markup, or are missing, so that the text comes next."""
    following = list(book.paragraphs(start, limit=4))
    if not following or following[0].gap < 2 or any(_is_list(paragraph.text) for paragraph in following):
        return False
    is_numbered = [bool(NUMBERED.match(paragraph.text)) for paragraph in following]
    opens_chapter = following[0].gap > 2 and is_numbered == [True, False, False, False]
    begins_text = any(len(paragraph.text) > 250 and is_running(paragraph.text) for paragraph in following)
    return begins_text and (opens_chapter or _list_was_taken(book, start))


def _list_was_taken(book: Book, start: int) -> bool:
    following = next(book.document.between(start, book.end), None)
    return following is not None and not book.is_free(following)


def _without_heading(book: Book) -> Findings:
    prose = done = 0
    for paragraph in book.paragraphs(limit=_FRONT_PARAGRAPHS):
        if paragraph.start < done:
            continue
        if _opens_entries(book, paragraph):
            done = _end_of_list(book, paragraph.start)
            yield paragraph.start, done
        elif len(paragraph.text) > 250 and is_running(paragraph.text) and (prose := prose + 1) == 3:
            return


def _opens_entries(book: Book, paragraph: Paragraph) -> bool:
    if not _is_entry(paragraph.text.partition("\n")[0]):
        return False
    lines = [line for line in book.text[paragraph.start : paragraph.start + 900].split("\n") if line][:6]
    if sum(map(_is_entry, lines)) < max(4, len(lines) - 1):
        return False
    named = sum(bool((match := NUMBERED.match(line)) and match["named"]) for line in lines)
    paged = [line for line in lines if _has_page_number(line)]
    if len(paged) >= 4 and named < 4:
        return _pages_rise(paged)
    return named >= 4 or _recurs(book, lines[1], paragraph.start + 900)


def _pages_rise(entries: list[str]) -> bool:
    """The last column of any other table goes up and down."""
    pages = [int(match[1]) for entry in entries if (match := _ARABIC_PAGE.search(entry[-24:]))]
    return pages == sorted(pages)


def _is_entry(line: str) -> bool:
    return len(line) < 150 and bool(NUMBERED.match(line) or _PAGE_NUMBER.search(line[-24:]))


def _has_page_number(line: str) -> bool:
    """`Chapter 1` ends in a number too."""
    line = line.strip()
    if not _PAGE_NUMBER.search(line[-24:]):
        return False
    heading = NUMBERED.match(line)
    return heading is None or heading.end() < len(line) - 2


def _recurs(book: Book, line: str, start: int) -> bool:
    """Whether an entry's title stands again further on."""
    match = NUMBERED.match(line)
    title = line[match.end() if match else 0 :].strip(' ._"-—')[:30]
    return len(title) > 5 and book.document.folded.find(title.encode("ascii", "replace").lower(), start) >= 0


def _is_list(text: str) -> bool:
    """Whether it can only be entries: it has page numbers, or numbered lines, or topics between dashes."""
    lines = text.split("\n", 40)[:40]
    ends_as_prose = _SENTENCE_END.search(text[-24:]) and is_running(text)
    if _has_page_number(lines[-1] if len(lines) < 40 else text[-80:]) and not ends_as_prose:
        return True
    if len(lines) > 2 and 3 * sum(map(_is_entry, lines)) > len(lines):
        return True
    dashes = len(re.findall(r"(?:--|—) ?[A-Z\n]", text))
    return dashes >= 2 and len(text) < 70 * dashes and not is_speech(text)


def _key(line: str) -> str:
    match = NUMBERED.match(line)
    return " ".join(plain_words(match[0] if match else line[:80]))


def _end_of_list(book: Book, start: int) -> int:
    """Read entries until the text begins, then give back the headings that belong to the text."""
    entries: list[Paragraph] = []
    keys: dict[str, int] = {}
    sure = 0  # how many of the entries are the list's beyond doubt
    after_last = None
    for paragraph in book.paragraphs(start, limit=3000):
        text = paragraph.text.strip("\n")
        if _COLUMN_HEADS.match(text) or (_HEADING.match(text) and "\n" not in text):
            entries.append(paragraph)
            sure = len(entries)
            continue
        is_list, key = _is_list(text), _key(text.partition("\n")[0])
        if not is_list and keys and _begins_text(book, paragraph, entries, keys.get(key)):
            after_last = paragraph
            break
        if not is_list and is_running(text) and not _is_summary(book, paragraph, entries, not keys):
            after_last = paragraph
            break
        entries.append(paragraph)
        if is_list or (text.count("\n") > 3 and (not keys or paragraph.gap == 1)):
            sure = len(entries)
        for line in text.split("\n", 3)[:3]:
            keys.setdefault(_key(line), len(keys))
    if after_last is not None:
        entries = entries[: _last_widest_gap([*entries, after_last], sure, is_heading(after_last.text))]
    return entries[-1].end if entries else start


def _begins_text(book: Book, paragraph: Paragraph, entries: list[Paragraph], seen_at: int | None) -> bool:
    if seen_at == 0:
        return True
    if seen_at is None and paragraph.gap < 3:
        return False
    if any(_is_list(p.text) and len(p.text) < 900 for p in book.paragraphs(paragraph.end, limit=2)):
        return False
    if paragraph.gap > max((entry.gap for entry in entries[-30:] if entry is not entries[0]), default=1):
        return True
    return seen_at is not None and seen_at < 3 and OPENING.match(paragraph.text) is not None


def _is_summary(book: Book, paragraph: Paragraph, entries: list[Paragraph], is_first: bool) -> bool:
    """Whether a paragraph that reads as sentences is still part of the list."""
    text, lines = paragraph.text, paragraph.text.strip().split("\n")
    if len(lines) > 3 and len(text) < 50 * len(lines):
        # Titles in sentence case, unless the lines end as verse does.
        return (is_first or paragraph.gap == 1) and 4 * sum(
            line.endswith((",", ";")) for line in lines
        ) < len(lines)
    if len(text) > 900:
        return False
    following = next(iter(book.paragraphs(paragraph.end, limit=1)), None)
    if NUMBERED.match(text):
        return is_first or any(NUMBERED.match(entry.text) for entry in entries[-3:])
    if following and (_is_list(following.text) or (len(text) < 100 and not is_running(following.text))):
        return paragraph.gap == 1 and len(text) < 200
    # One summary under each chapter's number, and no second paragraph.
    under_number = bool(entries) and any(NUMBERED.match(entry.text) for entry in entries[-2:])
    is_verse = len(lines) > 1 and all(line.lstrip()[:1].isupper() for line in lines)
    if not under_number or is_verse or following is None:
        return False
    if (heading := NUMBERED.match(following.text)) and heading["named"] and following.gap == 1:
        return len(text) < 400
    return not is_running(following.text) and (is_heading(following.text) or following.gap >= 3)


def _last_widest_gap(paragraphs: list[Paragraph], sure: int, ends_at_heading: bool) -> int:
    """The number of the paragraph that opens the text. It is one of the last few."""
    last = len(paragraphs) - 1
    tail = range(max(sure, last - 8, min(1, last)), last + 1)
    widest = max(paragraphs[number].gap for number in tail)
    usual = paragraphs[max(0, tail[0] - 1)].gap if tail[0] > 1 else 1
    if widest > usual or widest >= 3:
        wide = [number for number in tail if paragraphs[number].gap == widest]
        return wide[0] if len(wide) <= 3 else wide[-1]
    if ends_at_heading:
        return last
    headings = [number for number in tail[-3:] if is_heading(paragraphs[number].text)]
    return headings[-1] if headings else max(tail[0], last - 1)
