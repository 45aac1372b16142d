"""Indexes, publishers' advertisements and the printer's imprint."""

import re

from corpusbuilder.cleaners.document import Paragraph
from corpusbuilder.cleaners.rules.book import Book, Findings
from corpusbuilder.cleaners.rules.shapes import IMPRINT, THE_END, is_running, lower_case

_INDEX = re.compile(
    r"""[\ _=*]*+ (?:\[illustration:\ )? (?:(?:general|alphabetical|analytical|subject)\ )?
    (?: index(?:\ (?:of|to|des)\ [\w\ .,]{1,70}|\ alphab\w+)? | (?:sach|namen)?register
      | table\ alphab[\w\ ]+ )
    [\]_=*.:\ ]*+ $""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_REFERENCE = re.compile(r"[, ]\d{1,4}\b|\b_?[Ss]ee\b")
_ADVERTISEMENT = re.compile(
    r"""[\ _=*]*+ (?:
        (?:publisher\S*\ )?(?:advertisements|announcements)
      | (?:\w+\ ){0,3}by\ the\ same\ (?:author|writer) | (?:\w+\ )?(?:books|works|novels|stories)\ by\b
      | (?:a\ )?(?:\w+\ )?(?:list|catalogue|selection)\ (?:of|from)\b | uniform\ with
      | (?:new|recent|popular)\ \w+s\W*$ | (?:\S++\ ){0,6}publications\W*$
      | du\ m[êe]me\ auteur | (?:ouvrages|œuvres)\ d | [àa]\ la\ m[êe]me\ librairie )""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
# A bare `$5` could be any story's. The look-ahead spares most characters the other trials.
_LIST_PRICE = re.compile(
    r"""(?=[$\dPp]) (?: \$\ ?\d\.\d\d\b | \d_?s\.?_?\ (?:\d+_?d|net) | \d_?s\._?$ | \d\ fr\. | \d/[-6]
      | [Pp]rice,?\ (?:\$?\d|\w+\ [Cc]ents) | (?:8vo|12mo|16mo|18mo|32mo)\b | [Pp]ost-?paid )""",
    re.VERBOSE | re.MULTILINE,
)
_SALES_TALK = re.compile(
    r"""\b(?: publishers? | illustrated | edition | author\ of | for\ sale | booksellers? | series | catalogue
            | volumes? | vols? )\b | (?:--|—)_?[A-Z][\w\ ]{3,30}\.?_ | \bby\ [A-Z]""",
    re.VERBOSE | re.IGNORECASE,
)
# Only a publisher says these, so after the end of the text they need no prices to bear them out.
_SOLICITING = re.compile(
    r"""uniform\s+with\s+this | wherever\s+books\s+are\s+sold | ask\s+your\s+(?:dealer|bookseller)
      | (?:write|send|ask)\s+(?:\S++\s+){0,5}(?:catalog|free\s+list) | by\s+all\s+booksellers
      | receipt\s+of\s+(?:the\s+)?price | by\s+the\s+same\s+author""",
    re.VERBOSE | re.IGNORECASE,
)
_AFTERWORD = re.compile(
    r"[\W_]*+(?:appendi|(?:foot|end)?notes?\b|postscript|epilogue|glossary|afterword|bibliogr|index|addend)",
    re.I,
)
_LONGEST_CATALOGUE = 40_000


def indexes(book: Book) -> Findings:
    done = 0
    for heading in book.document.headings(_INDEX, book.start, book.end):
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
    """Sales talk after the end of the text or the printer's name, or under a publisher's heading."""
    document, tail = book.document, book.share(0.6)
    endings = [paragraph.end for paragraph in document.headings(THE_END, tail, book.end)[-1:]]
    printers = [p.end for p in document.headings_with("printed by", tail, book.end) if _is_imprint(p)]
    headings = [paragraph.start for paragraph in document.headings(_ADVERTISEMENT, tail, book.end)]
    starts = {*endings, *printers[:3], *headings[:20]}
    if any(_LIST_PRICE.search(paragraph.text, 0, 1500) for paragraph in book.before(book.end, 12)):
        starts.update([p.start for p in document.set_apart(3) if p.start > book.share(0.85)][-40:])
    done = 0
    for start in sorted(starts):
        if start >= done and (end := _end_of_advertisements(book, start, start in endings)):
            done = end
            yield start, end


def _end_of_advertisements(book: Book, start: int, after_the_end: bool) -> int | None:
    """They must begin at once, never let up for long, and last to the end of the book or to its notes."""
    end, prices, talk, quiet = start, 0, 0, 0
    is_last = after_the_end and book.end - start < _LONGEST_CATALOGUE
    is_soliciting = is_last and _SOLICITING.search(book.text, start, min(start + 1500, book.end))
    for paragraph in book.paragraphs(start):
        text = paragraph.text
        if len(text) < 60 and _AFTERWORD.match(text):
            break
        if is_soliciting:
            end = paragraph.end
            continue
        found = len(_LIST_PRICE.findall(text))
        prices += found
        mentions = found or len(_SALES_TALK.findall(text))
        talk += mentions
        quiet = 0 if mentions else quiet + len(text)
        is_slow_to_begin = talk < 3 if after_the_end else not prices
        if quiet > (5000 if after_the_end else 1500) or (is_slow_to_begin and paragraph.end - start > 1500):
            return None
        end = paragraph.end
    if is_soliciting:
        return end
    if prices >= 2:
        return end if (1000 if after_the_end else 500) * talk > end - start else None
    return end if after_the_end and talk > 2 and 400 * talk > end - start else None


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
        # One by one, since notes that another rule took may stand between them.
        yield from (paragraph.span for paragraph in last[: marks[-1] + 1])
    for paragraph in book.document.headings_with("printed by", book.start, book.end):
        if _is_imprint(paragraph) and not is_running(paragraph.text, 5):
            yield paragraph.span


def _is_imprint(paragraph: Paragraph) -> bool:
    if len(paragraph.text) > 300 or paragraph.text.lstrip()[:1] in "\"“'‘":
        return False
    found = IMPRINT.search(lower_case(paragraph.text))
    return found is not None and (found.start() < 3 or not is_running(paragraph.text, 5))
