"""Indexes, publishers' advertisements and the printer's imprint."""

import re

from corpusbuilder.cleaners.document import Paragraph
from corpusbuilder.cleaners.records import Flag
from corpusbuilder.cleaners.rules.book import Book, Findings
from corpusbuilder.cleaners.rules.shapes import IMPRINT, PRICE, THE_END, is_heading, is_running, lower_case

_INDEX = re.compile(
    r"""[\ _=*]*+ (?:\[illustration:\ )? (?:(?:general|alphabetical|analytical|subject)\ )?
    (?: index(?:\ (?:of|to|des)\ [\w\ .]{1,40}|\ alphab\w+)? | (?:sach|namen)?register | table\ alphab[\w\ ]+ )
    [\]_=*.:\ ]*+ $""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_REFERENCE = re.compile(r"[, ]\d{1,4}\b|\b_?[Ss]ee\b")
_ADVERTISEMENT = re.compile(
    r"""[\ _=*]*+ (?:
        (?:publisher\S*\ )?(?:advertisements|announcements)
      | (?:\w+\ ){0,3}by\ the\ same\ (?:author|writer) | (?:\w+\ )?(?:books|works|novels|stories)\ by\b
      | (?:a\ )?(?:\w+\ )?(?:list|catalogue|selection)\ (?:of|from)\b | uniform\ with | (?:new|recent|popular)\ \w+s\W*$
      | .{0,50}\bpublications\W*$ | du\ m[êe]me\ auteur | ouvrages\ d | [àa]\ la\ m[êe]me\ librairie )""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_SALES_TALK = re.compile(
    r"(?i)\b(?:publishers?|illustrated|edition|author of|for sale|booksellers?|series|catalogue|volumes?|vols?)\b"
    r"|(?:--|—)_?[A-Z][\w ]{3,30}\.?_|\bby [A-Z]"
)
_AFTERWORD = re.compile(
    r"[\W_]*+(?:appendi|(?:foot|end)?notes?\b|postscript|epilogue|glossary|afterword|bibliogr|index|addend)",
    re.I,
)


def indexes(book: Book) -> Findings:
    done = 0
    for heading in book.document.opening_with(_INDEX, book.start, book.end):
        if heading.start < done:
            continue
        done, references, strangers = heading.end, 0, 0
        for paragraph in book.paragraphs(heading.start):
            text = paragraph.text[:600]
            found = len(_REFERENCE.findall(text))
            if paragraph.gap > 2 and references > 5 and not found and len(text.strip()) > 5:
                break
            if 120 * found >= len(text):
                done, references, strangers = paragraph.end, references + found, 0
            elif (strangers := strangers + len(text) + 20) > 500:
                break
        if references > 5:
            yield heading.start, done


def advertisements(book: Book) -> Findings:
    """Whatever follows the end of the text, or a publisher's heading, and quotes prices."""
    document, tail = book.document, book.share(0.6)
    endings = list(document.opening_with(THE_END, tail, book.end))[-1:]
    printers = [p for p in document.mentioning(b"printed by", tail, book.end) if _is_imprint(p)]
    headings = list(document.opening_with(_ADVERTISEMENT, tail, book.end))
    last_taken = book.taken.rfind(b"\x01" * 3000, tail, book.end)
    starts = [p.end for p in endings + printers[:3]] + [p.start for p in headings[:20]]
    if last_taken >= 0:
        starts.append(last_taken + 3000)
    done = 0
    for start in sorted(starts):
        if start >= done and (
            end := _end_of_advertisements(book, start, any(p.end == start for p in endings))
        ):
            done = end
            yield start, end
    for ending in endings:
        rest = [p for p in book.paragraphs(max(done, ending.end), limit=8)]
        if len(rest) == 8 and not any(_AFTERWORD.match(p.text) or is_heading(p.text) for p in rest):
            if ending.start > book.share(0.9) and any(PRICE.search(p.text) for p in rest):
                yield Flag(rest[0].start, rest[-1].end, "possible-advertisement")


def _end_of_advertisements(book: Book, start: int, after_the_end: bool) -> int | None:
    """They must begin at once, and never let up for long."""
    end, prices, talk, quiet = start, 0, 0, 0
    for paragraph in book.paragraphs(start):
        if len(paragraph.text) < 60 and _AFTERWORD.match(paragraph.text):
            break
        found = len(PRICE.findall(paragraph.text))
        if not (after_the_end or prices or found) and paragraph.start - start > 1200:
            return None
        prices += found
        mentions = found + (len(_SALES_TALK.findall(paragraph.text)) if prices < 5 or not found else 0)
        talk += mentions
        quiet = 0 if mentions else quiet + len(paragraph.text)
        if quiet > (4000 if prices > 3 else 1500):
            return end if prices > 10 and after_the_end else None
        end = paragraph.end
    dense = 400 * talk > end - start
    return (
        end if (prices >= 2 and 1000 * talk > end - start) or (after_the_end and dense and talk > 2) else None
    )


def imprints(book: Book) -> Findings:
    last = []
    for paragraph in book.before(book.end, 6):
        if is_running(paragraph.text, 25) or len(paragraph.text) > 400 or THE_END.match(paragraph.text):
            break
        if is_running(paragraph.text, 5) and not _is_imprint(paragraph):
            break
        last.append(paragraph)
    marks = [number for number, paragraph in enumerate(last) if _is_imprint(paragraph)]
    if marks:
        yield last[marks[-1]].start, last[0].end
    for paragraph in book.document.mentioning(b"printed by", book.start, book.end):
        if _is_imprint(paragraph) and not is_running(paragraph.text, 5):
            yield paragraph.span


def _is_imprint(paragraph: Paragraph) -> bool:
    if len(paragraph.text) > 300 or paragraph.text.lstrip()[:1] in "\"“'‘":
        return False
    found = IMPRINT.search(lower_case(paragraph.text))
    return found is not None and (found.start() < 3 or not is_running(paragraph.text, 5))
