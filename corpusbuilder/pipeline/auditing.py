"""The audit stage. Cuts are not stored, so a work is cleaned once more, and its audit is kept."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from corpusbuilder.audit import AUDIT_VERSION
from corpusbuilder.audit.concerns import CONCERNS
from corpusbuilder.audit.records import AuditedWork, Details, Summary
from corpusbuilder.builder.works import CleanedWork
from corpusbuilder.errors import CleanError, CorpusBuilderError, ManifestError, UsageError, suggestion
from corpusbuilder.fetchers.store import SourceFile
from corpusbuilder.files import digest, read_record, stamp, write_atomic
from corpusbuilder.manifest import Manifest
from corpusbuilder.naming import fold
from corpusbuilder.pipeline.ledger import Shelf, text_hash
from corpusbuilder.pipeline.project import Project

if TYPE_CHECKING:
    from corpusbuilder.audit.subject import Subject

T = TypeVar("T")

_NOT_AUDITED = Summary(0, {}, [], [])
_MATCHES_LISTED = 10


class _Index(Struct):
    version: Literal[1] = 1
    summaries: dict[str, Summary] = {}


class _Job(NamedTuple):
    work: CleanedWork
    files: list[SourceFile]
    previous: Path
    details: Path


def audit_works(project: Project, works: Sequence[CleanedWork] | None = None) -> list[AuditedWork]:
    """The audits of `works`, or of all, riskiest first. Only those that changed are made anew."""
    check_accepted(project.manifest)
    keys = _keys(project)
    works = project.clean() if works is None else works
    summaries, failures = _ensure_summaries(project, works, keys)
    audited = [
        AuditedWork(
            name=work.name,
            title=work.title,
            author=work.entry.author,
            source=work.entry.source,
            accept=work.entry.accept,
            key=keys[work.name],
            summary=summaries.get(keys[work.name], _NOT_AUDITED),
            failure=failures.get(work.name, ""),
        )
        for work in works
    ]
    return sorted(audited, key=lambda work: -work.risk)


def read_details(project: Project, work: AuditedWork) -> Details:
    if work.failure:
        return Details(cuts=[], changes=[])
    return read_record(_details_path(project, work.key), Details)


def full_details(project: Project, work: CleanedWork) -> Details:
    """Every cut, unfolded."""
    from corpusbuilder.audit.inspection import audit_work

    return audit_work(read_subject(project, work), _text_of(_previous(project, work)), full=True)[1]


def read_subject(project: Project, work: CleanedWork) -> "Subject":
    return _subject(work, project.preparation.sources(work.entry))


def choose_work(works: Sequence[CleanedWork], wanted: str) -> CleanedWork:
    """The work with this id, source, file name or title; or else the one with it in its title."""
    words = fold(wanted)
    matches = (
        [work for work in works if wanted in (work.entry.source, work.name)]
        or [work for work in works if words and words == fold(work.title)]
        or [work for work in works if words and words in fold(work.title)]
        or [work for work in works if words and words in fold(work.entry.path or work.entry.source)]
    )
    if not matches:
        raise UsageError(f"No work has the id or title `{wanted}`. Leave it out to list the works.")
    if len(matches) > 1:
        listed = "".join(f"\n  {work.name}: {work}" for work in matches[:_MATCHES_LISTED])
        raise UsageError(f"`{wanted}` fits {len(matches):,} works. Name one of them:{listed}")
    return matches[0]


def check_accepted(manifest: Manifest) -> None:
    entries = [*manifest.works, *(query.template for query in manifest.queries)]
    for name in sorted({name for entry in entries for name in entry.accept} - CONCERNS.keys()):
        raise ManifestError(
            f"{manifest.path}: `accept` names an unknown concern, `{name}`. {suggestion(name, CONCERNS)}"
        )


def _keys(project: Project) -> dict[str, str]:
    """For each work's name, a hash of all that its audit depends on."""
    works = project.clean()
    entries = Shelf(str(project.folder)).read_ledger().works
    return {
        work.name: digest(
            AUDIT_VERSION,
            work.entry.id,
            work.entry.author,
            entries[work.entry.id].outline,
            entries[work.entry.id].pin.files,
            stamp(_previous(project, work)),
        )
        for work in works
    }


def _previous(project: Project, work: CleanedWork) -> Path:
    return Shelf(str(project.folder)).previous(work.entry.id)


def _details_path(project: Project, key: str) -> Path:
    return project.folder / ".state" / "audits" / f"{key}.json"


def _ensure_summaries(
    project: Project, works: Sequence[CleanedWork], keys: dict[str, str]
) -> tuple[dict[str, Summary], dict[str, str]]:
    """The summaries by key, and by name why any of `works` has none."""
    index, current = project.folder / ".state" / "audits.json", set(keys.values())
    stored = {path.stem for path in _details_path(project, "*").parent.glob("*.json")}
    usable = stored & current
    summaries = {key: kept for key, kept in read_cache(index, _Index).summaries.items() if key in usable}
    failures, known = {}, len(summaries)
    try:
        for name, result in _audit_afresh(project, [w for w in works if keys[w.name] not in summaries], keys):
            if isinstance(result, Summary):
                summaries[keys[name]] = result
            else:
                failures[name] = str(result)
    finally:
        if len(summaries) > known:
            write_atomic(index, msgspec.json.encode(_Index(summaries=summaries)))
    for key in stored - current:
        _details_path(project, key).unlink()
    return summaries, failures


def read_cache(path: Path, kind: type[T]) -> T:
    """A cache only saves work, so one that is missing or damaged counts as empty."""
    with suppress(FileNotFoundError, msgspec.DecodeError):
        return msgspec.json.decode(path.read_bytes(), type=kind)
    return kind()


def _audit_afresh(
    project: Project, works: list[CleanedWork], keys: dict[str, str]
) -> Iterator[tuple[str, Summary | CorpusBuilderError]]:
    jobs = []
    for work in works:
        try:
            files = project.preparation.sources(work.entry)
        except CorpusBuilderError as error:
            yield work.name, error
        else:
            jobs.append(_Job(work, files, _previous(project, work), _details_path(project, keys[work.name])))
    results = project.workers.map(_audit, jobs, sum(job.work.characters for job in jobs), "Auditing")
    yield from zip((job.work.name for job in jobs), results, strict=True)


def _audit(job: _Job) -> Summary | CorpusBuilderError:
    from corpusbuilder.audit.inspection import audit_work

    try:
        summary, details = audit_work(_subject(job.work, job.files), _text_of(job.previous))
    except CorpusBuilderError as error:
        return error
    write_atomic(job.details, msgspec.json.encode(details))
    return summary


def _subject(work: CleanedWork, files: list[SourceFile]) -> "Subject":
    from corpusbuilder.audit.subject import Subject
    from corpusbuilder.pipeline.jobs import clean_sources, read_sources

    pages = read_sources(files)
    cleaned = clean_sources(work.entry, files, pages)
    if text_hash(cleaned.text.encode()) != work.text_hash:
        raise CleanError(f"{files[0].location} has changed since it was cleaned. Run the command again.")
    return Subject(cleaned, work.entry.clean, work.entry.author, pages[0])


def _text_of(path: Path) -> str | None:
    return path.read_bytes().decode(errors="replace") if path.exists() else None
