"""Notes by the transcriber: bracketed, boxed, or under a heading."""

import re
from itertools import islice

from corpusbuilder.cleaners.document import Paragraph
from corpusbuilder.cleaners.metadata import plain_words
from corpusbuilder.cleaners.rules.book import Book, Findings
from corpusbuilder.cleaners.rules.shapes import (
    TRANSCRIBERS_NOTE,
    is_heading,
    is_running,
    is_speech,
    lower_case,
)
from corpusbuilder.cleaners.rules.tags import tags

_BRACKETED = re.compile(
    r"""\[[\ _*]{0,3}(?: transcriber | redactor | transcription\ note | note\ (?:by|from)\ the\ transcriber
        | TN: | note\ du\ transcripteur | anmerkung\w*\ zur\ transkription )""",
    re.VERBOSE | re.IGNORECASE,
)
_UNSIGNED = re.compile(r"\[|notes?(?::| on (?:the )?text)")
_EDITING = re.compile(
    r"""spelling | hyphen | punctuation | typogra[pf] | \btypos?\b | italic | \bbold(?:face|ed)?\b
      | small.cap | underscore | errat[au] | (?:printer|printing|obvious)\W?s?\W{1,2}(?:error|mis) | transcri
      | transliterat | original\ (?:text|book|publication|edition|print) | footnote | as\ printed | [-=]> | →
      | \be-?(?:text|book) | superscript | ligature | macron | public\ domain | orthograph | schreibweise
      | korrigiert | ortograf
      | (?P<everyday> \b(?:change[ds]|corrected|amended|replaced|retained)\b | inconsisten | corrig
                    | copyright | \b(?:pages?|pg|p|s|seite)\.?\ (?=\d) )""",
    re.VERBOSE,
)
_RULE = re.compile(r"_{40}_*+$", re.MULTILINE)
_LONGEST_BLOCK = 8000
_EDGE = 6000


def transcriber_notes(book: Book) -> Findings:
    yield from tags(book, _BRACKETED, 8000)
    for paragraph in book.paragraphs(limit=12):
        words = lower_case(paragraph.text)
        if _UNSIGNED.match(words) and len(paragraph.text) < 3000 and len(_signs_of_editing(words)) > 1:
            yield paragraph.span
    yield from _ruled_off(book)
    document = book.document
    # Notes in English are looked for everywhere; the rarer wordings at the head and the tail.
    candidates = {
        *document.mentioning(b"transcriber", book.start, book.end),
        *book.paragraphs(limit=12),
        *document.headings(TRANSCRIBERS_NOTE, max(book.start, book.end - _EDGE), book.end),
    }
    done = 0
    for note in sorted(candidates):
        if note.start >= done and book.is_free(note) and (match := TRANSCRIBERS_NOTE.match(note.text)):
            is_only_heading = sum(map(str.isalpha, note.text[match.end() : match.end() + 400])) < 12
            done = max(_end_of_note(book, note, is_only_heading), _end_of_block(book, note, is_only_heading))
            yield note.start, done


def _signs_of_editing(words: str) -> dict[str, bool]:
    """Each sign, and whether only an editor would say it."""
    return {sign[0]: not sign["everyday"] for sign in _EDITING.finditer(words)}


def _continues_note(paragraph: Paragraph, at_tail: bool) -> bool:
    """At the head the story comes next, and a story too can say that something changed."""
    words = lower_case(paragraph.text)
    if paragraph.gap > 1 and is_speech(paragraph.text) and not at_tail:
        return False
    signs = _signs_of_editing(words)
    if at_tail or not is_running(paragraph.text, 5) or (paragraph.gap == 1 and len(words) < 100):
        return bool(signs)
    return 150 * (len(signs) - 1) + 500 * any(signs.values()) > len(words)


def _ruled_off(book: Book) -> Findings:
    """Remarks between two rules at the very front, after which the book begins anew with its title."""
    rules = list(islice(_RULE.finditer(book.text, book.start, min(book.start + _EDGE, book.end)), 2))
    title = plain_words(book.metadata.title or "")
    if len(rules) == 2 and rules[0].start() - book.start < 600 and title:
        above, below = (
            book.text[book.start : rules[0].start()],
            book.text[rules[1].end() : rules[1].end() + 200],
        )
        if plain_words(below)[: len(title)] == title and " ".join(title) in " ".join(plain_words(above)):
            yield rules[0].start(), rules[1].end()


def _end_of_block(book: Book, note: Paragraph, is_only_heading: bool) -> int:
    """Whatever they say, indented paragraphs between the note and a page break or the end are the note's."""
    end = note.end
    longest = _LONGEST_BLOCK if note.start > book.share(0.8) else _LONGEST_BLOCK // 4
    for paragraph in book.paragraphs(note.end):
        if paragraph.gap > 2 and end > note.end:
            break
        is_apart = paragraph.gap > (2 if is_only_heading and end == note.end else 1)
        if is_apart or not paragraph.text.startswith((" ", "* ")) or paragraph.end - note.start > longest:
            return note.end
        end = paragraph.end
    return end


def _end_of_note(book: Book, note: Paragraph, is_only_heading: bool) -> int:
    end, doubtful = note.end, 0
    at_tail = note.start > book.share(0.8)
    for paragraph in book.paragraphs(note.end):
        if paragraph.gap > 2 and not at_tail and not (is_only_heading and end == note.end):
            break
        opens_note = is_only_heading and end == note.end and len(paragraph.text) < 600
        if _continues_note(paragraph, at_tail) or (opens_note and not is_heading(paragraph.text)):
            if doubtful and not at_tail and is_running(paragraph.text, 60):
                break
            end, doubtful = paragraph.end, 0
        elif (doubtful := doubtful + len(paragraph.text) + 50) > (1500 if at_tail else 250) or (
            not at_tail and is_heading(paragraph.text)
        ):
            break
    else:
        return book.end if at_tail else end
    return end
