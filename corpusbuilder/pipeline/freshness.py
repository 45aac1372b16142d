"""Tells, from stamps and hashes alone, which works need no fetching or cleaning."""

from collections.abc import Sequence
from pathlib import Path

from corpusbuilder import cleaners
from corpusbuilder.builder import FINGERPRINT_VERSION
from corpusbuilder.fetchers.lock import Lock, Pin
from corpusbuilder.fetchers.sources import Fetcher
from corpusbuilder.fetchers.store import SourceFile
from corpusbuilder.files import digest, stamp
from corpusbuilder.manifest import Work
from corpusbuilder.pipeline.filenames import work_names
from corpusbuilder.pipeline.ledger import Shelf


class Freshness:
    def __init__(
        self, works: Sequence[Work], manifest: Path, lock: Lock, shelf: Shelf, fetcher: Fetcher
    ) -> None:
        self.ledger = shelf.read_ledger()
        self.names = work_names(works)
        self._manifest_folder = manifest.resolve().parent
        self._lock = lock
        self._shelf = shelf
        self._fetcher = fetcher

    def recipe(self, work: Work) -> str:
        """Everything besides its source that decides a cleaned work."""
        versions = cleaners.RULES_VERSION, FINGERPRINT_VERSION
        return digest(versions, work.clean, work.lenient, work.title, self.names[work.id])

    def pin(self, work: Work) -> Pin | None:
        return None if self._fetcher.update or work.path else self._lock.downloads.get(work.download)

    def is_fetched(self, work: Work) -> bool:
        """Whether the locked files were read, and have not changed since. A local mirror may be gone."""
        stamps = self._source_stamps(work)
        return stamps is not None and (
            stamps == self.ledger.works[work.id].sources
            or (self._is_in_place(work) and not any(stamps.values()))
        )

    def is_cleaned(self, work: Work) -> bool:
        entry = self.ledger.works.get(work.id)
        return bool(
            entry
            and entry.recipe == self.recipe(work)
            and self._shelf.is_usable(entry)
            and self.is_fetched(work)
        )

    def sources(self, work: Work, pin: Pin | None) -> list[SourceFile]:
        """The files that were read last time if they are unchanged, or else fetched ones."""
        entry = self.ledger.works.get(work.id)
        if not entry or self._source_stamps(work) != entry.sources:
            return self._fetcher.files(work, pin, self._manifest_folder)
        return [
            SourceFile(file.location, path) for file, path in zip(entry.pin.files, entry.sources, strict=True)
        ]

    def _source_stamps(self, work: Work) -> dict[str, str] | None:
        """The present stamps of the files that were read last time, unless others are wanted now."""
        if not (entry := self.ledger.works.get(work.id)):
            return None
        if work.path:
            return {(path := str(self._manifest_folder / work.path)): stamp(path)}
        locked = (pin := self.pin(work)) and pin.files == entry.pin.files
        if locked and (self._is_in_place(work) or all(map(self._fetcher.holds, entry.sources))):
            return {path: stamp(path) for path in entry.sources}
        return None

    def _is_in_place(self, work: Work) -> bool:
        """Whether the work was read from a local mirror, whose paths end in the file's location."""
        entry = self.ledger.works[work.id]
        location = entry.pin.files[0].location
        return bool(work.gutenberg) and all(
            path.replace("\\", "/").endswith(location) for path in entry.sources
        )
