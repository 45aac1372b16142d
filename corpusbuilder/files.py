"""Writes that appear whole or not at all, and versioned JSON records."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import xxhash

from corpusbuilder.errors import CorpusBuilderError

T = TypeVar("T")

PARTIAL = ".corpusbuilder-partial"


def write_atomic(path: Path, data: bytes) -> None:
    """Replace `path` by rename, so that a reader or a kill never meets half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(6).hex()}{PARTIAL}")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """Yield an empty folder, which takes the place of `path` if the block succeeds."""
    partial = path.with_name(f".{path.name}{PARTIAL}")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir(parents=True)
    try:
        yield partial
        shutil.rmtree(path, ignore_errors=True)
        partial.rename(path)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def digest(*values: Any) -> str:
    """A hash of settings and records, which tells whether an output is fresh."""
    return xxhash.xxh3_128_hexdigest(msgspec.json.encode(values, order="deterministic", enc_hook=str))


def write_record(path: Path, record: Any) -> None:
    write_atomic(path, msgspec.json.format(msgspec.json.encode(record)) + b"\n")


def read_record(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except msgspec.DecodeError as error:
        raise CorpusBuilderError(
            f"{path} is damaged, or comes from a newer corpusbuilder ({error}). "
            "Upgrade, or delete it and run again."
        ) from None
