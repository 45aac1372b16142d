"""Unwrap prose to a paragraph a line, and tidy spacing and emphasis marks. No letter changes."""

import re

import numpy as np

from corpusbuilder.cleaners.spacing import Codes, Gaps, Mask, Numbers, to_codes

USUAL_WIDTH = 70
WIDEST_WRAP = 135
FIRST_CJK = 0x2E80
FIRST_HANGUL, LAST_HANGUL = 0xAC00, 0xD7AF
NOT_A_LETTER, UPPER, LOWER = range(3)
# A letter without case counts as lower, and so does all that lies beyond the table: mostly Chinese.
_LETTERS = np.arange(0x3100, dtype=np.uint32).view("U1")
_CASES = np.select([np.strings.isupper(_LETTERS), np.strings.isalpha(_LETTERS)], [UPPER, LOWER]).astype(
    np.uint8
)
_CASES[-1] = LOWER

_EMPHASIS = re.compile(
    r"""
    _ (?<!__) (?!_)                     # one underscore: a row of them is a blank or a rule
    (?: (?<!\w_) ([^_\s]++) _ (?!_)     # _word_, _un_kind
      | ([^_\s]++) _ (?!\w)             # any_thing_
      | (?<!\w_) | (?!\w)               # either end of a phrase, but not snake_case
    )""",
    re.VERBOSE,
)
_OWN_LINE = re.compile(
    r"""
      [A-ZÀ-Þ][A-ZÀ-Þ\d .'’-]{0,30} (?:\ \([^()\n]{1,30}\))? :\s    # NAME (aside): words
    | (?<![a-z,]\n) [A-Z]{3}[A-Z ]{0,30} \.\ (?<!MRS\.\ )           # NAME. words, not in mid-sentence
    | (?<=[.?!"”)\]]\n) (?:[A-Z][\w.'’-]{0,15}\ ?){1,3} :\s         # Name: words, after a full stop
    """,
    re.VERBOSE,
)
_LINE_END_OF_PARAGRAPH = re.compile(rf"\n(?![ \t]|{_OWN_LINE.pattern})", re.VERBOSE)
_BLANK_LINES = re.compile(r"\n\n\n+")


def tidy(text: str) -> str:
    """One blank line between paragraphs, and no other change."""
    return _BLANK_LINES.sub("\n\n", text)


def reflow(text: str, hard_wrapped: bool) -> str:
    if "_" in text:
        text = "".join(filter(None, _EMPHASIS.split(text)))
    if not hard_wrapped:
        return tidy(text)
    if _has_a_paragraph_a_line(text):
        text = _LINE_END_OF_PARAGRAPH.sub("\n\n", text)
    text = f"\n{text}\n"
    gaps = Gaps.of(to_codes(text))
    newlines = gaps.newlines()
    widths = np.clip(newlines, 1, 2)
    is_break = newlines > 0
    if len(breaks := np.flatnonzero(is_break)) > 2:
        inner = breaks[1:-1]
        widths[inner], is_break[inner] = _rebreak(text, gaps, breaks, newlines[breaks])
    widths[[0, -1]] = 0
    return gaps.rewrite(widths, is_break)


