"""The steps of cleaning, in order."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
from xxhash import xxh3_128_hexdigest

from corpusbuilder import limits
from corpusbuilder.cleaners import cuts as cutting
from corpusbuilder.cleaners.checking import check_settings
from corpusbuilder.cleaners.extract import extract, refuse_too_large
from corpusbuilder.cleaners.overrides import compile_pattern, find_overrides
from corpusbuilder.cleaners.records import Cleaned, Cut, Section
from corpusbuilder.cleaners.reflow import reflow, tidy
from corpusbuilder.cleaners.sections import find_sections, sections_by_pattern
from corpusbuilder.cleaners.spacing import translated
from corpusbuilder.cleaners.survey import Survey
from corpusbuilder.errors import CleanError, UsageError, suggestion
from corpusbuilder.settings.clean import CleanSettings

_WORD_BYTES = bytes(byte if byte > 127 or chr(byte).isalnum() else 0 for byte in range(256))
_TYPOGRAPHY = "“”‘’—–…«»\xa0"
_LICENCE_WORDS = re.compile(
    r"gutenberg|licen[cs]e|copyright|e-?(?:book|text)|refund|donation|trademark|warrant"
)


def clean_file(path: str | PathLike[str], keep: str = "text", **settings: Any) -> Cleaned:
    """Clean a text, HTML or EPUB file. The settings are the keys of a manifest's `[clean]` table."""
    for key in settings.keys() - set(CleanSettings.__struct_fields__):
        raise UsageError(f"There is no setting `{key}`. {suggestion(key, CleanSettings.__struct_fields__)}")
    try:
        chosen = msgspec.convert({"keep": keep, **settings}, CleanSettings)
    except msgspec.ValidationError as error:
        raise UsageError(f"A cleaning setting is wrong: {error}") from error
    try:
        with Path(path).open("rb") as file:
            size = Path(path).stat().st_size
            refuse_too_large(size)
            # A pipe or a device has no size, and may have no end.
            data = file.read(size or limits.FILE_BYTES + 1)
    except OSError as error:
        raise CleanError(f"{path}: {error.strerror}.") from error
    except CleanError as error:
        raise CleanError(f"{path}: {error}") from error
    return clean_pages([data], chosen, str(path))


def clean_bytes(
    data: bytes, settings: CleanSettings, name: str = "", *, lenient: frozenset[str] = frozenset()
) -> Cleaned:
    return clean_pages([data], settings, name, lenient=lenient)


def clean_pages(
    pages: Sequence[bytes], settings: CleanSettings, name: str = "", *, lenient: frozenset[str] = frozenset()
) -> Cleaned:
    """Clean pages as one work. An override that matches nothing is an error, unless it is in `lenient`."""
    check_settings(settings)
    try:
        return _clean(pages, settings, name, lenient)
    except CleanError as error:
        raise CleanError(f"{name}: {error}" if name else str(error)) from error


def _clean(pages: Sequence[bytes], settings: CleanSettings, name: str, lenient: frozenset[str]) -> Cleaned:
    extraction = extract(pages, settings.encoding, settings.select, name)
    survey = Survey(extraction)
    extracted = survey.document.text
    found, flags = survey.findings(settings.keep, settings.disable)
    found, unmatched = find_overrides(extracted, settings, cutting.disjoint(extracted, found))
    cuts = cutting.disjoint(extracted, found) if settings.cut or settings.start or settings.end else found
    if settings.markup == "markdown" and extraction.render_markdown:
        text = extraction.render_markdown(extracted, cuts)
    elif settings.keep == "book":
        text = tidy(cutting.apply(extracted, cuts))
    else:
        text = reflow(cutting.apply(extracted, cuts), extraction.hard_wrapped)

    sections = partial(find_sections, text, survey.document)
    if settings.headings:
        if own_sections := sections_by_pattern(text, compile_pattern(settings.headings)):
            sections = partial(list[Section], own_sections)
        else:
            unmatched[settings.headings] = "headings"
    if settings.select and not extraction.selected:
        unmatched = {settings.select: "select", **unmatched}
    for value, key in unmatched.items():
        if value not in lenient:
            raise CleanError(f"`{key}` matches nothing: {value!r}. Correct it or remove it.")
    _refuse_remains(text, survey, settings)

    if settings.encoding or extraction.selected:
        hash_words = partial(words_hash, pages)
    else:
        hash_words = partial(_hash_words, extracted, survey.boilerplate)
    flags = [flag for flag in flags if not _is_cut(flag.start, flag.end, cuts)]
    return Cleaned(text, extracted, cuts, survey.metadata, flags, tuple(unmatched), sections, hash_words)


def _is_cut(start: int, end: int, cuts: list[Cut]) -> bool:
    """A doubt about text that another rule or the user cut is settled."""
    number = bisect_right(cuts, start, key=lambda cut: cut.start) - 1
    return number >= 0 and cuts[number].end >= end and cuts[number].rule not in ("header", "footer")


def _refuse_remains(text: str, survey: Survey, settings: CleanSettings) -> None:
    if not any(map(str.isalnum, text)):
        if not any(map(str.isalnum, survey.document.text)):
            raise CleanError("The file holds no text.")
        remedy = 'Try `keep = "book"`, or check' if settings.keep == "text" else "Check"
        raise CleanError(f"Cleaning leaves nothing. {remedy} the source and the work's overrides.")
    if survey.is_distributed and len(text) < 25_000 and not settings.disable:
        licence_words = len(_LICENCE_WORDS.findall(text.lower()))
        if licence_words >= 3 and 150 * licence_words > len(text):
            raise CleanError(
                "Cleaning leaves little more than a licence. Check that the source holds the book."
            )


def words_hash(pages: Sequence[bytes]) -> str:
    """A hash of a work's words, boilerplate aside. Wrapping, punctuation and encoding do not change it."""
    survey = Survey(extract(pages, None, None, ""))
    return _hash_words(survey.document.text, survey.boilerplate)


def _hash_words(extracted: str, boilerplate: list[Cut]) -> str:
    text = cutting.apply(extracted, cutting.disjoint(extracted, boilerplate))
    for mark in _TYPOGRAPHY:
        text = text.replace(mark, " ")
    return xxh3_128_hexdigest(translated(text.encode(), _WORD_BYTES))
