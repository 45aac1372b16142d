"""The `[corpus]` table."""

import re
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

Format = Literal["nltk", "jsonl", "parquet", "sentences", "merged", "stylo", "fasttext"]

_SIZE = re.compile(r"(?:(\d{1,3}(?:[, ]\d{3})+|\d{1,12}(?:\.\d+)?)\s*)?([a-z]+?)s?")
_UNITS = {
    "b": ("bytes", 1),
    "byte": ("bytes", 1),
    "kb": ("bytes", 1_000),
    "kib": ("bytes", 1_024),
    "mb": ("bytes", 1_000_000),
    "char": ("chars", 1),
    "character": ("chars", 1),
    "word": ("words", 1),
    "sentence": ("sentences", 1),
    "paragraph": ("paragraphs", 1),
    "chapter": ("chapters", 1),
    "work": ("work", 1),
}


class ChunkSize(NamedTuple):
    amount: int
    unit: str

    @classmethod
    def parse(cls, text: str) -> "ChunkSize":
        if (match := _SIZE.fullmatch(text.strip().lower().replace("_", ""))) and match[2] in _UNITS:
            unit, scale = _UNITS[match[2]]
            amount = round(float(re.sub("[, ]", "", match[1] or "1")) * scale, 6)
            number_fits = match[1] or unit in ("paragraphs", "chapters", "work")
            if number_fits and amount >= 1 and amount.is_integer() and (unit != "work" or amount == 1):
                return cls(int(amount), unit)
        raise ValueError(
            f'`chunk = "{text}"` is no size. Write it like "10kB", "256 chars", "500 words", '
            '"4 sentences", "paragraph", "chapter" or "work"'
        )


class CorpusSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    label: str = "author"
    classes: tuple[str, ...] = ()
    chunk: str = "10kB"
    split: str = "work"
    test: Annotated[float, Meta(gt=0, lt=1)] = 0.25
    validation: Annotated[float, Meta(ge=0, lt=1)] = 0.0
    balance: bool = True
    per_label: Annotated[int, Meta(ge=2)] | None = None
    fraction: Annotated[float, Meta(gt=0, le=1)] = 1.0
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 0
    typography: Literal["uniform", "original"] = "uniform"
    mask_names: bool = False
    formats: Annotated[tuple[Format, ...], Meta(min_length=1)] = ("nltk",)
    lowercase_sentences: bool = False

    def __post_init__(self) -> None:
        ChunkSize.parse(self.chunk)
        if self.test + self.validation >= 1:
            raise ValueError("`test` and `validation` leave nothing to train on. Lower one of them")
        if self.per_label and self.per_label < len(self.shares):
            raise ValueError("`per_label` must leave a chunk for each split. Raise it")

    @property
    def size(self) -> ChunkSize:
        return ChunkSize.parse(self.chunk)

    @property
    def shares(self) -> dict[str, float]:
        """The share of each split that is in use."""
        shares = {"train": 1 - self.test - self.validation, "validation": self.validation, "test": self.test}
        return {split: share for split, share in shares.items() if share}
