"""The `[clean]` table. A work can set any of these keys for itself."""

from typing import Literal

from msgspec import Struct


class CleanSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    keep: Literal["text", "book"] = "text"
    markup: Literal["plain", "markdown"] = "plain"
    encoding: str | None = None
    select: str | None = None
    disable: tuple[str, ...] = ()
    cut: tuple[str, ...] = ()
    start: str | None = None
    end: str | None = None
    headings: str | None = None
