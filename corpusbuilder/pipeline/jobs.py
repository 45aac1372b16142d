"""What a worker does with one work: read it once, check it against the lock, clean it and write it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from corpusbuilder import cleaners, limits
from corpusbuilder.builder.fingerprints import fingerprints
from corpusbuilder.builder.works import Outline
from corpusbuilder.errors import CleanError, CorpusBuilderError, FetchError
from corpusbuilder.fetchers.lock import Pin, PinnedFile, checksum
from corpusbuilder.fetchers.store import SourceFile
from corpusbuilder.files import digest, stamp, write_atomic
from corpusbuilder.manifest import Work
from corpusbuilder.naming import slug
from corpusbuilder.pipeline.ledger import Entry, Shelf, text_hash

_ADOPT_OR_FORCE = (
    "was edited by hand, or not written by corpusbuilder. To keep it, move it beside the manifest and "
    "list it with `path`; to overwrite it, run again with --force."
)


class WorkJob(NamedTuple):
    """`name` is the work's file name, in which `{title}` stands for the title that the book gives."""

    work: Work
    files: list[SourceFile]
    pin: Pin | None
    recipe: str
    name: str
    old: Entry | None
    shelf: Shelf
    force: bool


def read_sources(files: Sequence[SourceFile]) -> list[bytes]:
    try:
        if sum(Path(file.path).stat().st_size for file in files) > limits.FILE_BYTES:
            raise CleanError(f"it is larger than the limit of {limits.FILE_BYTES:,} bytes. Split it.")
        return [Path(file.path).read_bytes() for file in files]
    except OSError as error:
        raise FetchError(f"{error.filename} cannot be read: {error.strerror}.") from None


def clean_sources(work: Work, files: Sequence[SourceFile], pages: Sequence[bytes]) -> cleaners.Cleaned:
    name = Path(files[0].path).name
    if work.follow:
        return cleaners.clean_pages(pages, work.clean, name, lenient=work.lenient)
    return cleaners.clean_bytes(pages[0], work.clean, name, lenient=work.lenient)


def pin_work(job: WorkJob) -> Pin | CorpusBuilderError:
    """Errors are returned, so that one bad work does not stop the others."""
    try:
        pages = read_sources(job.files)
        files = _pinned_files(job, pages)
        return (
            job.pin if job.pin and job.pin.files == files else _repin(job, files, cleaners.words_hash(pages))
        )
    except CorpusBuilderError as error:
        return error


def clean_work(job: WorkJob) -> Entry | CorpusBuilderError:
    try:
        return _clean(job)
    except CorpusBuilderError as error:
        return error


def _pinned_files(job: WorkJob, pages: Sequence[bytes]) -> tuple[PinnedFile, ...]:
    return tuple(
        PinnedFile(file.location, checksum(page)) for file, page in zip(job.files, pages, strict=True)
    )


def _repin(job: WorkJob, files: tuple[PinnedFile, ...], words: str) -> Pin:
    if job.pin and job.pin.words != words:
        raise FetchError(
            f"{files[0].location} has other words than when it was locked. "
            "Run again with --update to take the new text."
        )
    return Pin(files, words)


def _clean(job: WorkJob) -> Entry:
    work, old, shelf = job.work, job.old, job.shelf
    sources = {file.path: stamp(file.path) for file in job.files}
    pages = read_sources(job.files)
    files = _pinned_files(job, pages)
    pinned = job.pin is None or job.pin.files == files
    if old and pinned and (old.recipe, old.pin.files) == (job.recipe, files) and shelf.is_usable(old):
        return replace(old, sources=sources)
    cleaned = clean_sources(work, job.files, pages)
    pin = job.pin if job.pin and pinned else _repin(job, files, "" if work.path else cleaned.words_hash())

    fallback = f"Book {work.gutenberg}" if work.gutenberg else Path(work.source).stem
    title = " ".join((work.title or cleaned.metadata.title or fallback).split())
    name = job.name.replace("{title}", slug(title))
    text = cleaned.text.encode()
    hashed = text_hash(text)
    outline = Outline(list(cleaned.sections), fingerprints(text).astype("<u8").tobytes())
    outline_name = f"{hashed}-{digest(job.recipe, outline.sections)[:8]}"
    write_atomic(Path(shelf.outline(outline_name)), msgspec.msgpack.encode(outline))
    _put_text(job, Path(shelf.text(name)), text)
    return Entry(
        recipe=job.recipe,
        pin=pin,
        sources=sources,
        name=name,
        title=title,
        metadata=cleaned.metadata,
        characters=len(cleaned.text),
        unmatched=tuple(cleaned.unmatched),
        text_hash=hashed,
        text_stamp=stamp(shelf.text(name)),
        outline=outline_name,
    )


def _put_text(job: WorkJob, path: Path, text: bytes) -> None:
    if path.exists():
        if (present := path.read_bytes()) == text:
            return
        ours = (job.old and job.old.text_hash == text_hash(present)) or job.shelf.wrote(present)
        if not ours and not job.force:
            raise CleanError(f"{path} {_ADOPT_OR_FORCE}")
        write_atomic(job.shelf.previous(job.work.id), present)
    write_atomic(path, text)
