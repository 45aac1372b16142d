"""A manifest in a workspace. Each stage first brings the earlier ones up to date."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from corpusbuilder.builder import BUILD_VERSION
from corpusbuilder.builder.corpus import Corpus, load_corpus
from corpusbuilder.builder.records import Finding
from corpusbuilder.builder.works import CleanedWork
from corpusbuilder.errors import BuildError, FetchError
from corpusbuilder.fetchers.lock import read_lock
from corpusbuilder.fetchers.sources import Fetcher
from corpusbuilder.files import digest, folder_stamp, write_atomic
from corpusbuilder.manifest import Manifest, load_manifest
from corpusbuilder.naming import counted
from corpusbuilder.pipeline.ledger import Shelf
from corpusbuilder.pipeline.preparing import Preparation
from corpusbuilder.progress import Progress
from corpusbuilder.workers import Workers
from corpusbuilder.workspace import Workspace

if TYPE_CHECKING:
    from corpusbuilder.fetchers.catalog import Catalog

StrPath = str | os.PathLike[str]

_NOTES_SHOWN = 10


@dataclass
class Project:
    manifest: Manifest
    workspace: Workspace
    fetcher: Fetcher
    workers: Workers
    progress: Progress
    force: bool

    @classmethod
    @contextmanager
    def open(
        cls,
        manifest: StrPath,
        workspace: StrPath = ".",
        mirror: StrPath | Sequence[str] | None = None,
        *,
        overrides: Sequence[str] = (),
        jobs: int | None = None,
        scheduler: str | None = None,
        update: bool = False,
        force: bool = False,
        progress: Progress | None = None,
    ) -> Iterator["Project"]:
        """Holds the workspace's lock for the length of the block."""
        loaded = load_manifest(manifest, overrides)
        space = Workspace(Path(workspace).resolve())
        progress = progress or Progress()
        fetcher = Fetcher(space.raw, mirror, update=update)
        with space.locked(progress), closing(Workers(space.root, progress, jobs, scheduler)) as workers:
            yield cls(loaded, space, fetcher, workers, progress, force)

    @property
    def folder(self) -> Path:
        return self.workspace.clean / self.manifest.name

    @cached_property
    def preparation(self) -> Preparation:
        lock = read_lock(self.manifest.lock_path)
        works = self.manifest.works
        pinned, lock.queries = lock.queries, {}
        if self.manifest.queries:
            from corpusbuilder.fetchers.queries import answer_queries, queried_works

            lock.queries = answer_queries(
                self.manifest, {} if self.fetcher.update else pinned, lambda: self._catalog
            )
            works = works + queried_works(self.manifest, lock.queries, self.progress)
        shelf = Shelf(str(self.folder))
        return Preparation(
            self.manifest,
            works,
            lock,
            shelf,
            self.fetcher,
            self.workers,
            self.progress,
            self.force,
        )

    def fetch(self) -> None:
        self.preparation.fetch()

    def clean(self) -> list[CleanedWork]:
        return self._cleaned

    def build(self) -> Corpus:
        works = self.clean()
        folder, receipt = self.folder / "corpus", self.folder / ".state" / "corpus"
        # Only what shapes the corpus counts: not where files lie, nor which concerns are accepted.
        inputs = [(_shaping(work), Path(work.outline_path).name) for work in works]
        wanted = digest(BUILD_VERSION, self.manifest.corpus, self.manifest.description, inputs)
        if receipt.is_file() and receipt.read_text() == wanted + folder_stamp(folder):
            self.progress.note("build: up to date")
            return load_corpus(folder)
        self._write_corpus(works, folder, wanted)
        write_atomic(receipt, (wanted + folder_stamp(folder)).encode())
        corpus = load_corpus(folder)
        sizes = (f"{sum(counts.values()):,} {split}" for split, counts in corpus.info.counts.items())
        self.progress.note(f"build: {counted(len(corpus.labels), 'class')}; chunks: {', '.join(sizes)}")
        return corpus

    def check(self) -> list[Finding]:
        """Every check, those that need the catalog included. It writes no corpus."""
        from corpusbuilder.builder.checks import check_works
        from corpusbuilder.builder.plan import UNSPLITTABLE, plan_corpus

        works = self.clean()
        try:
            books = {w.name: self._catalog.book(w.entry.gutenberg) for w in works if w.entry.gutenberg}
        except FetchError as error:
            self.progress.note(f"warning: checking without the catalog: {error}")
            books = {}
        findings = check_works(works, {name: book for name, book in books.items() if book})
        try:
            return findings + plan_corpus(works, self.manifest.corpus, self.workers, self.folder).findings
        except BuildError as error:
            return [*findings, Finding(UNSPLITTABLE, "", str(error), fault=True)]

    def _write_corpus(self, works: list[CleanedWork], folder: Path, wanted: str) -> None:
        from corpusbuilder.builder.checks import WRONG_AUTHOR, check_works
        from corpusbuilder.builder.plan import UNSPLITTABLE, plan_corpus
        from corpusbuilder.builder.writing import write_corpus

        findings = check_works(works, {})
        _stop_at(WRONG_AUTHOR, findings)
        plan = plan_corpus(works, self.manifest.corpus, self.workers, self.folder)
        plan.findings[:0] = findings
        _stop_at(UNSPLITTABLE, plan.findings)
        write_corpus(folder, self.manifest, wanted, works, plan, self.workers)
        for finding in plan.findings[:_NOTES_SHOWN]:
            self.progress.note(f"note: {finding.message}")
        if len(plan.findings) > _NOTES_SHOWN:
            self.progress.note(
                f"note: the data card has {counted(len(plan.findings) - _NOTES_SHOWN, 'more note')}"
            )

    @cached_property
    def _cleaned(self) -> list[CleanedWork]:
        return sorted(self.preparation.clean(), key=lambda work: work.name)

    @cached_property
    def _catalog(self) -> "Catalog":
        from corpusbuilder.fetchers.catalog import Catalog

        return Catalog(self.workspace.raw, self.fetcher.mirrors, self.progress, update=self.fetcher.update)


def _shaping(work: CleanedWork) -> CleanedWork:
    entry = replace(work.entry, url=work.entry.source, accept=())
    return replace(work, entry=entry, path="", outline_path="")


def _stop_at(kind: str, findings: list[Finding]) -> None:
    if faults := [finding.message for finding in findings if finding.kind == kind and finding.fault]:
        raise BuildError("\n".join(faults))
