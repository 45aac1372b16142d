"""The fetch and clean stages: brings a manifest's works, its lock file and its ledger up to date."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from corpusbuilder import cleaners
from corpusbuilder.builder.works import CleanedWork
from corpusbuilder.errors import CleanError, CorpusBuilderError, FetchError, ManifestError, UsageError
from corpusbuilder.fetchers.lock import Lock, Pin, write_lock
from corpusbuilder.fetchers.sources import Fetcher
from corpusbuilder.fetchers.store import SourceFile
from corpusbuilder.files import stamp
from corpusbuilder.manifest import Manifest, Work
from corpusbuilder.naming import counted
from corpusbuilder.pipeline.forecast import warn_of_many_files
from corpusbuilder.pipeline.freshness import Freshness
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
    force: bool
    _failures: dict[str, CorpusBuilderError] = field(default_factory=dict)

    def fetch(self) -> None:
        from corpusbuilder.pipeline.jobs import pin_work

        jobs = self._jobs(
            [work for work in self.works if not (work.path or self._freshness.is_fetched(work))]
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
        fresh = {work.id for work in self.works if self._freshness.is_cleaned(work)}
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
        return self._freshness.sources(work, self._ledger.works[work.id].pin)

    def _run(self, jobs: Sequence["WorkJob"]) -> int:
        from corpusbuilder.pipeline.jobs import clean_work

        saved, redone = time.monotonic(), 0
        try:
            for job, result in zip(
                jobs, self.workers.map(clean_work, jobs, _size(jobs), "Cleaning"), strict=True
            ):
                self._note_result(job.work, result.pin if isinstance(result, Entry) else result)
                if isinstance(result, Entry):
                    redone += not job.old or replace(job.old, sources=result.sources) != result
                    self._ledger.works[job.work.id] = result
                if time.monotonic() - saved > _CHECKPOINT_SECONDS:
                    self.shelf.write_ledger(self._ledger)
                    saved = time.monotonic()
        finally:
            self.shelf.write_ledger(self._ledger)
        return redone

    @cached_property
    def _freshness(self) -> Freshness:
        return Freshness(self.works, self.manifest.path, self.lock, self.shelf, self.fetcher)

    @property
    def _ledger(self) -> Ledger:
        return self._freshness.ledger

    def _jobs(self, works: Sequence[Work]) -> list["WorkJob"]:
        jobs = list(self._locate(works)) if works else []
        self.progress.note(
            f"fetch: {counted(len(self.works), 'work')}, {counted(self.fetcher.downloads, 'file')} downloaded"
        )
        return jobs

    def _locate(self, works: Sequence[Work]) -> Iterator["WorkJob"]:
        from corpusbuilder.pipeline.jobs import WorkJob

        freshness = self._freshness
        for work in self.progress.track(works, "Fetching", len(works)):
            pin, old = freshness.pin(work), self._ledger.works.get(work.id)
            try:
                files = freshness.sources(work, pin)
            except FetchError as error:
                self._note_result(work, error)
            else:
                name = freshness.names[work.id]
                yield WorkJob(work, files, pin, freshness.recipe(work), name, old, self.shelf, self.force)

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