def _has_a_paragraph_a_line(text: str) -> bool:
    """Whether the text is unwrapped already, and marks its paragraphs with no blank line."""
    middle = text[max(0, len(text) // 2 - 4000) : len(text) // 2 + 4000]
    lines = middle.strip().split("\n")
    unwrapped = sum(len(line) for line in lines if len(line) > WIDEST_WRAP)
    return 2 * unwrapped > len(middle) and 10 * lines.count("") < len(lines) > 2


def _rebreak(text: str, gaps: Gaps, breaks: Numbers, newlines: Numbers) -> tuple[Numbers, Mask]:
    """For each break between two lines: its new width, and whether it stays a break."""
    codes, starts, ends = gaps.codes, gaps.starts[breaks], gaps.ends[breaks]
    indents = (ends - starts - newlines)[:-2]
    lengths = starts[1:-1] - ends[:-2] + indents
    line_ends, next_starts, newlines = starts[1:-1], ends[1:-1], newlines[1:-1]
    last, first = codes[line_ends - 1], codes[next_starts]
    continues = _case(first) == LOWER
    mid_phrase = continues & (_case(last) != NOT_A_LETTER)

    single = newlines == 1
    if int(np.sum(mid_phrase & (newlines == 2))) > max(10, int(single.sum()), len(single) // 4):
        single = newlines <= 2  # The file is double-spaced.
    own_line = _opens_own_line(text, codes, next_starts)
    joined = single & ~own_line & _is_wrap(single, lengths, indents, continues, mid_phrase)

    widths = np.where(single, 1, 2)
    after_dash = ((last == ord("-")) | (last == ord("—"))) & (codes[line_ends - 2] > ord(" "))
    widths[joined & (after_dash | (_unspaced(last) & _unspaced(first)))] = 0
    return widths, ~joined


def _is_wrap(single: Mask, lengths: Numbers, indents: Numbers, continues: Mask, mid_phrase: Mask) -> Mask:
    """Which line ends the margin forced, judged by the line and by its paragraph."""
    width, mostly_prose = _wrap_width(lengths[single & mid_phrase], int(single.sum()))
    full = (lengths >= 0.75 * width) & (lengths <= max(WIDEST_WRAP, 1.2 * width))
    paragraph = np.cumsum(~single)

    def count(lines: Mask) -> Numbers:
        return np.bincount(paragraph[lines & single], minlength=paragraph[-1] + 1)

    total, filled = count(single), count(full)
    # Verse opens its lines with capitals. So may two or three lines of prose, by chance.
    by_chance = mostly_prose & (total <= 3) & (filled == total) & (count(indents > 1) == 0)
    prose = (2 * filled >= total) & ((5 * count(continues) >= total) | by_chance)
    narrow_prose = 2 * count(mid_phrase & (lengths >= 40) & (lengths <= WIDEST_WRAP)) > total
    in_prose = (prose | narrow_prose)[paragraph] & (lengths <= max(WIDEST_WRAP, 1.2 * width))
    wraps: Mask = (full & continues) | (in_prose & (continues | (lengths >= 0.6 * width)))
    return wraps


def _wrap_width(lengths: Numbers, breaks: int) -> tuple[int, bool]:
    """The margin, from lines that break in mid-phrase; and whether the text has enough of those to tell."""
    if len(lengths) and 5 * len(lengths) >= breaks:
        middle, top = len(lengths) // 2, len(lengths) * 9 // 10
        usual, widest = np.partition(lengths, (middle, top))[[middle, top]]
        if usual >= 0.85 * widest and 20 <= widest <= WIDEST_WRAP and (widest >= 55 or len(lengths) >= 20):
            return int(widest), True
    return USUAL_WIDTH, breaks < 4


def _opens_own_line(text: str, codes: Codes, starts: Numbers) -> Mask:
    """Which lines open with a speaker's name or a bullet."""
    first = codes[starts]
    found: Mask = ((first == ord("-")) | (first == ord("•"))) & (codes[starts + 1] == ord(" "))
    colons = np.flatnonzero(codes == ord(":"))
    lines = np.searchsorted(starts, colons, side="right") - 1
    lines = lines[(lines >= 0) & (colons - starts[lines] < 64) & (first[lines] < ord("a"))]
    in_capitals = np.flatnonzero((_case(first) == UPPER) & (_case(codes[starts + 1]) == UPPER))
    lines = np.concatenate((lines, in_capitals))
    for line, start in zip(lines.tolist(), starts[lines].tolist(), strict=True):
        found[line] |= _OWN_LINE.match(text, start) is not None
    return found


def _case(codes: Codes) -> Codes:
    return _CASES.take(codes, mode="clip")


def _unspaced(codes: Codes) -> Mask:
    """Chinese and Japanese put no space between words."""
    return (codes >= FIRST_CJK) & ((codes < FIRST_HANGUL) | (codes > LAST_HANGUL))
