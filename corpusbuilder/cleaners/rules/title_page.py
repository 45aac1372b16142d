"""The title page and what else names the book or its author: the label that a model must not see."""

import re

from corpusbuilder.cleaners.document import Paragraph
from corpusbuilder.cleaners.metadata import name_words, plain_words
from corpusbuilder.cleaners.rules.book import Book, Findings
from corpusbuilder.cleaners.rules.shapes import (
    IMPRINT,
    NUMBERED,
    OPENING,
    PRICE,
    QUOTES,
    is_heading,
    is_running,
    is_speech,
    lower_case,
)

# For lower-case text.
_BY = re.compile(r"\W*+(?:by|par|von|door|por|av|af|di|kirj|kirjoittanut|írta)\b")
_BYLINE = re.compile(
    rf"""\W*+ (?: {_BY.pattern} (?:\W*+$|\.?\ (?=.{{3,70}}$))
        | (?:\w+\ and\ )?(?:translated|edited|illustrated|compiled|adapted|written|traduit|suomen\w+)\b
        | with\ .{{0,60}}(?:illustr|introduction|preface|notes|portrait|frontispiece|maps?\b) )
    | .{{0,120}}\bauthor\ of\b""",
    re.VERBOSE,
)
_PLACE_OR_YEAR = re.compile(
    r"""\b(?:1[4-9]\d\d|20\d\d|m\.?d\.?[clxvi.]{2,}|mcm[lxvi]*)[\W_]*+$
      | \b(?:edition|impression|publishers?)\b
      | ^[\W_]*+(?:london|new\ york|boston|philadelphia|chicago|edinburgh|paris|leipzig|berlin|toronto)\b""",
    re.VERBOSE,
)
_DEDICATION = re.compile(r"[\W_]*+(?:to|for|[aà] m\w+|in memory|dedicat\w+)\b|.{0,80}(?:dedicated|inscribed)")
_LONGEST_FRONT = 150


def title_page(book: Book) -> Findings:
    front, following = _front_matter(book)
    title = plain_words(book.metadata.title or "")
    marks = [
        number
        for number, paragraph in enumerate(front)
        if _is_of_title_page(book, paragraph, title) or _follows_by(front, number)
    ]
    if not marks:
        return
    # After the last mark, the widest gap divides the title page from the text's own headings.
    marks += [n + 1 for n in {0, *marks} if _is_subtitle([*front, *following][n + 1 : n + 3], n + 2 in marks)]
    last = max(marks)
    rest = [*front[last + 1 :], *following]
    # One sentence may be a subtitle or a motto. With a second, the text has begun.
    sentences = [number for number, paragraph in enumerate(rest[:12]) if _is_sentence(paragraph.text)]
    gaps = [_gap_above(book, paragraph) for paragraph in rest[: min(sentences[1:], default=11) + 1]]
    end = last + 1 + (gaps.index(max(gaps)) if gaps else 0)
    marked, in_dedication = set(marks), False
    for number, paragraph in enumerate(front[:end]):
        words = lower_case(paragraph.text)
        if paragraph.gap > 2 or number in marked:
            in_dedication = False
        if number and paragraph.gap > 1 and number not in marked and _DEDICATION.match(words):
            in_dedication = True
        if number in marked or not (in_dedication or is_running(paragraph.text)):
            yield paragraph.span


def _is_sentence(text: str) -> bool:
    """Prose in the margin, with its full stop. A title page's mottoes are indented."""
    return (
        not text.startswith(" ") and text.rstrip(QUOTES + "”’").endswith(tuple(".!?")) and is_running(text, 5)
    )


def _follows_by(front: list[Paragraph], number: int) -> bool:
    return number > 0 and lower_case(front[number - 1].text) == "by" and len(front[number].text) < 150


def _is_subtitle(pair: list[Paragraph], before_a_mark: bool) -> bool:
    """A short sentence on the title page itself. An epigraph is quoted, or is verse."""
    if len(pair) < 2 or pair[0].gap > 2 or len(pair[0].text) > 400 or not is_running(pair[0].text, 5):
        return False
    text = pair[0].text.strip(" _")
    lines = text.split("\n")
    if text[0] in QUOTES or (len(lines) > 1 and all(line.lstrip(" _")[:1].isupper() for line in lines)):
        return False
    return before_a_mark or (pair[1].gap > 2 and text[-1] not in ".!?")


def _gap_above(book: Book, paragraph: Paragraph) -> int:
    """A list of contents or a picture that was cut divides as a page break does."""
    above = book.document.paragraph(paragraph.number - 1)
    return 4 if paragraph.number and not book.is_free(above) else min(paragraph.gap, 4)


