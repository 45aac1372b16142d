"""Searches the catalog of a workspace, with no manifest."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from corpusbuilder.fetchers.catalog import Book, Catalog
from corpusbuilder.fetchers.sources import Fetcher
from corpusbuilder.manifest.records import Search
from corpusbuilder.naming import fold
from corpusbuilder.progress import Progress


def search_catalog(
    workspace: Path,
    mirror: Sequence[str],
    update: bool,
    progress: Progress,
    words: str,
    fields: Mapping[str, str],
) -> list[Book]:
    """Books by an author whom `words` name come first, then those with the words in their title."""
    raw = workspace.resolve() / "raw"
    catalog = Catalog(raw, Fetcher(raw, mirror, update=update).mirrors, progress, update=update)
    books = catalog.search(msgspec.convert({"anywhere": words, **fields}, Search))
    wanted = set(fold(words).split())

    def distance(book: Book) -> tuple[int, int]:
        unexplained = wanted - set(fold(" ".join(book.authors)).split())
        return len(unexplained - set(fold(book.title).split())), len(unexplained)

    return sorted(books, key=distance) if wanted else books
