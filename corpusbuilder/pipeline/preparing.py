"""The fetch and clean stages: brings a manifest's works, its lock file and its ledger up to date."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from corpusbuilder import cleaners
from corpusbuilder.builder import FINGERPRINT_VERSION
from corpusbuilder.builder.works import CleanedWork
from corpusbuilder.errors import CleanError, CorpusBuilderError, FetchError, ManifestError, UsageError
from corpusbuilder.fetchers.lock import Lock, Pin, write_lock
from corpusbuilder.fetchers.sources import Fetcher
from corpusbuilder.fetchers.store import SourceFile
from corpusbuilder.files import digest, stamp
from corpusbuilder.manifest import Manifest, Work
from corpusbuilder.naming import counted
from corpusbuilder.pipeline.filenames import work_names
from corpusbuilder.pipeline.forecast import warn_of_many_files
from corpusbuilder.pipeline.ledger import Entry, Ledger, Shelf
from corpusbuilder.progress import Progress
from corpusbuilder.workers import Workers

if TYPE_CHECKING:
    from corpusbuilder.pipeline.jobs import WorkJob

_CHECKPOINT_SECONDS = 20


@dataclass
class Preparation:
    manifest: Manifest
    works: list[Work]
    lock: Lock
    shelf: Shelf
    fetcher: Fetcher
    workers: Workers
    progress: Progress
    update: bool
    force: bool
    _failures: dict[str, CorpusBuilderError] = field(default_factory=dict)

    def fetch(self) -> None:
        from corpusbuilder.pipeline.jobs import pin_work

        downloads = [work for work in self.works if not work.path]
        jobs = self._jobs(
            [work for work in downloads if not self._has_sources(work, in_place_may_be_gone=True)]
        )
        try:
            for job, result in zip(
                jobs, self.workers.map(pin_work, jobs, _size(jobs), "Checking"), strict=True
            ):
                self._note_result(job.work, result)
        finally:
            self._write_lock()
        self._raise_failures()

    def clean(self) -> list[CleanedWork]:
        self._check_settings()
        entries = self._ledger.works
        before = list(entries.values())
        fresh = {work.id for work in self.works if self._is_fresh(work)}
        jobs = self._jobs([work for work in self.works if work.id not in fresh])
        text_bytes = _size(jobs) + sum(entries[key].characters for key in fresh)
        warn_of_many_files(self.manifest.corpus, text_bytes, self.progress)
        try:
            redone = self._run(jobs) if jobs else 0
        finally:
            self._write_lock()
        self._raise_failures()
        now = {work.id: entries[work.id] for work in self.works}
        if jobs or len(now) < len(entries):
            self.shelf.tidy(before, list(now.values()))
            self.shelf.write_ledger(Ledger(works=now))
        self._check_shared_overrides(now)
        self.progress.note(f"clean: {counted(redone, 'work')} cleaned, {len(now) - redone:,} up to date")
        return [self._cleaned(work, now[work.id]) for work in self.works]

    def sources(self, work: Work) -> list[SourceFile]:
        """The files that the cleaned work was made from. Those of a mirror that is gone are fetched again."""
        entry = self._ledger.works[work.id]
        if work.path or not self._has_sources(work, in_place_may_be_gone=False):
            return self.fetcher.files(work, entry.pin, self._manifest_folder)
        return [
            SourceFile(file.location, path) for file, path in zip(entry.pin.files, entry.sources, strict=True)
        ]

    def _run(self, jobs: Sequence["WorkJob"]) -> int:
        from corpusbuilder.pipeline.jobs import clean_work

        saved, redone = time.monotonic(), 0
        try:
            for job, result in zip(
                jobs, self.workers.map(clean_work, jobs, _size(jobs), "Cleaning"), strict=True
            ):
                self._note_result(job.work, result.pin if isinstance(result, Entry) else result)
                if isinstance(result, Entry):
                    redone += not job.old or (job.old.recipe, job.old.pin, job.old.text_stamp) != (
                        result.recipe,
                        result.pin,
                        result.text_stamp,
                    )
                    self._ledger.works[job.work.id] = result
                if time.monotonic() - saved > _CHECKPOINT_SECONDS:
                    self.shelf.write_ledger(self._ledger)
                    saved = time.monotonic()
        finally:
            self.shelf.write_ledger(self._ledger)
        return redone

    @cached_property
    def _ledger(self) -> Ledger:
        return self.shelf.read_ledger()

    @cached_property
    def _names(self) -> dict[str, str]:
        return work_names(self.works)

    @cached_property
    def _manifest_folder(self) -> Path:
        return self.manifest.path.resolve().parent

    def _recipe(self, work: Work) -> str:
        return digest(
            cleaners.RULES_VERSION,
            FINGERPRINT_VERSION,
            work.clean,
            work.lenient,
            work.title,
            self._names[work.id],
        )

    def _pin(self, work: Work) -> Pin | None:
        return None if self.update or work.path else self.lock.downloads.get(work.download)

    def _has_sources(self, work: Work, *, in_place_may_be_gone: bool) -> bool:
        """Whether the files that the ledger names are the locked ones, and unchanged."""
        entry, pin = self._ledger.works.get(work.id), self._pin(work)
        if not entry or not (work.path or (pin and pin.files == entry.pin.files)):
            return False
        if work.path:
            return entry.sources == {(path := str(self._manifest_folder / work.path)): stamp(path)}
        stamps = {path: stamp(path) for path in entry.sources}
        in_place = work.gutenberg and all(
            path.replace("\\", "/").endswith(entry.pin.files[0].location) for path in stamps
        )
        if in_place:
            return stamps == entry.sources or (in_place_may_be_gone and not any(stamps.values()))
        return stamps == entry.sources and all(map(self.fetcher.holds, stamps))

    def _is_fresh(self, work: Work) -> bool:
        entry = self._ledger.works.get(work.id)
        current = entry and entry.recipe == self._recipe(work) and self.shelf.is_usable(entry)
        return bool(current) and self._has_sources(work, in_place_may_be_gone=True)

    def _jobs(self, works: Sequence[Work]) -> list["WorkJob"]:
        jobs = list(self._locate(works)) if works else []
        self.progress.note(
            f"fetch: {counted(len(self.works), 'work')}, {counted(self.fetcher.downloads, 'file')} downloaded"
        )
        return jobs

    def _locate(self, works: Sequence[Work]) -> Iterator["WorkJob"]:
        from corpusbuilder.pipeline.jobs import WorkJob

        for work in self.progress.track(works, "Fetching", len(works)):
            pin, old = self._pin(work), self._ledger.works.get(work.id)
            try:
                known = self._has_sources(work, in_place_may_be_gone=False)
                files = self.sources(work) if known else self.fetcher.files(work, pin, self._manifest_folder)
            except FetchError as error:
                self._note_result(work, error)
            else:
                yield WorkJob(
                    work, files, pin, self._recipe(work), self._names[work.id], old, self.shelf, self.force
                )

    def _note_result(self, work: Work, result: Pin | CorpusBuilderError) -> None:
        if isinstance(result, CorpusBuilderError):
            self._failures[str(work)] = result
        elif not work.path:
            self.lock.downloads[work.download] = result

    def _write_lock(self) -> None:
        wanted = {work.download for work in self.works}
        self.lock.downloads = {key: pin for key, pin in self.lock.downloads.items() if key in wanted}
        write_lock(self.manifest.lock_path, self.lock)

    def _raise_failures(self) -> None:
        if self._failures:
            kind = (
                FetchError if any(isinstance(e, FetchError) for e in self._failures.values()) else CleanError
            )
            listed = "".join(f"\n  {work}: {error}" for work, error in self._failures.items())
            raise kind(f"{len(self._failures):,} of {counted(len(self.works), 'work')} failed:{listed}")

    def _check_settings(self) -> None:
        for settings, work in {work.clean: work for work in self.works}.items():
            try:
                cleaners.check_settings(settings)
            except UsageError as error:
                raise ManifestError(f"{self.manifest.path}: {work}: {error}") from None

    def _check_shared_overrides(self, entries: dict[str, Entry]) -> None:
        matched = {value for work in self.works for value in work.lenient - set(entries[work.id].unmatched)}
        if unused := {value for entry in entries.values() for value in entry.unmatched} - matched:
            raise CleanError(
                f"{self.manifest.path}: `{min(unused)}` matches nothing in any work. Correct or remove it."
            )

    def _cleaned(self, work: Work, entry: Entry) -> CleanedWork:
        paths = self.shelf.text(entry.name), self.shelf.outline(entry.outline)
        return CleanedWork(
            work, entry.name, entry.title, entry.metadata, entry.characters, entry.text_hash, *paths
        )


def _size(jobs: Sequence["WorkJob"]) -> int:
    return sum(int(stamp(file.path).partition(":")[0] or 0) for job in jobs for file in job.files)
