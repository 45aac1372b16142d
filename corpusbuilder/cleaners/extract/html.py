"""An HTML tree becomes text, laid out as a plain edition is, with cuts for what its markup gives away."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from html import escape
from itertools import accumulate

import numpy as np

from corpusbuilder import limits
from corpusbuilder.cleaners.extract import pruning
from corpusbuilder.cleaners.extract.tree import Element, content_of, page_metadata, parse
from corpusbuilder.cleaners.records import Cut, Extraction, Metadata
from corpusbuilder.cleaners.spacing import Gaps, to_codes
from corpusbuilder.errors import CleanError

# A break of N line ends is written as N times the character N, so that the widest in a gap can win.
LINE, PARAGRAPH, SUBHEADING, HEADING = (chr(n) * n for n in (1, 2, 3, 5))
_BLOCKS = """p div blockquote pre ul ol dl table section article aside header footer main nav figure figcaption
    address center form fieldset details summary hgroup caption body h5 h6"""
_BREAKS = {
    **dict.fromkeys(_BLOCKS.split(), (PARAGRAPH, PARAGRAPH)),
    **dict.fromkeys(("li", "dt", "dd", "tr"), (LINE, LINE)),
    **dict.fromkeys(("td", "th"), (" ", " ")),
    **dict.fromkeys(("h1", "h2"), (HEADING, PARAGRAPH)),
    **dict.fromkeys(("h3", "h4", "hr"), (SUBHEADING, PARAGRAPH)),
    "br": (LINE, ""),
}
_INLINE = ("", "")
_STANZA = ("div", "p", "br")


def as_html(text: str) -> str:
    return f"<pre>{escape(text)}</pre>"


def extract_html(pages: Sequence[str], select: str | None, metadata: Metadata | None = None) -> Extraction:
    trees = [parse(page) for page in pages]
    metadata = metadata or page_metadata(trees[0])
    roots, selected = content_of(trees, select)
    layout = _Layout()
    for root in roots:
        layout.add(root)
    text, cuts = layout.finish()
    mostly_preformatted = 2 * layout.preformatted > len(text)
    return Extraction(text, True, mostly_preformatted, cuts, metadata, selected, partial(_markdown, roots))


def _markdown(roots: list[Element], extracted: str, cuts: list[Cut]) -> str:
    from corpusbuilder.cleaners.extract.markdown import render

    return render(roots, extracted, cuts)


class _Layout:
    """Collects the pieces of text in document order, and which of them each rule removes."""

    def __init__(self) -> None:
        self.pieces = [PARAGRAPH]
        self.pruned: list[tuple[int, int, str]] = []
        self.preformatted = 0

    def add(self, root: Element) -> None:
        pieces, append = self.pieces, self.pieces.append
        open_elements: list[tuple[Iterable[Element], str, str | None, int, str | None, bool]] = []
        children, in_pre = iter((root,)), False
        while True:
            for element in children:
                tag, text = element.tag, element.text
                before, after = _BREAKS.get(tag, _INLINE)
                rule = pruning.BY_TAG.get(tag)
                for attribute, value in element.items():
                    if attribute in pruning.NAMING_ATTRIBUTES:
                        rule = pruning.rule_for(value) or rule
                        if after == PARAGRAPH and pruning.is_verse_line(value) and _is_one_line(element):
                            before = after = LINE
                    elif attribute == "id":
                        rule = pruning.BY_ID.get(value, rule)
                tail = element.tail
                if tag == "br" and not (tail and tail.strip()) and _precedes_break(element):
                    before = PARAGRAPH
                if in_pre and tail:
                    tail = self._keep_lines(tail)
                if element is root:
                    rule, tail = (rule if tag != "body" else None), PARAGRAPH
                append(before)
                first = len(pieces)
                if text:
                    append(self._keep_lines(text) if in_pre or tag == "pre" else text)
                if len(element):
                    open_elements.append((children, after, tail, first, rule, in_pre))
                    children, in_pre = iter(element), in_pre or tag == "pre"
                    break
                if rule:
                    self.pruned.append((first, len(pieces), rule))
                append(after)
                if tail:
                    append(tail)
            else:
                if not open_elements:
                    return
                if len(open_elements) > limits.HTML_DEPTH:
                    raise CleanError(f"The HTML nests deeper than the limit of {limits.HTML_DEPTH} elements.")
                children, after, tail, first, rule, in_pre = open_elements.pop()
                if rule:
                    self.pruned.append((first, len(pieces), rule))
                append(after)
                if tail:
                    append(tail)

    def _keep_lines(self, text: str) -> str:
        self.preformatted += len(text)
        return re.sub(r"\n(?:[ \t]*+\n)*+", _line_ends, text)

    def finish(self) -> tuple[str, list[Cut]]:
        self.pieces.append(PARAGRAPH)
        gaps = Gaps.of(to_codes("".join(self.pieces).replace("\xa0", " ")))
        marks = gaps.codes[gaps.places]
        newlines = np.maximum.reduceat(marks * (marks <= len(HEADING)), gaps.firsts).astype(np.intp)
        widths = np.clip(newlines, 1, gaps.ends - gaps.starts)
        widths[[0, -1]] = 0
        text = gaps.rewrite(widths, newlines > 0)
        if not self.pruned:
            return text, []
        offsets = np.fromiter(accumulate(map(len, self.pieces), initial=0), np.intp)
        spans = gaps.moved(offsets[np.array([span[:2] for span in self.pruned])], widths).tolist()
        cuts = []
        for (start, end), (_, _, rule) in zip(spans, self.pruned, strict=True):
            if length := len(text[start:end].rstrip()):
                cuts.append(Cut(start, start + length, rule))
        return text, cuts


def _line_ends(match: re.Match[str]) -> str:
    count = min(match[0].count("\n"), len(HEADING))
    return chr(count) * count


def _is_one_line(element: Element) -> bool:
    """The class `verse` names a line in some books, and a stanza in others."""
    return not any(child.tag in _STANZA for child in element)


def _precedes_break(element: Element) -> bool:
    following = element.getnext()
    return following is not None and following.tag == "br"
