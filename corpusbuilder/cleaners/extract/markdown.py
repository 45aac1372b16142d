"""Markdown, from the tree with the same characters cut as in the plain text."""

import re
from collections.abc import Iterator

from html2text import HTML2Text
from lxml import etree

from corpusbuilder.cleaners.extract.tree import Element, storable
from corpusbuilder.cleaners.records import Cut
from corpusbuilder.cleaners.spacing import INVISIBLE, OTHER_LINE_ENDS, without_invisible

_VISIBLE = re.compile(f"[^\0- \xa0{OTHER_LINE_ENDS}{INVISIBLE}\ufdd0-\ufdef]")


def render(roots: list[Element], extracted: str, cuts: list[Cut]) -> str:
    # Extraction changes only white space, so the tree and the text hold the same visible characters in order.
    is_kept = _kept_characters(extracted, cuts)
    for root in roots:
        for event, element in etree.iterwalk(root, ("start", "end")):
            if event == "start":
                element.text = _filter(element.text, is_kept)
            elif element is not root:
                element.tail = _filter(element.tail, is_kept)
        _drop_empty(root)
        _join_drop_caps(root)
    converter = HTML2Text(bodywidth=0)
    converter.ignore_links = converter.ignore_images = converter.ignore_tables = True
    converter.unicode_snob = True
    page = "".join(etree.tostring(root, method="html", encoding=str, with_tail=False) for root in roots)
    markdown = converter.handle(page.replace("<body", "<div").replace("</body>", "</div>"))
    return re.sub(r"\n(?:[ >]*+\n)++", "\n\n", without_invisible(markdown, " ")).strip()


def _kept_characters(extracted: str, cuts: list[Cut]) -> Iterator[bool]:
    position = 0
    for start, end, _ in (*cuts, Cut(len(extracted), len(extracted), "")):
        yield from [True] * len(_VISIBLE.findall(extracted, position, start))
        yield from [False] * len(_VISIBLE.findall(extracted, start, end))
        position = end


def _filter(text: str | None, is_kept: Iterator[bool]) -> str | None:
    return text and _VISIBLE.sub(lambda match: match[0] if next(is_kept) else "", storable(text))


def _drop_empty(root: Element) -> None:
    """An emptied heading or list item would leave its marks behind."""
    for element in reversed(list(root.iterdescendants())):
        if element.tag in ("img", "abbr", "acronym"):  # html2text would add words from their attributes.
            element.tag = "span"
        texts = (element.text, *(child.tail for child in element))
        holds_text = any(text and text.strip() for text in texts)
        if not holds_text and element.tag != "br" and all(child.tag in ("br", "empty") for child in element):
            element.tag = "empty"
    etree.strip_tags(root, "empty")


def _join_drop_caps(root: Element) -> None:
    """html2text would put a space after the marks of `<b>T</b>he`."""
    for element in root.iter("b", "strong", "i", "em"):
        if element.tail and element.tail[0].isalpha() and not (element.text or " ")[-1].isspace():
            element.tag = "span"
