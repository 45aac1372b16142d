"""Prefaces that someone other than the author wrote."""

import re
from itertools import accumulate, takewhile

from corpusbuilder.cleaners.document import Paragraph
from corpusbuilder.cleaners.metadata import could_be, plain_words
from corpusbuilder.cleaners.records import Flag
from corpusbuilder.cleaners.rules.book import Book, Findings
from corpusbuilder.cleaners.rules.shapes import (
    BEFORE_HEADING,
    NUMBERED,
    PREFACE_WORDS,
    is_heading,
    is_running,
)

_HEADING = re.compile(
    rf"""{BEFORE_HEADING} (?:(?:the|an?)\ )?
    (?: (?P<whose>\w+)(?:['’]s|s['’])\ (?:{PREFACE_WORDS}|note) | {PREFACE_WORDS} )
    (?: \ (?:to|of)\ (?:the\ |this\ )?[\w\ ]{{0,25}}(?:edition|translation) )?
    (?: [.,]?\s++ by\ (?P<by>[^\n]{{3,60}}) )? [\W_]*?$""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_CREDIT = re.compile(
    r"(?i)\b(preface|introduction|foreword|memoir)\b[\w\s,]{0,40}?\bby[\s_]++([^\W\d_][\w. '’-]{3,50})"
)
_NAME = re.compile(r"(?:[A-ZÀ-Þ](?:\. ?|[\w'’-]++\.? |(?<= .) )|(?:de|van|von) ){1,4}[A-ZÀ-Þ][\w'’-]*+")
_NOT_NAMES = frozenset(
    "the a of end new york house hall college street university hill park place road square lodge court city "
    "castle abbey st san los part book chapter volume contents note january february march july september "
    "october november december yours".split()
)
_OTHERS = frozenset(("translator", "translators", "editor", "editors", "publisher", "publishers"))
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|[Jj]e|j(?=['’])|[Ii]ch|[Yy]o|[Ii]k|[Jj]ag|[Mm]inä|mi[os]?|meus?)\b")
_MOST_PREFACES = 30
# After a name stand its titles. A date or a longer phrase makes it a place or a heading.
_NOT_AFTER_A_NAME = re.compile(r",(?:\s*+(?:\S++ ){0,2}\S*?\d|.{30})")


def prefaces(book: Book) -> Findings:
    done = 0
    middle = next((p.end for p in book.document.between(book.share(0.5), book.end)), book.end)
    headings = book.document.headings(_HEADING, book.start, middle)[:_MOST_PREFACES]
    first_chapter = _first_chapter(book, headings[-1].start) if headings else 0
    for heading in headings:
        if done > heading.start or heading.start > first_chapter or not book.is_free(heading):
            continue
        body, is_bounded = _body(book, heading)
        if not any(is_running(paragraph.text) for paragraph in body):
            continue
        done = body[-1].end
        verdict = _is_by_another(book, heading, body)
        if verdict and is_bounded:
            yield heading.start, done
        elif verdict is not False:
            yield Flag(heading.start, done, "unclear-preface")


def _first_chapter(book: Book, end: int) -> int:
    numbered = filter(book.is_free, book.document.headings(NUMBERED, book.start, end))
    return next((p.start for p in numbered if p.text.lstrip(" _").lower().startswith("chap")), end)


def _body(book: Book, heading: Paragraph) -> tuple[list[Paragraph], bool]:
    """The paragraphs up to the next heading, and whether there is one before half the book is gone."""
    body: list[Paragraph] = []
    limit = max(book.share(0.5), heading.end + 3000)
    for paragraph in takewhile(lambda p: p.start < limit, book.paragraphs(heading.end)):
        if len(body) > 1 or (body and is_running(body[0].text)):
            numbered = NUMBERED.match(paragraph.text)
            is_subheading = numbered and numbered["bare"] and paragraph.gap < min(heading.gap, 3)
            is_apart = paragraph.gap >= max(3, min(heading.gap, 4))
            is_signed = any(_signature(p) for p in body[1:][-2:]) and len(paragraph.text) > 200
            if is_signed and _signature(body[-1]) and paragraph.gap <= body[-1].gap:
                return body[:-1], True  # It stands nearer to the text below, so it is that text's heading.
            if is_apart or (is_heading(paragraph.text) and not is_subheading):
                return body, True
            if is_signed:
                # With no wider space below the name, it may only head a letter that the preface quotes.
                return body, paragraph.gap > 1 or (body[-1].gap > 1 and not _signature(body[-1]))
        body.append(paragraph)
    return body, False


def _signature(paragraph: Paragraph) -> list[str]:
    """The lines of a short paragraph that could sign a preface."""
    lines = paragraph.text.split("\n", 4)
    if len(paragraph.text) > 300 or len(lines) > 4 or is_running(paragraph.text):
        return []
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    names = (
        line.strip(" _*=-—").partition(",")[0].rstrip("._")
        for line, start in zip(lines, starts, strict=False)
        if "," not in line or not _NOT_AFTER_A_NAME.match(paragraph.text, start + line.index(","))
    )
    return [
        name
        for name in names
        if name.lower().removeprefix("the ") in {"author", *_OTHERS}
        or (_NAME.fullmatch(name) and _NOT_NAMES.isdisjoint(w for w in plain_words(name) if len(w) > 1))
    ]


def _is_by_another(book: Book, heading: Paragraph, body: list[Paragraph]) -> bool | None:
    """None when there are signs both ways."""
    authors, match = book.authors, _HEADING.match(heading.text)
    if not match:
        return None
    byline = re.fullmatch(r"(?i)[\W_]*+by (.{3,60})", body[0].text)
    closing = takewhile(lambda paragraph: len(paragraph.text) < 250, reversed(body[-4:]))
    stated = [name for name in (match["whose"], match["by"], byline and byline[1]) if name]
    signed = [name for paragraph in closing for name in _signature(paragraph)]
    title = plain_words(book.metadata.title or "")
    signed = [name for name in signed if plain_words(name) != title[: len(plain_words(name))]]
    names = stated + signed
    if any("author" in plain_words(name) or any(could_be(name, a) for a in authors) for name in names):
        return False
    if any(_OTHERS.intersection(plain_words(name)) for name in names):
        return True
    front = book.text[book.start : min(heading.start, book.start + 5000)]
    credits = [(what.lower(), who) for what, who in _CREDIT.findall(front)]
    credits = [(what, who) for what, who in credits if "author" not in who.lower()]
    credits = [(what, who) for what, who in credits if not any(could_be(who, a) for a in authors)]
    helpers = [*book.metadata.translators, *book.metadata.editors, *(who for _, who in credits)]
    if not authors:
        return None if names or credits else False
    if match["by"] or byline or any(could_be(name, helper) for name in names for helper in helpers):
        return True
    text = book.text[heading.end : body[-1].end]
    surnames = {author.split()[-1] for author in authors}
    mentions = sum(text.count(surname) + text.count(surname.upper()) for surname in surnames)
    if signed:
        # Authors sign with pen names too, but then they speak of themselves as `I`.
        return True if mentions >= 2 or len(_FIRST_PERSON.findall(text)) < 2 else None
    if any(what in heading.text.lower() for what, _ in credits) and "edition" not in heading.text.lower():
        return True
    return None if mentions >= 3 else False
