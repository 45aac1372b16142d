"""The lock file: what was fetched, and what each catalog query found."""

import hashlib
from pathlib import Path
from typing import Literal

from msgspec import Struct

from corpusbuilder.files import read_record, write_record


class PinnedFile(Struct, frozen=True):
    """`location` is a path inside a mirror, or a URL."""

    location: str
    sha256: str


class Pin(Struct, frozen=True):
    files: tuple[PinnedFile, ...]
    words: str


class FoundBook(Struct, frozen=True):
    gutenberg: int
    author: str
    title: str


class Lock(Struct):
    version: Literal[1] = 1
    downloads: dict[str, Pin] = {}
    queries: dict[str, list[FoundBook]] = {}


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_lock(path: Path) -> Lock:
    return read_record(path, Lock) if path.exists() else Lock()


def write_lock(path: Path, lock: Lock) -> None:
    """Write the lock if it changed, so that a read-only folder of manifests still serves."""
    if lock != read_lock(path):
        write_record(
            path,
            Lock(downloads=dict(sorted(lock.downloads.items())), queries=dict(sorted(lock.queries.items()))),
        )