def _front_matter(book: Book) -> tuple[list[Paragraph], list[Paragraph]]:
    """The paragraphs before the first heading or the first stretch of text, and the one that follows."""
    front: list[Paragraph] = []
    running = 0
    for paragraph in book.paragraphs(limit=_LONGEST_FRONT):
        text = paragraph.text
        if _opens_text(book, paragraph) and (front or _is_credited(book, paragraph)):
            return front, [paragraph]
        if is_running(text) and not _is_notice(text):
            running += 1
            is_quoted = text.lstrip(" _")[:1] in QUOTES or text.startswith("  ")
            if running > 3 or len(text) > (700 if is_quoted else 300):
                return front, [paragraph]
        elif _is_notice(text):
            running = 0
        front.append(paragraph)
    return front, []


def _is_credited(book: Book, heading: Paragraph) -> bool:
    """A byline between a preface's heading and its text is the preface's, and no title page."""
    following = [paragraph.text for paragraph in book.paragraphs(heading.end, limit=2)]
    if len(following) < 2 or not OPENING.match(heading.text):
        return False
    return lower_case(following[0]).startswith("by ") and is_running(following[1], 30)


def _opens_text(book: Book, paragraph: Paragraph) -> bool:
    if not is_heading(paragraph.text) or re.match(r"(?i)[\W_]*+vol", paragraph.text):
        return False
    # `II.` or `PART I` may be a volume's number, and `C. J. CLAY` a printer.
    following = [lower_case(p.text) for p in book.paragraphs(paragraph.end, limit=3)]
    if len(paragraph.text.strip()) < 5 and paragraph.gap < 2 and all(len(w) < 40 for w in following):
        return False
    if _is_credited(book, paragraph):
        return True
    is_initial = re.match(r"[\s_]*+(?:[CLVX]\. |I\. [A-Z]\.)", paragraph.text)
    return not is_initial and not any(len(w) < 100 and (IMPRINT.search(w) or w == "by") for w in following)


def _is_notice(text: str) -> bool:
    words = lower_case(text)
    if len(words) > 500:
        return False
    found = IMPRINT.search(words)
    return bool(
        (found and (found.start() < 30 or not is_running(text, 20)))
        or (_BYLINE.match(words) and (not is_running(text) or "author of" in words[:40] or len(words) < 120))
        or (PRICE.search(words) and len(words) < 200 and not _is_sentence(text))
    )


def _is_of_title_page(book: Book, paragraph: Paragraph, title: list[str]) -> bool:
    text = paragraph.text
    if len(text) > 1500 or is_speech(text):
        return False
    words = plain_words(text[:300])
    if _BY.match(lower_case(text)) and is_running(text, 5) and not _names_author(book, words):
        return False
    if _is_notice(text):
        return True
    if is_running(text):
        return False
    is_title = bool(words) and (words == title[: len(words)] or words[: len(title)] == title != [])
    if is_title and (len(words) > 1 or words == title):
        return paragraph.start < book.start + 200 or not _heads_text(book, paragraph)
    return _names_author(book, words) or _PLACE_OR_YEAR.search(lower_case(text)) is not None


def _names_author(book: Book, words: list[str]) -> bool:
    return any(name and name[-1] in words for name in map(name_words, book.authors))


def _heads_text(book: Book, paragraph: Paragraph) -> bool:
    """The title of a collection may also head its first story."""
    return any(is_running(p.text) and not _is_notice(p.text) for p in book.paragraphs(paragraph.end, limit=1))


def running_titles(book: Book) -> Findings:
    title = plain_words(book.metadata.title or "")
    for author in book.authors[:5]:
        if len(name := name_words(author)) < 2:
            continue
        allowed = {*name, *(word[0] for word in name), *title, "by", "the", "of", "works", "end", "esq"}
        surname = re.findall(r"\w+", author)[-1]
        for paragraph in book.document.headings_with(surname, book.start, book.end):
            is_greeting = paragraph.text.endswith(":")
            if (
                len(paragraph.text) < 200
                and len(words := plain_words(paragraph.text)) > 1
                and not is_greeting
            ):
                is_full_name = len({name[0], name[0][0], "by"}.intersection(words)) > 0
                if is_full_name and name[-1] in words and all(w in allowed or w.isdigit() for w in words):
                    yield paragraph.span
    if title:
        yield from _repeated_titles(book, title)


def _repeated_titles(book: Book, title: list[str]) -> Findings:
    longest = max(re.findall(r"\w+", book.metadata.title or "")[:3], key=len, default="")
    for paragraph in book.document.headings_with(longest, book.start, book.end):
        words = plain_words(paragraph.text[:200])
        has_page_number = words[:-1] == title and words[-1].isdigit() and "  " in paragraph.text.strip()
        if has_page_number:
            yield paragraph.span
        elif len(words) >= min(2, len(title)) and words == title[: len(words)]:
            below = next(iter(book.paragraphs(paragraph.end, limit=1)), None)
            heading = NUMBERED.match(below.text) if below else None
            if below and (
                (heading and heading["named"]) or (_is_notice(below.text[:80]) and len(below.text) < 80)
            ):
                yield paragraph.span
