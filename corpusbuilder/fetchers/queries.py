"""Catalog queries become works. The lock file pins what they found."""

from collections import defaultdict
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from corpusbuilder.errors import ManifestError
from corpusbuilder.fetchers.catalog import Catalog
from corpusbuilder.fetchers.lock import FoundBook
from corpusbuilder.manifest.records import Manifest, Search, Work
from corpusbuilder.people import display_name
from corpusbuilder.progress import Progress

Answers = dict[str, list[FoundBook]]


def answer_queries(manifest: Manifest, pinned: Answers, catalog: Callable[[], Catalog]) -> Answers:
    answers = {}
    for query in manifest.queries:
        key = _key(query.search)
        try:
            answers[key] = pinned.get(key) or [
                FoundBook(book.id, person, book.title) for book, person in catalog().works(query.search)
            ]
        except ManifestError as error:
            raise ManifestError(f"{manifest.path}: {error}") from None
        if not answers[key]:
            raise ManifestError(
                f"{manifest.path}: the catalog has no text for {key}. Try `corpusbuilder search`."
            )
    return answers


def queried_works(manifest: Manifest, answers: Answers, progress: Progress) -> list[Work]:
    """The works that queries add. A book that the manifest lists itself keeps that entry."""
    listed = {work.gutenberg for work in manifest.works}
    names = _display_names({book.author for books in answers.values() for book in books})
    claims: dict[int, list[Work]] = defaultdict(list)
    for query in manifest.queries:
        for book in answers[_key(query.search)]:
            author = query.template.author or names[book.author]
            work = replace(query.template, gutenberg=book.gutenberg, author=author, title=book.title)
            if book.gutenberg not in listed and work not in claims[book.gutenberg]:
                claims[book.gutenberg].append(work)
    for book_id, works in claims.items():
        if len(works) > 1:
            progress.note(f"Book {book_id} matches entries that label it differently, so it is left out.")
    return [works[0] for works in claims.values() if len(works) == 1]


def _display_names(people: set[str]) -> dict[str, str]:
    """Namesakes keep their dates, or they would become one class."""
    namesakes: dict[str, list[str]] = defaultdict(list)
    for person in people:
        namesakes[display_name(person)].append(person)
    return {person: name if len(same) == 1 else person for name, same in namesakes.items() for person in same}


def _key(search: Search) -> str:
    fields = msgspec.to_builtins(search)
    return ", ".join(f"{name} = {value!r}" for name, value in fields.items())
