"""The distributor's text inside the frame: production credits, and notices."""

import re

from corpusbuilder.cleaners.document import Paragraph
from corpusbuilder.cleaners.records import Flag
from corpusbuilder.cleaners.rules.book import Book, Findings
from corpusbuilder.cleaners.rules.shapes import TRANSCRIBERS_NOTE, is_running, words_of

# Said only of an electronic edition, so a credit wherever it stands in the front matter.
_DIGITAL = re.compile(
    r"""\b(?: e-?(?:texte?|book)s?\b | gutenberg | pgdp | distributed\ proof | proofread(?:ing|ers?)
            | (?:scanned|proofed|digiti[sz]ed|html)\ (?:by|and|from|version|edition|file) | ocr\b | e-?mail\b
            | https?:// | www\b | internet\ archive | electronic\ (?:edition|text|version)
            | this\ file\ (?:was|is|has) | google\ (?:books|print) | hathitrust | gallica\.bnf
            | e-kirja | proeflees | (?:fichier|texte|livre|version)\ [ée]lectronique )
       | \w@[\w-]++\.\w""",
    re.VERBOSE,
)
# A title page may say these too, so they count only above the title.
_CREDIT = re.compile(
    r"""\W*+ (?: (?:this|the)\ (?:\w+\ ){1,2}(?:was|has\ been|is)\ | text\ | (?:originally|original)\ )?
        (?: (?:produced|prepared|transcribed|scanned|typed|proofed|digiti[sz]ed|contributed|created|provided
              |converted|formatted|submitted|entered|corrected|updated|keyed)
            (?:,?\ (?:and\ )?\w+ed)? \ (?:by|from|for|at)\b
          | credits?: | special\ thanks | thanks\ to | produit\ par | produzido\ por | producido\ por
          | geproduceerd\ door | prodotto\ da | erstellt\ von
          | (?:release|posting)\ date: | (?:title|author|language): )""",
    re.VERBOSE,
)
_HELPERS = re.compile(r"\W*+(?:and|with|from|by|for|\()|.*\b(?:images?|scans?|library|team|volunteers?)\b")
_EDITION_WORDS = re.compile(
    r"e-?(?:text|book)|edition|\bfiles?\b|version|transcri|volunteer|licen[cs]e|copyright|https?:|www\.|donat"
)
_BRACKETED_NOTICE = re.compile(r"<<THIS ELECTRONIC VERSION[^<>]{0,1000}+>>")
_CLOSING_LINE = re.compile(r"End of (?![Vv]ol|[Pp]art|[Bb]ook|[Cc]hap).{1,150}\sby\s.{3,60}", re.DOTALL)
# More different mentions than this, and the book is about Project Gutenberg.
_MOST_NOTICES = 12


def credits(book: Book) -> Findings:
    above_title, after_credit, running = True, False, 0
    for paragraph in book.paragraphs(limit=40):
        words = " ".join(paragraph.text[:3000].lower().split())
        if not any(map(str.isalnum, words)) or words.startswith("[illustration"):
            continue
        if TRANSCRIBERS_NOTE.match(paragraph.text):
            after_credit = False
        elif _is_credit(paragraph, words, above_title, after_credit):
            after_credit = True
            yield _without_title(paragraph) if not above_title else paragraph.span
        else:
            above_title = after_credit = False
            if (running := running + (len(words) > 200 and is_running(paragraph.text))) == 2:
                break
    for paragraph in book.before(book.end, 25):
        if len(paragraph.text) < 500 and "pgdp" in paragraph.text.lower():
            yield paragraph.span
    for last in book.before(book.end, 1):
        if _CLOSING_LINE.fullmatch(last.text):
            yield last.span


def _is_credit(paragraph: Paragraph, words: str, above_title: bool, after_credit: bool) -> bool:
    if len(paragraph.text) > 3000:
        return False
    if above_title and _CREDIT.match(words):
        return True
    if mentions := len(_DIGITAL.findall(words)):
        return len(words) < (1500 if above_title else 400) * mentions and not _is_about_the_printer(words)
    continues = above_title and after_credit and paragraph.gap == 1 and len(words) < 250
    return continues and not paragraph.text.isupper() and _HELPERS.match(words) is not None


def _is_about_the_printer(words: str) -> bool:
    return "project gutenberg" not in words and not _DIGITAL.search(
        re.sub("gutenberg|(?<!distributed )proofread", "", words)
    )


def _without_title(paragraph: Paragraph) -> tuple[int, int]:
    """A credit may share its paragraph with the title above it."""
    start = paragraph.start
    for line in paragraph.text.split("\n"):
        if _CREDIT.match(line.lower()):
            return start, paragraph.end
        if _DIGITAL.search(line.lower()):
            break
        start += len(line) + 1
    return paragraph.span


def notices(book: Book) -> Findings:
    found, done = [], book.start
    for at in book.gutenberg_mentions:
        if not done <= at < book.end or book.taken[at]:
            continue
        if notice := _BRACKETED_NOTICE.search(book.text, max(done, at - 400), min(book.end, at + 1000)):
            done = notice.end()
            yield notice.span()
            continue
        paragraph = book.document.paragraph_at(at, book.start, book.end)
        done = paragraph.end
        words = " ".join(paragraph.text.lower().split())
        if re.search(r"proje[ck]t\w?[ -]gutenberg|gutenberg\.(?:org|net|ca)", words):
            found.append((paragraph, words))
    is_subject = len({words for _, words in found}) > _MOST_NOTICES
    for paragraph, words in found:
        aside = re.search(r"(?i)\[(?=[^\[\]]*?gutenberg)[^\[\]]++\]", paragraph.text[:5000])
        if aside:
            yield paragraph.start + aside.start(), paragraph.start + aside.end()
        elif (
            not is_subject
            and len(words) < 1200
            and (_EDITION_WORDS.search(words) or len(words_of(words)) < 25)
        ):
            yield paragraph.span
        else:
            yield Flag(*paragraph.span, "possible-notice")
