"""An HTML tree becomes text, laid out as a plain edition is.

A stylesheet writes the tree's text with marks for breaks and cuts, at twice the speed of a walk in Python.
The marks are Unicode's noncharacters, which are set aside for such use. They then give way to line ends.
"""

import numpy as np
from lxml import etree

from corpusbuilder.cleaners.extract import pruning
from corpusbuilder.cleaners.extract.tree import Element, storable
from corpusbuilder.cleaners.records import Cut
from corpusbuilder.cleaners.rules import RULES
from corpusbuilder.cleaners.spacing import (
    NEWLINE,
    SPACE,
    Gaps,
    beyond_ascii,
    has_invisible,
    to_codes,
    without_invisible,
)

_FIRST_MARK, _MARKS = 0xFDD0, 32
# Marks 1 to 5 ask for at least that many line ends. Each `_BREAK` asks for one more.
_WIDEST, _BREAK, _END_OF_CUT, _START_OF_CUT = 5, 6, 7, 8


def _mark(number: int) -> str:
    return chr(_FIRST_MARK + number)


def _at_least(line_ends: int) -> str:
    return _mark(line_ends).ljust(line_ends)  # The spaces make room for the line ends.


_LINE, _PARAGRAPH = _at_least(1), _at_least(2)
_CUT_MARKS = {rule: _mark(_START_OF_CUT + number) for number, rule in enumerate(RULES)}
_BLOCKS = (
    "p|div|blockquote|pre|ul|ol|dl|table|caption|section|article|aside|header|footer|main|nav|figure|figcaption"
    "|address|center|form|fieldset|details|summary|hgroup|body|h5|h6"
)
_BEFORE_AND_AFTER = {
    _BLOCKS: (_PARAGRAPH, _PARAGRAPH),
    "li|dt|dd|tr|verse-line": (_LINE, _LINE),
    "td|th": (" ", " "),
    "h1|h2": (_at_least(_WIDEST), _PARAGRAPH),
    "h3|h4|hr": (_at_least(3), _PARAGRAPH),
}
_TEMPLATES = "".join(
    f'<template match="{tags}"><text>{before}</text><apply-templates/><text>{after}</text></template>'
    for tags, (before, after) in _BEFORE_AND_AFTER.items()
)
_STYLESHEET = etree.XSLT(
    etree.XML(f"""
    <stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform">
      <output method="text" encoding="utf-8"/>
      <template match="/"><text>{_PARAGRAPH}</text><apply-templates/><text>{_PARAGRAPH}</text></template>
      <template match="br">{_mark(_BREAK)}</template>
      <template match="end-of-cut">{_mark(_END_OF_CUT)}</template>
      {_TEMPLATES}
    </stylesheet>""")
)


def marked_text(root: Element) -> tuple[str, int]:
    """The element's text with marks, and how much of it is preformatted. The tree is spent."""
    preformatted = 0
    for pre in root.iter("pre"):
        if next(pre.iterancestors("pre"), None) is None:
            preformatted += _keep_lines(pre)
    pruned, verse_lines = pruning.classify(root)
    for element in verse_lines:
        element.tag = "verse-line"
    for element, rule in pruned.items():
        element.text = _CUT_MARKS[rule] + storable(element.text or "")
        etree.SubElement(element, "end-of-cut")
    return str(_STYLESHEET(root)), preformatted


def _keep_lines(pre: Element) -> int:
    length = 0
    for element in pre.iter():
        for side in ("text",) if element is pre else ("text", "tail"):
            if text := getattr(element, side):
                length += len(text)
                setattr(element, side, storable(text).replace("\n", _mark(_BREAK)))
    return length


def lay_out(marked: str) -> tuple[str, list[Cut]]:
    codes = np.maximum(to_codes(marked), SPACE)  # In HTML a line end is a space.
    places = beyond_ascii(marked, codes)
    found = codes[places]
    if has_invisible(found):
        return lay_out(without_invisible(marked, " "))
    codes[places[found == 0xA0]] = SPACE
    places = places[(found >= _FIRST_MARK) & (found < _FIRST_MARK + _MARKS)]
    marks = (codes[places] - _FIRST_MARK).astype(np.intp)
    is_cut = marks >= _END_OF_CUT
    codes[places] = NEWLINE
    gaps = Gaps.of(codes)

    gap_of = np.searchsorted(gaps.starts, places, side="right") - 1
    line_ends = np.minimum(np.bincount(gap_of[marks == _BREAK], minlength=len(gaps.starts)), _WIDEST)
    np.maximum.at(line_ends, gap_of[marks <= _WIDEST], marks[marks <= _WIDEST])
    room = gaps.ends - gaps.starts - np.bincount(gap_of[is_cut], minlength=len(gaps.starts))
    widths = np.minimum(np.maximum(line_ends, 1), room)
    widths[[0, -1]] = 0
    text = gaps.rewrite(widths, line_ends > 0)
    return text, _cuts(text, gaps.moved(places[is_cut], widths).tolist(), marks[is_cut].tolist())


def _cuts(text: str, offsets: list[int], marks: list[int]) -> list[Cut]:
    cuts, opened = [], []
    for offset, mark in zip(offsets, marks, strict=True):
        if _START_OF_CUT <= mark < _START_OF_CUT + len(RULES):
            opened.append((offset, RULES[mark - _START_OF_CUT]))
        elif opened:
            start, rule = opened.pop()
            while offset > start and text[offset - 1] in " \n":
                offset -= 1
            if offset > start:
                cuts.append(Cut(start, offset, rule))
    return cuts
