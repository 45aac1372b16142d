"""Compares what a manifest says of its works with what the books and the catalog say."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from corpusbuilder.builder.records import Finding, Overlap
from corpusbuilder.builder.works import CleanedWork
from corpusbuilder.fetchers.catalog import Book
from corpusbuilder.languages import language_code
from corpusbuilder.naming import fold
from corpusbuilder.people import comparable, display_name, names_nobody, same_person

WRONG_AUTHOR = "wrong-author"


def check_works(works: Sequence[CleanedWork], rows: Mapping[str, Book]) -> list[Finding]:
    """`rows` holds the catalog's rows by work name, where they are at hand."""
    languages = {work.name: _languages(work, rows.get(work.name)) for work in works}
    usual = Counter(stated[0][0] for stated in languages.values() if stated).most_common(1)
    findings = []
    for work in works:
        found = [*_authorship(work, rows.get(work.name))]
        codes = next((codes for codes in languages[work.name] if usual[0][0] not in codes), None)
        if codes and "language" not in work.entry.labels:
            message = f"{work} is in another language ({', '.join(codes)}) than most works ({usual[0][0]})."
            found.append(Finding("language", work.name, message, fault=True))
        if work.metadata.copyrighted:
            message = f"{work} is copyrighted. Read its licence before you share the corpus."
            found.append(Finding("copyright", work.name, message))
        findings += found
    return findings


def similar_classes(classes: Iterable[str]) -> list[Finding]:
    spellings: dict[str, list[str]] = defaultdict(list)
    for label in sorted(classes):
        spellings[fold(label) or label].append(label)
    remedy = "differ only in case, accents or punctuation. If they are one class, spell them alike."
    alike = (" and ".join(labels) for labels in spellings.values() if len(labels) > 1)
    return [Finding("similar-classes", "", f"The classes {labels} {remedy}", fault=True) for labels in alike]


def overlap_findings(overlaps: Sequence[Overlap], works: Sequence[CleanedWork]) -> list[Finding]:
    named = {work.name: work for work in works}
    return [
        Finding(
            "overlap",
            overlap.work,
            f"{named[overlap.work]} overlaps {named[overlap.container]}, which holds {overlap.share:.0%} "
            "of it. A shared passage enters the corpus once, and both stay on one side.",
            fault=True,
        )
        for overlap in overlaps
    ]


def _languages(work: CleanedWork, row: Book | None) -> list[list[str]]:
    """The languages by the header and by the catalog, where they state any."""
    header = map(language_code, (work.metadata.language or "").replace(" and ", ",").split(","))
    return [codes for codes in (list(filter(None, header)), row.languages if row else []) if codes]


def _authorship(work: CleanedWork, row: Book | None) -> Iterator[Finding]:
    filed = work.entry.author
    witnesses = {"its header": work.metadata.authors, "the catalog": row.authors if row else []}
    for witness, listed in witnesses.items():
        names = [name for name in listed if not names_nobody(name) and comparable(name, filed)]
        if names and filed not in names and not any(same_person(filed, name) for name in names):
            confirmed = work.entry.confirm_author
            remedy = (
                "The manifest confirms it."
                if confirmed
                else "Move the work, or add `confirm_author = true` to it."
            )
            message = f"{work} is filed under {filed}, but {witness} names {_listed(names)}. {remedy}"
            yield Finding(WRONG_AUTHOR, work.name, message, fault=not confirmed)
    if several := next((names for names in witnesses.values() if len(names) > 1), None):
        yield Finding("several-authors", work.name, f"{work} credits several authors: {_listed(several)}.")
    if translators := work.metadata.translators or (row and row.translators):
        message = f"{work} is a translation by {_listed(translators)}, whose style it has as well."
        yield Finding("translation", work.name, message)


def _listed(names: Sequence[str]) -> str:
    return " and ".join(display_name(name) if name[-1:].isdigit() else name for name in names)
