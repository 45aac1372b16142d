"""Project Gutenberg's mirrors: which files hold a book, and who has them."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from corpusbuilder.errors import FetchError, UsageError
from corpusbuilder.fetchers.failures import Missing, Outage
from corpusbuilder.fetchers.inspection import reaches_its_end, reject_error_page
from corpusbuilder.fetchers.store import RawStore, SourceFile
from corpusbuilder.urls import is_gutenberg_site, is_url, redact

if TYPE_CHECKING:
    from corpusbuilder.fetchers.http import Client

MirrorChoice = str | os.PathLike[str] | Sequence[str] | None

PUBLIC_MIRRORS = (
    "https://gutenberg.pglaf.org/",
    "https://mirror.cs.odu.edu/gutenberg/",
    "http://mirrors.xmission.com/gutenberg/",
    "http://mirror.csclub.uwaterloo.ca/gutenberg/",
)


def book_files(book: int, edition: str) -> list[str]:
    """The files that can hold a book, best first. ASCII editions come late, as they lose accents."""
    generated = f"cache/epub/{book}/pg{book}"
    source = f"{'/'.join(str(book)[:-1] or '0')}/{book}/{book}"
    text = [f"{generated}.txt", f"{source}-0.txt", f"{source}-8.txt", f"{source}-5.txt", f"{source}.txt"]
    html = [f"{generated}-images.html", f"{source}-h/{book}-h.htm", f"{source}-h/{book}-h.html"]
    return html if edition == "html" else text + html


class Mirrors:
    def __init__(self, mirror: MirrorChoice, store: RawStore, client: Callable[[], "Client"]) -> None:
        given = [mirror] if isinstance(mirror, str | os.PathLike) else mirror
        mirrors = [str(m) for m in given or [os.environ.get("CORPUSBUILDER_MIRROR")] if m]
        if any(map(is_gutenberg_site, mirrors)):
            raise UsageError("gutenberg.org blocks programs that download from it. Name a mirror instead.")
        self._mirrors = [m if is_url(m) else _folder(m) for m in mirrors or PUBLIC_MIRRORS]
        self._store = store
        self._client = client

    def first_of(self, locations: Sequence[str], what: str, *, reuse: bool) -> SourceFile:
        """The best of `locations` on the first mirror that has one. With `reuse`, raw/ counts too."""
        outages = []
        for mirror in self._mirrors:
            try:
                if found := self._search(mirror, locations, reuse):
                    return found
            except Outage as outage:
                outages.append(f"{redact(mirror)}: {outage}")
        if outages:
            raise FetchError(
                f"the mirror is unavailable ({'; '.join(outages)}). Try later, or name another with --mirror."
            )
        mirrors = ", ".join(map(redact, self._mirrors))
        raise Missing(
            f"{what} was not found on {mirrors}. Check the entry, or name another mirror with --mirror."
        )

    def _search(self, mirror: str, locations: Sequence[str], reuse: bool) -> SourceFile | None:
        if not is_url(mirror):
            for location in locations:
                if (path := Path(f"{mirror}/{location}")).is_file():
                    return SourceFile(location, str(path))
        if reuse and (stored := next(filter(None, map(self._store.latest, locations)), None)):
            return stored
        if is_url(mirror):
            return self._download(mirror, locations)
        if not Path(mirror).is_dir():
            raise Outage("there is no such folder")
        return None

    def _download(self, mirror: str, locations: Sequence[str]) -> SourceFile | None:
        # Only "not found" leads to a lesser file: an outage must not change which edition is used.
        for location in locations:
            try:
                page = self._client().get(f"{mirror.rstrip('/')}/{location}", partial(_inspect, location))
            except Missing:
                continue
            except FetchError as error:
                raise Outage(str(error)) from None
            return self._store.put(location, page.body)
        return None


def _folder(mirror: str) -> str:
    if mirror.lower().startswith("file:"):
        from urllib.parse import urlsplit
        from urllib.request import url2pathname

        mirror = url2pathname(urlsplit(mirror).path)
    elif "://" in mirror:
        raise UsageError(f"The mirror {redact(mirror)} must be a folder, or start with http:// or https://.")
    return str(Path(mirror).expanduser().resolve())


def _inspect(location: str, body: bytes) -> None:
    reject_error_page(body, location, from_mirror=True)
    # Generated files always close as they open. Some files that volunteers made do not.
    if location.startswith("cache/") and reaches_its_end(body) is False:
        raise Outage("the download was cut short")
