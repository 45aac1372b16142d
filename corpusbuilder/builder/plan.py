"""Decides the whole corpus before a file is written: overlaps, groups, sides, then balance."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from corpusbuilder.builder.balance import balance
from corpusbuilder.builder.checks import overlap_findings, similar_classes
from corpusbuilder.builder.chunking import Span
from corpusbuilder.builder.groups import group_works, single_work_classes
from corpusbuilder.builder.overlap import Run, find_repeats, repeated_spans
from corpusbuilder.builder.passages import chunk_work
from corpusbuilder.builder.records import Finding, LeftOut, Overlap
from corpusbuilder.builder.splitting import Draw, one_sided_classes, split_works
from corpusbuilder.builder.works import CleanedWork
from corpusbuilder.errors import BuildError, suggestion
from corpusbuilder.settings.corpus import CorpusSettings
from corpusbuilder.workers import Workers

UNSPLITTABLE = "unsplittable"
# Unless `classes` says otherwise, a speaker needs this share of the leading speaker's chunks.
MINOR_SPEAKER_SHARE = 0.1


@dataclass
class Plan:
    draws: list[Draw]
    overlaps: list[Overlap]
    repeated: dict[str, list[Span]]
    groups: dict[str, str]
    # The class that each label found in a work belongs to. Labels that are left out are missing.
    classes: dict[str, str]
    left_out: LeftOut
    findings: list[Finding]


class _Tally(NamedTuple):
    chunks: dict[str, int]
    leftovers: list[int]
    repeated: list[Span]


def plan_corpus(
    works: Sequence[CleanedWork], settings: CorpusSettings, workers: Workers, scratch: Path
) -> Plan:
    # Speakers are known only after chunking, so any play may turn out to be divided.
    declared = {work.name: work.classes(settings.label) for work in works}
    alone = set(declared) if settings.label == "speaker" else set(single_work_classes(declared).values())
    dividing = settings.split in ("block", "chunk")
    repeats = find_repeats(works, set(declared) if dividing else alone, scratch)
    groups = group_works(works, repeats.overlaps, settings.split)
    jobs = [(work, repeats.runs.get(work.name, []), settings) for work in works]
    tallies = list(workers.map(_tally, jobs, sum(work.characters for work in works), "Chunking"))

    findings = overlap_findings(repeats.overlaps, works)
    classes = _choose_classes(tallies, settings, findings)
    found = {
        work.name: {classes[label]: count for label, count in tally.chunks.items() if label in classes}
        for work, tally in zip(works, tallies, strict=True)
    }
    counts = {name: {label: n for label, n in labels.items() if n} for name, labels in found.items()}
    pinned = {work.name for group in groups if group.pin for work in group.works}
    single = {label: work for label, work in single_work_classes(found).items() if work not in pinned}
    divided = set(declared) - pinned if dividing else set(single.values())
    draws = split_works(groups, counts, divided, settings)

    findings += similar_classes(set(classes.values()))
    findings += _split_notes(sorted(single), bool(pinned), settings)
    empty = (work for work in works if found[work.name] and not counts[work.name])
    findings += (Finding("no-chunks", work.name, f"{work} has no text of its own to give.") for work in empty)
    one_sided = one_sided_classes(draws, set(classes.values()), settings)
    findings += (Finding(UNSPLITTABLE, "", message, fault=True) for message in one_sided.values())
    left_out = LeftOut(
        leftover_ends=sum(len(tally.leftovers) for tally in tallies),
        leftover_characters=sum(sum(tally.leftovers) for tally in tallies),
        repeated_characters=sum(end - start for tally in tallies for start, end in tally.repeated),
    )
    if not one_sided:
        left_out.by_balance, left_out.by_cap = balance(draws, settings)
    group_of = {work.name: group.name for group in groups for work in group.works}
    repeated = {work.name: tally.repeated for work, tally in zip(works, tallies, strict=True)}
    return Plan(draws, repeats.overlaps, repeated, group_of, classes, left_out, findings)


def _tally(job: tuple[CleanedWork, list[Run], CorpusSettings]) -> _Tally:
    work, runs, settings = job
    text = work.text()
    repeated = repeated_spans(text, runs)
    chunked = chunk_work(work, text, repeated, settings)
    counts = {label: len(chunks) for label, chunks in chunked.chunks.items()}
    return _Tally(counts, [piece.end - piece.start for piece in chunked.leftovers], repeated)


def _choose_classes(
    tallies: Sequence[_Tally], settings: CorpusSettings, findings: list[Finding]
) -> dict[str, str]:
    labels = sorted({label for tally in tallies for label in tally.chunks})
    spelling = {label.casefold(): label for label in labels}
    speakers = settings.label == "speaker"
    classes = {label: spelling[label.casefold()] if speakers else label for label in labels}
    if settings.classes:
        wanted = {name.casefold() for name in settings.classes}
        if unknown := sorted(wanted - spelling.keys()):
            raise BuildError(
                f"`classes` names `{unknown[0]}`, which no work has. {suggestion(unknown[0], spelling)}"
            )
        return {label: name for label, name in classes.items() if label.casefold() in wanted}
    if not speakers:
        return classes
    chunks: Counter[str] = Counter()
    for tally in tallies:
        chunks.update({classes[label]: count for label, count in tally.chunks.items()})
    fewest = max(len(settings.shares), MINOR_SPEAKER_SHARE * max(chunks.values()))
    if sum(count >= fewest for count in chunks.values()) < 2:
        raise BuildError(
            f'Fewer than two speakers say enough for chunks of {settings.chunk}. Try `chunk = "paragraph"`.'
        )
    if minor := sorted(name for name, count in chunks.items() if count < fewest):
        message = (
            f"These speakers say too little, and are left out (`classes` can name them): {', '.join(minor)}."
        )
        findings.append(Finding("minor-speakers", "", message))
    return {label: name for label, name in classes.items() if chunks[name] >= fewest}


def _split_notes(single: list[str], any_pinned: bool, settings: CorpusSettings) -> list[Finding]:
    works = "every work that is not pinned" if any_pinned else "every work"
    if settings.split == "chunk":
        message = f'With split = "chunk", {works} stands on both sides, so scores are optimistic.'
    elif settings.split == "block":
        message = f'With split = "block", {works} is divided into contiguous parts, and so is not unseen.'
    elif single:
        message = (
            "A class with a single work gets a block split: the work is divided into contiguous parts, "
            f"so its score is not one on unseen books. This holds for {', '.join(single)}."
        )
    else:
        return []
    return [Finding("divided", "", message)]
