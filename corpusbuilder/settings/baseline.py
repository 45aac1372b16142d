"""The `[baseline]` table."""

from msgspec import Struct


class BaselineSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    models: tuple[str, ...] = ("majority", "multinomial", "hybrid")
