"""What cleaning returns."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct


class Cut(NamedTuple):
    """Characters `start` to `end` of the extracted text, and the rule that removed them."""

    start: int
    end: int
    rule: str


class Section(NamedTuple):
    """Characters `start` to `end` of the cleaned text, from a heading to the next."""

    title: str
    start: int
    end: int
    kind: str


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
class Cleaned:
    text: str
    extracted: str
    cuts: list[Cut]
    sections: list[Section]
    metadata: Metadata
    flags: list[Flag]
    unmatched: tuple[str, ...] = ()

    def words_hash(self) -> str:
        from xxhash import xxh3_128_hexdigest

        return xxh3_128_hexdigest("".join(self.extracted.split()).encode())
