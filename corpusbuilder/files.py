"""Writes that appear whole or not at all, and versioned JSON records."""

import filecmp
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
import xxhash

from corpusbuilder.errors import CorpusBuilderError

if TYPE_CHECKING:
    from bs4.dammit import UnicodeDammit

T = TypeVar("T")

PARTIAL = ".corpusbuilder-partial"
_RETIRED = ".corpusbuilder-retired"
_INVENTORY = ".written.json"


def write_atomic(path: Path, data: bytes) -> None:
    """Replace `path` by rename, so that a reader or a kill never meets half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(6).hex()}{PARTIAL}")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """Yield an empty folder, which takes the place of `path` if the block succeeds.

    Files that someone else put into `path` are carried over.
    """
    partial = path.with_name(f".{os.urandom(6).hex()}{PARTIAL}")
    retired = path.with_name(f".{path.name}{_RETIRED}")
    partial.mkdir(parents=True)
    try:
        yield partial
        (partial / _INVENTORY).write_bytes(msgspec.json.encode(sorted(_files_in(partial))))
        _carry_over(path, partial)
        if path.exists():
            path.rename(retired)
        partial.rename(path)
    finally:
        _settle(retired)
        _remove(partial)


def folder_stamp(path: Path) -> str:
    """Changes when a file that `replacing_folder` wrote is changed or removed."""
    return digest([stamp(f"{path}/{name}") for name in _inventory(path)])


def recover(folder: Path) -> None:
    """Clear up after a run that was killed while it wrote below `folder`."""
    for path in list(folder.rglob(".*.corpusbuilder-*")):
        if path.name.endswith(_RETIRED):
            _settle(path)
        elif path.name.endswith(PARTIAL):
            _remove(path)


def _settle(retired: Path) -> None:
    """Put a retired folder back if nothing took its place, and otherwise remove it."""
    place = retired.with_name(retired.name[1:].removesuffix(_RETIRED))
    if retired.exists() and not place.exists():
        retired.rename(place)
    _remove(retired)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def _files_in(folder: Path) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        inside = Path(parent).relative_to(folder).as_posix()
        links = [name for name in folders if Path(parent, name).is_symlink()]
        yield from (name if inside == "." else f"{inside}/{name}" for name in files + links)


def _inventory(folder: Path) -> list[str]:
    return read_record(folder / _INVENTORY, list[str]) if (folder / _INVENTORY).is_file() else []


def _carry_over(old: Path, new: Path) -> None:
    if old.is_file():
        raise CorpusBuilderError(f"{old} is in the way, and corpusbuilder did not write it. Move it.")
    for name in set(_files_in(old)) - {_INVENTORY, *_inventory(old)}:
        if not (new / name).exists():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(old / name, new / name, follow_symlinks=False)
        elif not filecmp.cmp(old / name, new / name, shallow=False):
            raise CorpusBuilderError(
                f"{old / name} is in the way, and corpusbuilder did not write it. Move it."
            )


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


def stamp(path: str | Path) -> str:
    """A cheap sign that changes when the file does. It is empty when the file is gone."""
    try:
        status = os.stat(path)  # noqa: PTH116 (building a Path costs more than the call)
    except OSError:
        return ""
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"


def _decoded(data: bytes) -> "UnicodeDammit":
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])


def decode_text(data: bytes) -> str:
    """The text of a file as users save it, with LF line ends."""
    return (_decoded(data).unicode_markup or "").replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(data: bytes) -> str:
    return _decoded(data).original_encoding or "utf-8"
