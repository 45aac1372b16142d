"""What an audit finds. Offsets and line numbers count in the extracted text."""

import json
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from corpusbuilder.audit.concerns import CONCERNS


class Excerpt(Struct, frozen=True, omit_defaults=True):
    """A stretch of text in its context. A long one is folded: `opening`, `folded` characters, `closing`."""

    start: int
    end: int
    first_line: int
    last_line: int
    before: str
    opening: str
    after: str
    folded: int = 0
    middle: str = ""  # the folded characters, unless they are very many
    closing: str = ""

    @property
    def size(self) -> int:
        return self.end - self.start

    @property
    def lines(self) -> str:
        if self.first_line == self.last_line:
            return f"line {self.first_line}"
        return f"lines {self.first_line}–{self.last_line}"


class ShownCut(Struct, frozen=True):
    rule: str
    excerpt: Excerpt


class Mend(Struct, frozen=True):
    """A change to the work's entry in the manifest."""

    action: Literal["set", "remove"]
    key: str
    value: str | tuple[str, ...]

    @property
    def line(self) -> str:
        return toml_line(self.key, self.value)


class Concern(Struct, frozen=True):
    """`size` is the characters at stake. `mend` is None where no setting helps."""

    name: str
    message: str
    size: int
    excerpt: Excerpt
    mend: Mend | None

    @property
    def risk(self) -> float:
        """The kind's weight, and up to as much again for the size."""
        return CONCERNS[self.name].weight * (1 + self.size / (self.size + 5000))


class Change(Struct, frozen=True):
    """Words that only one of two cleanings kept. The excerpt counts in the cleaned text that has them."""

    now: Literal["cut", "kept"]
    excerpt: Excerpt


class Tally(Struct, frozen=True):
    cuts: int
    characters: int


class Mark(Struct, frozen=True, array_like=True):
    """Where cuts fall, in thousandths of the book. One too small to draw has no width."""

    rule: str
    start: int
    width: int


class Summary(Struct, frozen=True):
    """What a list of works shows of each."""

    characters: int
    rules: dict[str, Tally]
    marks: list[Mark]
    concerns: list[Concern]
    newly_cut: int = 0
    newly_kept: int = 0

    @property
    def share_removed(self) -> float:
        return sum(tally.characters for tally in self.rules.values()) / max(1, self.characters)

    @property
    def cuts(self) -> int:
        return sum(tally.cuts for tally in self.rules.values())


class Details(Struct, frozen=True, kw_only=True):
    version: Literal[1] = 1
    cuts: list[ShownCut]
    changes: list[Change]


class AuditedWork(Struct, frozen=True, kw_only=True):
    """`key` changes whenever the audit does. A work that could not be audited has a `failure`."""

    name: str
    title: str
    author: str
    source: str
    accept: tuple[str, ...]
    key: str
    summary: Summary
    failure: str = ""

    @property
    def open_concerns(self) -> list[Concern]:
        return [concern for concern in self.summary.concerns if concern.name not in self.accept]

    @property
    def needs_attention(self) -> bool:
        return bool(self.failure or self.open_concerns)

    @property
    def risk(self) -> float:
        """Any open concern outranks all works without one, which go by the share removed."""
        risks = sorted((concern.risk for concern in self.open_concerns), reverse=True)
        # Concerns often share a cause, so each further one counts for less.
        combined = sum(risk / rank for rank, risk in enumerate(risks, 1))
        return combined + bool(self.failure) + self.summary.share_removed

    def accept_line(self, concern: Concern) -> str:
        return toml_line("accept", (*self.accept, concern.name))


def toml_line(key: str, value: str | Sequence[str]) -> str:
    if isinstance(value, str):
        return f"{key} = {_toml_string(value)}"
    return f"{key} = [{', '.join(map(_toml_string, value))}]"


def _toml_string(text: str) -> str:
    if "\\" in text and "'" not in text and text.isprintable():
        return f"'{text}'"
    escaped = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in escaped)
