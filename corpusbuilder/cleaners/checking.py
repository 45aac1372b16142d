"""Checking the cleaning settings before any file is read."""

import re

from corpusbuilder.cleaners.overrides import compile_pattern
from corpusbuilder.cleaners.rules import RULES
from corpusbuilder.errors import UsageError, suggestion
from corpusbuilder.settings.clean import CleanSettings


def check_settings(settings: CleanSettings) -> None:
    for rule in settings.disable:
        if rule not in RULES:
            raise UsageError(f"`disable` names an unknown rule, `{rule}`. {suggestion(rule, RULES)}")
    for key in ("encoding", "select", "start", "end", "headings"):
        if (value := getattr(settings, key)) is not None and not value.strip():
            raise UsageError(f"`{key}` is empty. Give it a value or remove it.")
    for pattern in settings.cut:
        _check_pattern("cut", pattern)
    if settings.headings:
        _check_pattern("headings", settings.headings)
    if settings.encoding:
        _check_encoding(settings.encoding)
    if settings.select:
        _check_selector(settings.select)


def _check_pattern(key: str, pattern: str) -> None:
    try:
        compile_pattern(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise UsageError(f"`{key}` is not a regular expression: {pattern!r} ({error}).") from error


def _check_encoding(encoding: str) -> None:
    try:
        b"text".decode(encoding, "ignore")
    except (LookupError, ValueError) as error:
        raise UsageError(
            f"`encoding` is unknown: {encoding!r}. Use a name such as `cp1251` or `big5`."
        ) from error


def _check_selector(select: str) -> None:
    from cssselect import SelectorError
    from lxml.cssselect import CSSSelector
    from lxml.etree import Element, XPathError

    try:
        CSSSelector(select, translator="html")(Element("html"))
    except (SelectorError, XPathError, ValueError, RecursionError) as error:
        raise UsageError(f"`select` is not a CSS selector: {select!r} ({error}).") from error
