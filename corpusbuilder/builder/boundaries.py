"""Good places to cut a text: after a paragraph, a sentence or a line, and never inside a word."""

import re
import unicodedata

from corpusbuilder.builder.sentences import SENTENCE_END

# Thai, Lao, Tibetan, Burmese, Khmer, Japanese and Chinese put no spaces between words.
UNSPACED = (
    "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef\U00020000-\U0003ffff"
)

_WORD_BREAK = re.compile(rf"[\s{UNSPACED}]")
_LAST_WORD_BREAK = re.compile(rf".*[\s{UNSPACED}]", re.DOTALL)
_NEAR = 200
_LOOKAHEAD = 12


def last_boundary(text: str, start: int, limit: int) -> int:
    """The best end for a piece from `start` that should stop by `limit`. Only one long word overruns it."""
    near = limit - (limit - start) // 4
    if (paragraph := text.rfind("\n\n", limit - (limit - start) // 10, limit + 2)) > start:
        return paragraph
    # A sentence nearly always ends close to the limit, and searching is the cost of chunking.
    for first in sorted({max(near, limit - 2 * _NEAR), near}, reverse=True):
        ends = [m.end() for m in SENTENCE_END.finditer(text, first, limit + _LOOKAHEAD) if m.end() <= limit]
        if ends:
            return ends[-1]
    if (line := text.rfind("\n", near, limit + 1)) > start:
        return line
    if space := _LAST_WORD_BREAK.match(text, start + 1, limit + 1):
        return _outside_a_letter(text, space.end() - 1)
    return _word_end(text, limit)


def boundary_before(text: str, place: int) -> int:
    return last_boundary(text, max(place - 4 * _NEAR, 0), place) if place > _NEAR else 0


def boundary_after(text: str, place: int) -> int:
    sentence = SENTENCE_END.search(text, place, place + _NEAR + _LOOKAHEAD)
    return sentence.end() if sentence and sentence.end() <= place + _NEAR else _word_end(text, place)


def _word_end(text: str, place: int) -> int:
    space = _WORD_BREAK.search(text, place)
    return _outside_a_letter(text, space.start()) if space else len(text)


def _outside_a_letter(text: str, place: int) -> int:
    while place < len(text) and unicodedata.category(text[place]).startswith("M"):
        place += 1
    return place
