"""The rules by name, in the order that they run. Each returns spans to cut, and flags where it is unsure."""

from corpusbuilder.cleaners.rules import (
    back_matter,
    boilerplate,
    contents,
    preface,
    tags,
    title_page,
    transcriber,
)
from corpusbuilder.cleaners.rules.book import Rule

BOILERPLATE: dict[str, Rule] = {"credits": boilerplate.credits, "notice": boilerplate.notices}
APPARATUS: dict[str, Rule] = {
    "illustration": tags.illustrations,
    "sidenote": tags.sidenotes,
    "footnote": tags.footnotes,
    "page-number": tags.page_numbers,
    "transcriber-note": transcriber.transcriber_notes,
    "contents": contents.contents,
    "title-page": title_page.title_page,
    "preface": preface.prefaces,
    "running-title": title_page.running_titles,
    "index": back_matter.indexes,
    "advertisement": back_matter.advertisements,
    "imprint": back_matter.imprints,
}

# `frame` finds the header and the footer, and only HTML has furniture.
BOILERPLATE_RULES = ("header", "footer", *BOILERPLATE, "furniture")
RULES = (*BOILERPLATE_RULES, *APPARATUS)
