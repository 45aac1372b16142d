"""What cleaning returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct


class Cut(NamedTuple):
    """Characters `start` to `end` of the extracted text, and the rule that removed them."""

    start: int
    end: int
    rule: str


class Section(NamedTuple):
    """Characters `start` to `end` of the cleaned text, from a heading to the next.

    An act's scenes are its `parts`, so that a work's sections never overlap.
    """

    title: str
    start: int
    end: int
    kind: str
    parts: tuple["Section", ...] = ()


class Flag(NamedTuple):
    """A place in the extracted text where a rule was unsure, and so kept the text."""

    start: int
    end: int
    name: str


class Metadata(Struct, frozen=True, omit_defaults=True):
    """What the file says of itself."""

    title: str | None = None
    authors: tuple[str, ...] = ()
    translators: tuple[str, ...] = ()
    editors: tuple[str, ...] = ()
    language: str | None = None
    rights: str | None = None
    copyrighted: bool = False


@dataclass(frozen=True)
class Extraction:
    """A file's text, and what its format already says about it."""

    text: str
    is_markup: bool = False
    hard_wrapped: bool = True
    cuts: list[Cut] = field(default_factory=list)
    metadata: Metadata = field(default_factory=Metadata)
    selected: bool = False
    render_markdown: Callable[[str, list[Cut]], str] | None = None


@dataclass(frozen=True)
class Cleaned:
    """A cleaned work. The letters of `extracted`, less the `cuts`, are the letters of `text`."""

    text: str = field(repr=False)
    extracted: str = field(repr=False)
    cuts: list[Cut] = field(repr=False)
    metadata: Metadata
    flags: list[Flag]
    unmatched: tuple[str, ...]
    _find_sections: Callable[[], list[Section]] = field(repr=False, compare=False)
    _hash_words: Callable[[], str] = field(repr=False, compare=False)

    @cached_property
    def sections(self) -> list[Section]:
        return self._find_sections()

    def words_hash(self) -> str:
        """The same value as `words_hash(pages)`, without reading the pages again."""
        return self._hash_words()
