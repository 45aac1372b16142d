"""A manifest as the stages see it: inheritance applied, globs expanded, entries in a fixed order."""

import re
from pathlib import Path
from typing import Literal

from msgspec import Struct

from corpusbuilder.settings.baseline import BaselineSettings
from corpusbuilder.settings.clean import CleanSettings
from corpusbuilder.settings.corpus import CorpusSettings
from corpusbuilder.urls import redact

Side = Literal["train", "validation", "test"]

_SECTION_RANGE = re.compile(r"\s*(\d{1,6})\s*(?:([-–])\s*(\d{1,6})?\s*)?")


class Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A labelled stretch of a work. Parts that give no bounds share the work equally."""

    label: str
    sections: str | int | None = None
    start: str | None = None
    end: str | None = None

    def __post_init__(self) -> None:
        if self.sections is not None and (self.start or self.end):
            raise ValueError("A part takes `sections`, or `start` and `end`. Remove one kind")
        if not self.label.strip():
            raise ValueError("A part's `label` is empty. Name it")
        self.section_range()

    def section_range(self) -> tuple[int, int | None] | None:
        """The first and last section, counted from 1. The last is None for a range such as "34-"."""
        if self.sections is None:
            return None
        if match := _SECTION_RANGE.fullmatch(str(self.sections)):
            first = int(match[1])
            last = int(match[3]) if match[3] else None if match[2] else first
            if 1 <= first <= (first if last is None else last):
                return first, last
        raise ValueError(f'`sections = "{self.sections}"` is no range. Write it like "1-33", "34-" or "5"')


class Work(Struct, frozen=True, kw_only=True):
    author: str
    gutenberg: int | None = None
    url: str | None = None
    path: str | None = None
    title: str | None = None
    format: Literal["text", "html"] = "text"
    follow: str | None = None
    labels: dict[str, str] = {}
    split: Side | None = None
    parts: tuple[Part, ...] = ()
    confirm_author: bool = False
    accept: tuple[str, ...] = ()
    clean: CleanSettings = CleanSettings()
    # Overrides that the work shares with others, and that need only match in one of them.
    lenient: frozenset[str] = frozenset()
    # Tells apart entries that take different stretches of one source.
    variant: str = ""

    @property
    def source(self) -> str:
        """The source as it is shown and stored: an id, a URL without credentials, or a path."""
        return str(self.gutenberg or self.path or redact(self.url or ""))

    @property
    def download(self) -> str:
        """The work's key in the lock file."""
        if self.gutenberg:
            return f"gutenberg:{self.gutenberg}" + (":html" if self.format == "html" else "")
        return f"{self.source} follow {self.follow}" if self.follow else self.source

    @property
    def id(self) -> str:
        return f"{self.path or self.download}{self.variant}"

    def __str__(self) -> str:
        return f"{self.source} ({self.author}{f', {self.title}' if self.title else ''})"


class Search(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What to look for in the catalog."""

    anywhere: str = ""
    author: str = ""
    title: str = ""
    subject: str = ""
    bookshelf: str = ""
    language: str = ""
    limit: int | None = None
    exclude: tuple[int, ...] = ()


class Query(Struct, frozen=True):
    """Each book that `search` finds becomes a copy of `template`."""

    search: Search
    template: Work


class Manifest(Struct, frozen=True, kw_only=True):
    path: Path
    description: str
    corpus: CorpusSettings
    baseline: BaselineSettings
    works: list[Work]
    queries: list[Query]

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def lock_path(self) -> Path:
        return self.path.with_suffix(".lock")
