"""A cleaned work as the builder takes it. Its text stays on disk until a job needs it."""

from pathlib import Path

import msgspec
from msgspec import Struct

from corpusbuilder.cleaners.records import Metadata, Section
from corpusbuilder.manifest import Work


class Outline(Struct):
    """What the builder needs of a work besides its text, noted while cleaning has it in memory."""

    sections: list[Section]
    fingerprints: bytes


class CleanedWork(Struct, frozen=True):
    entry: Work
    name: str
    title: str
    metadata: Metadata
    characters: int
    text_hash: str
    path: str
    outline_path: str

    def text(self) -> str:
        return Path(self.path).read_bytes().decode()

    def outline(self) -> Outline:
        return msgspec.msgpack.decode(Path(self.outline_path).read_bytes(), type=Outline)

    def label(self, key: str) -> str | None:
        """The work's value for a `label` or `split` setting."""
        built_in = {"author": self.entry.author, "work": self.name.partition("/")[2]}
        return self.entry.labels.get(key) or built_in.get(key)

    def classes(self, key: str) -> set[str]:
        """The classes that the manifest gives the work. Speakers are known only from its text."""
        return {part.label for part in self.entry.parts} or set(filter(None, [self.label(key)]))

    def __str__(self) -> str:
        return f"{self.title} ({self.entry.source})"
