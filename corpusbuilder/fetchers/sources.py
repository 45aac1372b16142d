"""Finds the files of a work, and downloads them only when it must."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from corpusbuilder.fetchers.gutenberg import MirrorChoice, Mirrors, book_files
from corpusbuilder.fetchers.lock import Pin
from corpusbuilder.fetchers.store import RawStore, SourceFile
from corpusbuilder.manifest import Work
from corpusbuilder.urls import redact

if TYPE_CHECKING:
    from corpusbuilder.fetchers.http import Client
    from corpusbuilder.fetchers.site import Sites


class Fetcher:
    """With `update`, what raw/ and the lock file hold is ignored."""

    def __init__(self, raw: Path, mirror: MirrorChoice, *, update: bool) -> None:
        self._store = RawStore(raw)
        self.update = update
        self._client: Client | None = None
        self._sites: Sites | None = None
        self.mirrors = Mirrors(mirror, self._store, self._connect)

    def files(self, work: Work, pin: Pin | None, manifest_folder: Path) -> list[SourceFile]:
        if work.path:
            return [SourceFile(work.path, str(manifest_folder / work.path))]
        if pin and (stored := self._store.pinned(pin)):
            return stored
        reuse = not (pin or self.update)
        if work.gutenberg:
            return [self._book(work.gutenberg, work.format, pin, reuse)]
        if reuse and not work.follow and (page := self._store.latest(work.source)):
            return [page]
        return self._pages(work.url or "", work.follow)

    @property
    def downloads(self) -> int:
        return self._store.downloads

    def holds(self, path: str) -> bool:
        """Whether `path` is in this workspace's raw/, and not in one that it was copied from."""
        return path.startswith(f"{self._store.folder}{os.sep}")

    def _book(self, book: int, edition: str, pin: Pin | None, reuse: bool) -> SourceFile:
        pinned = [file.location for file in pin.files] if pin else []
        locations = sorted(book_files(book, edition), key=lambda location: location not in pinned)
        what = f"the HTML edition of book {book}" if edition == "html" else f"book {book}"
        return self.mirrors.first_of(locations, what, reuse=reuse)

    def _pages(self, url: str, follow: str | None) -> list[SourceFile]:
        from corpusbuilder.fetchers.site import Sites, linked_pages

        self._sites = self._sites or Sites(self._connect())
        page = self._sites.page(url)
        if not follow:
            return [self._store.put(redact(url), page.body)]
        links = linked_pages(page, follow)
        return [self._store.put(redact(link), self._sites.page(link, origin=url).body) for link in links]

    def _connect(self) -> "Client":
        # Imported late: most runs need no network, and requests takes a tenth of a second to load.
        from corpusbuilder.fetchers.http import Client

        self._client = self._client or Client()
        return self._client
