"""Writes a planned corpus. Works stream through in batches, so no process holds the whole text."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from corpusbuilder.builder.balance import drawn
from corpusbuilder.builder.card import data_card
from corpusbuilder.builder.chunking import Span
from corpusbuilder.builder.formats import INDEX_HEADER, Batch, finish, write_batch
from corpusbuilder.builder.passages import chunk_work
from corpusbuilder.builder.plan import Plan
from corpusbuilder.builder.records import CARD_FILE, INDEX_FILE, INFO_FILE, Chunk, CorpusInfo, WorkInfo
from corpusbuilder.builder.splitting import Draw
from corpusbuilder.builder.treatment import Treatment
from corpusbuilder.builder.works import CleanedWork
from corpusbuilder.files import replacing_folder, write_record
from corpusbuilder.manifest import Manifest
from corpusbuilder.naming import distinct_names, readable_name
from corpusbuilder.settings.corpus import CorpusSettings
from corpusbuilder.workers import Workers

# Batches depend on the works alone, so the files are the same for any number of workers.
_BATCH_CHARACTERS = 16_000_000


class _WorkJob(NamedTuple):
    work: CleanedWork
    repeated: list[Span]
    draws: list[Draw]


class _BatchJob(NamedTuple):
    works: list[_WorkJob]
    classes: dict[str, str]
    batch: Batch


def write_corpus(
    folder: Path, manifest: Manifest, digest: str, works: Sequence[CleanedWork], plan: Plan, workers: Workers
) -> None:
    settings = manifest.corpus
    info = _describe(manifest, digest, works, plan)
    tags = distinct_names(info.folders)
    with replacing_folder(folder) as partial:
        jobs = []
        for number, members in enumerate(_batches(works, plan)):
            labels = {draw.label for job in members for draw in job.draws}
            names = ({label: names[label] for label in labels} for names in (info.folders, tags))
            classes = {found: label for found, label in plan.classes.items() if label in labels}
            jobs.append(_BatchJob(members, classes, Batch(partial, number, settings, *names)))
        (partial / INDEX_FILE).write_bytes(INDEX_HEADER)
        size = sum(job.work.characters for batch in jobs for job in batch.works)
        for appended in workers.map(_write, jobs, size, "Writing"):
            for file, data in appended.items():
                (partial / file).parent.mkdir(parents=True, exist_ok=True)
                with (partial / file).open("ab") as stream:
                    stream.write(data)
        finish(partial, settings)
        info.files = [
            f"{kind}/{file.name}"
            for kind in ("jsonl", "parquet")
            for file in sorted(partial.glob(f"{kind}/*"))
        ]
        write_record(partial / INFO_FILE, info)
        (partial / CARD_FILE).write_bytes(data_card(info, settings, manifest.description).encode())


def _batches(works: Sequence[CleanedWork], plan: Plan) -> Iterator[list[_WorkJob]]:
    draws: dict[str, list[Draw]] = defaultdict(list)
    for draw in plan.draws:
        if draw.take:
            draws[draw.work].append(draw)
    batch: list[_WorkJob] = []
    characters = 0
    for work in (work for work in works if work.name in draws):
        if characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
        batch.append(_WorkJob(work, plan.repeated[work.name], draws[work.name]))
        characters += work.characters
    yield batch


def _write(job: _BatchJob) -> dict[str, bytearray]:
    batch = replace(job.batch)  # A copy, so that the list of jobs does not keep what is appended.
    chunks = [chunk for work in job.works for chunk in _chunks(work, job.classes, batch)]
    for split in batch.settings.shares:
        if on_this_side := [chunk for chunk in chunks if chunk.split == split]:
            write_batch(batch, split, on_this_side)
    return batch.appended


def _chunks(job: _WorkJob, classes: dict[str, str], batch: Batch) -> Iterator[Chunk]:
    text = job.work.text()
    chunked = chunk_work(job.work, text, job.repeated, batch.settings)
    treat = _treatment(batch.settings).for_work(text)
    pieces = {classes[label]: found for label, found in chunked.chunks.items() if label in classes}
    name = job.work.name
    for draw in job.draws:
        stem = f"{draw.split}/{batch.folders[draw.label]}/{name.partition('/')[2]}"
        for number in drawn(draw, len(pieces[draw.label]), batch.settings):
            piece = pieces[draw.label][number]
            file = f"{stem}-{number + 1:05}.txt"
            yield Chunk(treat(piece.text()), draw.split, draw.label, name, name, *piece.span_in_work(), file)


def _treatment(settings: CorpusSettings) -> Treatment:
    return Treatment(uniform_typography=settings.typography == "uniform", mask_names=settings.mask_names)


def _describe(manifest: Manifest, digest: str, works: Sequence[CleanedWork], plan: Plan) -> CorpusInfo:
    counts: dict[str, Counter[str]] = {split: Counter() for split in manifest.corpus.shares}
    given: dict[str, Counter[str]] = defaultdict(Counter)
    for draw in sorted(plan.draws, key=lambda draw: draw.label):
        counts[draw.split][draw.label] += draw.take
        given[draw.work][draw.split] += draw.take
    return CorpusInfo(
        name=manifest.name,
        digest=digest,
        settings=manifest.corpus,
        treatment=_treatment(manifest.corpus),
        counts={split: dict(labels) for split, labels in counts.items()},
        folders=distinct_names(counts["train"], readable_name),
        works=[
            WorkInfo(
                name=work.name,
                title=work.title,
                author=work.entry.author,
                source=f"Project Gutenberg #{work.entry.source}"
                if work.entry.gutenberg
                else work.entry.source,
                rights=_rights(work),
                characters=work.characters,
                group=plan.groups[work.name],
                chunks=dict(+given[work.name]),
            )
            for work in works
        ],
        overlaps=plan.overlaps,
        findings=plan.findings,
        left_out=plan.left_out,
    )


def _rights(work: CleanedWork) -> str:
    if work.metadata.copyrighted:
        return work.metadata.rights or "Copyrighted"
    return work.metadata.rights or ("Unrestricted in the USA" if work.entry.gutenberg else "Not stated")
