"""raw/: downloads as received. A file's name holds its checksum, so none is ever replaced by other bytes."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from corpusbuilder.fetchers.lock import Pin, checksum
from corpusbuilder.files import write_atomic
from corpusbuilder.naming import short_hash, slug
from corpusbuilder.urls import host, is_url

_DIGITS = 16


class SourceFile(NamedTuple):
    """A file of a work: where it came from, and where it can be read now."""

    location: str
    path: str


@dataclass
class RawStore:
    folder: Path
    downloads: int = 0

    def put(self, location: str, data: bytes) -> SourceFile:
        path = self._path(location, checksum(data)[:_DIGITS])
        write_atomic(path, data)
        self.downloads += 1
        return SourceFile(location, str(path))

    def pinned(self, pin: Pin) -> list[SourceFile] | None:
        """The files of `pin`, if all are here and whole."""
        files = [SourceFile(f.location, str(self._path(f.location, f.sha256[:_DIGITS]))) for f in pin.files]
        return files if all(_is_whole(Path(file.path)) for file in files) else None

    def latest(self, location: str) -> SourceFile | None:
        """The newest whole download of `location`, which another manifest may have made."""
        pattern = self._path(location, "?" * _DIGITS)
        copies = sorted(
            pattern.parent.glob(pattern.name), key=lambda path: path.stat().st_mtime_ns, reverse=True
        )
        return next((SourceFile(location, str(path)) for path in copies if _is_whole(path)), None)

    def _path(self, location: str, digits: str) -> Path:
        # A lock file can come from a stranger, so no part of it is used as it stands.
        if is_url(location):
            name = PurePosixPath(unquote(urlsplit(location).path) if host(location) else "")
            folder, stem = (
                f"web/{slug(host(location))}",
                f"{slug(name.stem or 'index')}-{short_hash(location)}",
            )
        else:
            name = PurePosixPath(location)
            number = re.search(r"\d{1,7}", name.stem)
            folder, stem = f"gutenberg/{number[0] if number else 'feeds'}", slug(name.stem)
        suffix = name.suffix.lower() if re.fullmatch(r"\.[A-Za-z]{2,8}", name.suffix) else ".html"
        return self.folder / folder / f"{stem}.{re.sub('[^0-9a-f?]', '', digits)}{suffix}"


def _is_whole(path: Path) -> bool:
    return path.is_file() and f".{checksum(path.read_bytes())[:_DIGITS]}." in path.name
