"""What an HTML element's tag and attributes say that it is."""

import re
from functools import lru_cache

from lxml import etree

# The rule that removes an element, by its tag.
_BY_TAG = {
    **dict.fromkeys(
        ("nav", "button", "select", "textarea", "menu", "dialog", "noscript", "iframe"), "furniture"
    ),
    "figcaption": "illustration",
}
# These hold code, not text, so they are not extracted at all.
NOT_TEXT = ("head", "script", "style", "template", "svg", "rt", "rp")

# By a whole word of its class, role or epub:type.
_WORDS = {
    "header": "pg-header",
    "footer": "pg-footer",
    "notice": "pg-boilerplate | uncopyright",
    "furniture": r"""nav | navbar | navigation | navlinks? | menu | breadcrumbs? | sidebar
        | site-(header|footer|nav) | banner | contentinfo | complementary | search | cookie(-\w+)? | share
        | social | comments | skip-link | pagination | pager | noprint | mw-editsection | sr-only | totoc
        | ws-noexport""",
    "page-number": r"""(x-ebookmaker-|toc)?page-?(num|no|number)\w* | pn | pgnum | (doc-)?pagebreak | linenum
        | lnum""",
    "footnote": "(doc-)?(foot|end|rear)notes? | fnanchor | fnote | (doc-)?noteref | fnref | footnote-ref",
    "sidenote": "sidenote | marginnote",
    "transcriber-note": r"trans?-?notes? | tnotes? | tnbox | transcribers?-?notes? | covernote",
    "contents": "(doc-)?toc | loi",
    "index": "doc-index",
    "illustration": "caption | figcaption",
    "title-page": "(half-?)?title-?page | byline",
    "imprint": "imprint | (doc-)?colophon | copyright-page",
}
_BY_WORD = re.compile(
    "|".join(f"(?P<{rule.replace('-', '_')}>{words})" for rule, words in _WORDS.items()), re.VERBOSE
)
_BY_ID = {
    "pg-header": "header",
    "pg-footer": "footer",
    "uncopyright": "notice",
    **dict.fromkeys(("nav", "navbar", "navigation", "menu", "sidebar", "comments", "footer"), "furniture"),
}
_NAMING_ATTRIBUTES = ("class", "role", "epub:type")
# An id that names a page, and then a text that is only that page's number.
_PAGE_ANCHOR = re.compile(r"(?i)(?:page|pg)[_-]?0*(\d+|[ivxl]+) \W{0,9}(?:(?:page|pg|p)\W{0,2})?\1\W{0,9}")
_VERSE_LINE = re.compile(r"(?:^|\s)(?:line|verse|l|i\d{1,2}[a-z]?|indent\d+)(?:\s|$)")


def classify(root: etree._Element) -> tuple[dict[etree._Element, str], list[etree._Element]]:
    """The elements that a rule removes, and those that are lines of verse."""
    pruned = {element: _BY_TAG[element.tag] for element in root.iter(*_BY_TAG)}
    verse_lines = []
    for element in root.iter():
        for attribute, value in element.items():
            if attribute in _NAMING_ATTRIBUTES:
                if rule := rule_for(value):
                    pruned[element] = rule
                elif _names_a_line(value) and _is_one_line(element):
                    verse_lines.append(element)
            elif attribute == "id" and value in _BY_ID:
                pruned[element] = _BY_ID[value]
            elif attribute == "id" and element.text and _is_page_number(str(value), element):
                pruned[element] = "page-number"
    return {
        element: rule for element, rule in pruned.items() if element.tag not in ("html", "body")
    }, verse_lines


def _is_page_number(name: str, element: etree._Element) -> bool:
    return not len(element) and _PAGE_ANCHOR.fullmatch(f"{name} {element.text}") is not None


def _is_one_line(element: etree._Element) -> bool:
    """The class `verse` names a line in some books, and a stanza in others."""
    return element.tag in ("div", "p") and next(element.iterchildren("div", "p", "br"), None) is None


@lru_cache(maxsize=4096)
def rule_for(names: str) -> str | None:
    """The rule that removes an element with this class, role or epub:type."""
    for word in names.lower().split():
        if match := _BY_WORD.fullmatch(word):
            return str(match.lastgroup).replace("_", "-")
    return None


@lru_cache(maxsize=4096)
def _names_a_line(names: str) -> bool:
    return _VERSE_LINE.search(names) is not None
