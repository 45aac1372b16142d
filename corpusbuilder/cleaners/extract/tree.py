"""Parsing a page, and finding the part of it that holds the work."""

import re
from collections.abc import Sequence
from itertools import accumulate, islice
from typing import cast

from lxml import etree

from corpusbuilder import limits
from corpusbuilder.cleaners.extract import pruning
from corpusbuilder.cleaners.metadata import people, plain_words
from corpusbuilder.cleaners.records import Metadata
from corpusbuilder.cleaners.rules.shapes import is_heading
from corpusbuilder.errors import CleanError

Element = etree._Element

_DROP_CAP = re.compile(r"""(?:(?:drop-?cap|initial|letter)\W*)?(["“‘']?[A-ZÀ-Þ])""", re.IGNORECASE)
_LIST_HEADING = re.compile(r"(?:list of illustrations|(?:table of )?contents)\.?", re.IGNORECASE)
_MOST_STEPS = 4
_UNSTORABLE = re.compile("[\0-\b\v\f\x0e-\x1f\ufffe\uffff]")
_EMPTY_XML_TAG = re.compile(r"<(title|script|style|textarea|iframe)(\s[^<>]*+)?(?<=/)>|<(title)/>")


def parse(page: str) -> Element:
    if page.startswith("<?xml"):
        # To an HTML parser `<title/>` never closes, and swallows the page.
        head = _EMPTY_XML_TAG.sub("", page[:4000])
        page = head + page[4000:]
    data = page.encode(errors="replace")
    root, is_whole = _parse(data, huge=False)
    if not is_whole:
        root, is_whole = _parse(data, huge=True)
        if not is_whole or (root is not None and _depth(root) > limits.HTML_DEPTH):
            raise CleanError(f"The HTML nests deeper than the limit of {limits.HTML_DEPTH:,} elements.")
    if root is None:
        return etree.Element("html")
    # What follows `</html>` is parsed into further roots.
    root.extend(list(root.itersiblings()))
    return root


def _parse(data: bytes, huge: bool) -> tuple[Element | None, bool]:
    """At one of its own limits libxml2 stops in silence, but for a line in its log."""
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=huge, remove_comments=True, remove_pis=True, collect_ids=False
    )
    root = etree.fromstring(data, parser)
    return root, not parser.error_log.filter_from_fatals()


def _depth(root: Element) -> int:
    events = etree.iterwalk(root, ("start", "end"))
    return max(accumulate(1 if event == "start" else -1 for event, _ in events))


def storable(text: str) -> str:
    """The parser lets control characters into a tree, but lxml refuses to put them back."""
    return _UNSTORABLE.sub(" ", text)


def page_metadata(tree: Element) -> Metadata:
    named: dict[str, list[str]] = {}
    for meta in tree.iterfind("head/meta"):
        if content := " ".join(meta.get("content", "").split()):
            named.setdefault(meta.get("name", "").lower(), []).append(content)
    titles = named.get("dc.title") or [" ".join(tree.findtext("head/title", "").split())]
    authors = named.get("dc.creator") or named.get("author", [])
    return Metadata(
        title=None if "gutenberg" in titles[0].lower() else titles[0] or None,
        authors=tuple(name for author in authors for name in people(author)),
        language=named.get("dc.language", [tree.get("lang")])[0],
        rights=named.get("dc.rights", [None])[0],
    )


def content_of(trees: Sequence[Element], select: str | None) -> tuple[list[Element], bool]:
    """The elements to extract, ready for it, and whether `select` chose them."""
    chosen = [element for tree in trees for element in _outermost(tree, select)] if select else []
    for tree in trees:
        etree.strip_elements(tree, *pruning.NOT_TEXT, with_tail=False)
        _mark_up(tree)
    for element in chosen:
        # Whatever its name suggests, it is what the user asked for.
        element.tag = "body"
    return chosen or list(trees), bool(chosen)


def _outermost(tree: Element, select: str) -> list[Element]:
    from lxml.cssselect import CSSSelector

    matches = cast(list[Element], CSSSelector(select, translator="html")(tree))
    found = set(matches)
    return [element for element in matches if found.isdisjoint(element.iterancestors())]


def _mark_up(tree: Element) -> None:
    """Spell out what only an element's surroundings tell: words in images, and page furniture."""
    _mark_outside(list(tree.iter("main")))
    for element in list(tree.iter("img", "table", "header", "footer", "aside")):
        if element.tag == "img":
            _read_image(element)
        elif element.tag == "table":
            cells = element.iter("td") if len(element) <= 3 else ()
            if any(pruning.rule_for(cell.get("class", "")) == "furniture" for cell in cells):
                _mark_if_short(element)
        elif next(element.iterancestors("article", "main", "section", "blockquote"), None) is None:
            _mark_if_short(element)


def _read_image(image: Element) -> None:
    """An image can stand for a drop cap or a whole heading, and its `alt` can point out its caption."""
    alt = " ".join(image.get("alt", "").split())
    if letter := _DROP_CAP.fullmatch(alt):
        is_spelt = "drop-cap" in image.get("class", "") or _text_of(_next_to(image)) == letter[1]
        image.text = None if is_spelt else letter[1]
    elif is_heading(alt) or _LIST_HEADING.fullmatch(alt):
        if (heading := next(image.iterancestors("h1", "h2", "h3"), None)) is not None:
            image.text = None if alt.lower().strip(". ") in _text_of(heading).lower() else storable(alt)
    elif alt.count(" ") >= 3 and (below := _next_to(image)) is not None and _is_caption(below, alt):
        below.set("role", "caption")


def _is_caption(element: Element, alt: str) -> bool:
    return element.tag not in ("h1", "h2") and plain_words(_text_of(element)) == plain_words(alt)


def _next_to(element: Element) -> Element | None:
    """The element that follows with no text between, past line breaks and the ends of wrappers."""
    for _ in range(_MOST_STEPS):
        if (element.tail or "").strip():
            break
        if (following := element.getnext()) is not None and following.tag != "br":
            return following
        if (step := element.getparent() if following is None else following) is None:
            break
        element = step
    return None


def _text_of(element: Element | None) -> str:
    """Its opening, with single spaces."""
    if element is None:
        return ""
    steps = islice(etree.iterwalk(element, ("start", "end")), 60)
    pieces = (at.text if event == "start" else at is not element and at.tail for event, at in steps)
    return " ".join("".join(piece for piece in pieces if piece)[:2000].split())


def _mark_outside(mains: list[Element]) -> None:
    holders = {ancestor for main in mains for ancestor in main.iterancestors()}
    for holder in holders:
        for child in holder:
            if child not in holders and child.tag != "main":
                _mark_if_short(child)


def _mark_if_short(element: Element) -> None:
    length = 0
    for text in element.itertext():
        if (length := length + len(text.strip())) > 1500:
            return
    if not pruning.rule_for(element.get("class", "")):
        element.set("role", "navigation")
