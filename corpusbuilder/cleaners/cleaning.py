"""The steps of cleaning, in order."""

import re
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from corpusbuilder.cleaners.records import Cleaned, Cut, Metadata, Section
from corpusbuilder.errors import CleanError, UsageError, suggestion
from corpusbuilder.settings.clean import CleanSettings

BOILERPLATE_RULES = ("header", "footer")
RULES = BOILERPLATE_RULES
RULES_VERSION = "0"


def check_settings(settings: CleanSettings) -> None:
    for rule in settings.disable:
        if rule not in RULES:
            raise UsageError(f"There is no rule `{rule}`. {suggestion(rule, RULES)}")


def clean_file(path: str | PathLike[str], keep: Any = "text", **settings: Any) -> Cleaned:
    return clean_bytes(Path(path).read_bytes(), CleanSettings(keep=keep, **settings), str(path))


def clean_bytes(
    data: bytes, settings: CleanSettings, name: str = "", *, lenient: frozenset[str] = frozenset()
) -> Cleaned:
    return clean_pages([data], settings, name, lenient=lenient)


def _extract(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit
    from lxml import html

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "<html" in text[:2000].lower():
        text = html.fromstring(text.replace("</p>", "</p>\n\n").encode()).text_content()
    return text.replace("\r\n", "\n")


def clean_pages(
    pages: Sequence[bytes], settings: CleanSettings, name: str = "", *, lenient: frozenset[str] = frozenset()
) -> Cleaned:
    extracted = "\n\n".join(map(_extract, pages))
    start, end, cuts = 0, len(extracted), []
    if match := re.search(r"\*\*\* ?START OF[^*]*\*+", extracted):
        cuts.append(Cut(0, start := match.end(), "header"))
    if match := re.search(r"End of (the )?Project Gutenberg|\*\*\* ?END OF", extracted[start:]):
        cuts.append(Cut(end := start + match.start(), len(extracted), "footer"))
    text = "\n\n".join(" ".join(p.split()) for p in extracted[start:end].split("\n\n") if p.strip())
    if not text:
        raise CleanError(f"{name}: cleaning leaves nothing.")
    fields = dict(re.findall(r"(?m)^(Title|Author): (.*)", extracted[:start]))
    metadata = Metadata(fields.get("Title"), (fields["Author"],) if "Author" in fields else ())
    return Cleaned(text, extracted, cuts, [Section("", 0, len(text), "chapter")], metadata, [])


def words_hash(pages: Sequence[bytes]) -> str:
    return clean_pages(pages, CleanSettings(keep="book")).words_hash()
