"""Bytes become a cleaned work: extraction, then rules that return cuts, then reflow."""

from pathlib import Path

from xxhash import xxh3_64_hexdigest

from corpusbuilder import naming
from corpusbuilder.cleaners.checking import check_settings
from corpusbuilder.cleaners.cleaning import clean_bytes, clean_file, clean_pages, words_hash
from corpusbuilder.cleaners.records import Cleaned, Cut, Flag, Metadata, Section
from corpusbuilder.cleaners.rules import BOILERPLATE_RULES, RULES

# Changes with any change to the rules, so that no stale work counts as fresh.
_CODE = [*sorted(Path(__file__).parent.rglob("*.py")), Path(naming.__file__)]
RULES_VERSION = xxh3_64_hexdigest(b"".join(path.read_bytes().replace(b"\r", b"") for path in _CODE))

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
