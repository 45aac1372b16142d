"""What the last run cleaned, and from what. It tells fresh works from stale ones without reading them."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec
import xxhash
from msgspec import Struct

from corpusbuilder.cleaners.records import Metadata
from corpusbuilder.fetchers.lock import Pin
from corpusbuilder.files import digest, stamp, write_atomic


class Entry(Struct):
    """One cleaned work. `sources` maps the files that were read to their stamps."""

    recipe: str
    pin: Pin
    sources: dict[str, str]
    name: str
    title: str
    metadata: Metadata
    characters: int
    unmatched: tuple[str, ...]
    text_hash: str
    text_stamp: str
    outline: str


class Ledger(Struct):
    version: Literal[1] = 1
    works: dict[str, Entry] = {}


def text_hash(data: bytes) -> str:
    return xxhash.xxh3_128_hexdigest(data)


@dataclass(frozen=True)
class Shelf:
    """The files of one manifest's cleaned works, below clean/NAME. Paths are strings, for speed."""

    folder: str

    def text(self, name: str) -> str:
        return f"{self.folder}/works/{name}.txt"

    def outline(self, name: str) -> str:
        return f"{self.folder}/.state/outlines/{name}"

    def previous(self, work_id: str) -> Path:
        """The text that the cleaning before this one gave, if it was different."""
        return Path(f"{self.folder}/.state/previous/{digest(work_id)}.txt")

    @property
    def _ledger(self) -> Path:
        return Path(f"{self.folder}/.state/works.json")

    def read_ledger(self) -> Ledger:
        # It only saves work, so losing it costs a cleaning and no more.
        with suppress(FileNotFoundError, msgspec.DecodeError):
            return msgspec.json.decode(self._ledger.read_bytes(), type=Ledger)
        return Ledger()

    def write_ledger(self, ledger: Ledger) -> None:
        write_atomic(self._ledger, msgspec.json.encode(ledger))

    def is_intact(self, entry: Entry) -> bool:
        """Whether the cleaned work is as we wrote it. A file that was only touched gets its new stamp."""
        now = stamp(self.text(entry.name))
        if (
            now
            and now != entry.text_stamp
            and text_hash(Path(self.text(entry.name)).read_bytes()) == entry.text_hash
        ):
            entry.text_stamp = now
        return now == entry.text_stamp

    def is_usable(self, entry: Entry) -> bool:
        return self.is_intact(entry) and bool(stamp(self.outline(entry.outline)))

    def wrote(self, text: bytes) -> bool:
        """An outline is named after its text and written first, so this holds even after a kill."""
        return any(Path(self.outline("")).glob(f"{text_hash(text)}-*"))

    def tidy(self, before: list[Entry], now: list[Entry]) -> None:
        """Remove the files of works that are gone or renamed, but none that someone has edited."""
        names = {entry.name for entry in now}
        for entry in before:
            if entry.name not in names and self.is_intact(entry):
                (path := Path(self.text(entry.name))).unlink()
                with suppress(OSError):
                    path.parent.rmdir()
        for outline in set(os.listdir(self.outline(""))) - {entry.outline for entry in now}:  # noqa: PTH208
            Path(self.outline(outline)).unlink()
