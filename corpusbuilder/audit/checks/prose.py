"""Telling running text, in prose or verse and in any language, from lists, titles and tables."""

import re

from corpusbuilder.audit.subject import Span, trimmed

PARAGRAPH = re.compile(r"(?:[^\n]++\n?)++")
_SAMPLE = 600


def is_running(paragraph: str) -> bool:
    sample = paragraph[:_SAMPLE]
    if sample.upper() == sample.lower():
        return len(sample) >= 20 and 2 * sum(map(str.isalpha, sample)) > len(sample)
    words = sample.split()
    return len(words) >= 5 and sum(map(str.islower, words)) >= 0.55 * len(words)


def running_paragraphs(text: str, span: Span) -> list[Span]:
    return [trimmed(text, match.span()) for match in PARAGRAPH.finditer(text, *span) if is_running(match[0])]


def length(spans: list[Span]) -> int:
    return sum(end - start for start, end in spans)
