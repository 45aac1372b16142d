"""Bytes become a cleaned work: extraction, then rules that return cuts, then reflow."""

from corpusbuilder.cleaners.cleaning import (
    BOILERPLATE_RULES,
    RULES,
    RULES_VERSION,
    check_settings,
    clean_bytes,
    clean_file,
    clean_pages,
    words_hash,
)
from corpusbuilder.cleaners.records import Cleaned, Cut, Flag, Metadata, Section

__all__ = [
    "BOILERPLATE_RULES",
    "RULES",
    "RULES_VERSION",
    "Cleaned",
    "Cut",
    "Flag",
    "Metadata",
    "Section",
    "check_settings",
    "clean_bytes",
    "clean_file",
    "clean_pages",
    "words_hash",
]
