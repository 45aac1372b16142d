"""Project Gutenberg's catalog, fetched once and kept as an index that answers at once."""

import csv
import gzip
import re
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from msgspec import Struct

from corpusbuilder.errors import FetchError, ManifestError
from corpusbuilder.fetchers.gutenberg import Mirrors
from corpusbuilder.files import write_atomic
from corpusbuilder.languages import language_code
from corpusbuilder.manifest.records import Search
from corpusbuilder.naming import fold
from corpusbuilder.people import display_name, same_person
from corpusbuilder.progress import Progress

FEED = "cache/epub/feeds/pg_catalog.csv.gz"
_INDEX = "catalog-v1.sqlite"
_SEARCHED = ("author", "title", "subject", "bookshelf")
_SHOWN = "shown_title, authors, translators, languages"
_ROLE = re.compile(r"\s*\[([^\]]*)\]$")
_CANDIDATES_SHOWN = 15


class Book(Struct, frozen=True):
    id: int
    title: str
    authors: list[str]
    translators: list[str]
    languages: list[str]


class Catalog:
    def __init__(self, raw: Path, mirrors: Mirrors, progress: Progress, *, update: bool) -> None:
        self._index = raw / _INDEX
        if update or not self._is_readable():
            progress.note("catalog: fetching and indexing it, once")
            feed = mirrors.first_of([FEED], "the catalog", reuse=not update)
            write_atomic(self._index, _build_index(Path(feed.path)))

    def book(self, number: int) -> Book | None:
        return next(iter(self._select("id = ?", [number])), None)

    def search(self, search: Search) -> list[Book]:
        """Every text that matches, oldest first. Words match the beginnings of words, in any order."""
        columns = {name: getattr(search, name) for name in _SEARCHED} | {
            " || ".join(_SEARCHED): search.anywhere
        }
        terms = [(column, _term(word)) for column, text in columns.items() for word in fold(text).split()]
        if search.language:
            terms.append(("' ' || languages || ' '", f" {language_code(search.language)} "))
        # Only our own column names enter the statement; the user's words are parameters.
        condition = " AND ".join(f"instr({column}, ?)" for column, _ in terms[:500]) or "1"
        books = self._select(condition, [term for _, term in terms[:500]])
        excluded = set(search.exclude)
        return [
            book
            for book in books
            if book.id not in excluded and (not search.author or _people(book, search.author))
        ]

    def works(self, search: Search) -> list[tuple[Book, str]]:
        """The books that a manifest takes, with their authors: in one language, and by the person named."""
        books = [book for book in self.search(search) if len(book.languages) == 1 and book.authors]
        if not search.author:
            return [(book, book.authors[0]) for book in books][: search.limit]
        person = _one_person(search.author, {p for book in books for p in _people(book, search.author)})
        return [(book, person) for book in books if person in book.authors][: search.limit]

    def _select(self, condition: str, values: list[Any]) -> list[Book]:
        statement = f"SELECT id, {_SHOWN} FROM books WHERE {condition} ORDER BY id"
        with closing(sqlite3.connect(self._index)) as database:
            rows = database.execute(statement, values).fetchall()
        return [
            Book(n, title, a.splitlines(), t.splitlines(), codes.split()) for n, title, a, t, codes in rows
        ]

    def _is_readable(self) -> bool:
        try:
            return self._index.is_file() and self.book(0) is None
        except sqlite3.DatabaseError:
            return False


def _term(word: str) -> str:
    # Scripts without spaces have no beginnings of words.
    return word if word[0] >= "\u2e80" else f" {word}"


def _people(book: Book, name: str) -> list[str]:
    """The book's authors who bear every word of `name`. Two co-authors cannot make one up between them."""
    terms = [_term(word) for word in fold(name).split()]
    return [person for person in book.authors if all(term in f" {fold(person)}" for term in terms)]


def _one_person(name: str, candidates: set[str]) -> str:
    words = sorted(fold(name).split())
    whole = {p for p in candidates if all(len(word) == 1 or word in fold(p).split() for word in words)}
    exact = {p for p in whole if len(words) > 1 and words == sorted(fold(display_name(p)).split())}
    alike = {p for p in whole if same_person(name, p)}
    people = sorted(exact or alike or whole)
    if len(people) > 1:
        more = f"\n  and {len(people) - _CANDIDATES_SHOWN} more" if len(people) > _CANDIDATES_SHOWN else ""
        listed = "".join(f"\n  {person}" for person in people[:_CANDIDATES_SHOWN])
        raise ManifestError(f"`{name}` is ambiguous. Write one of these names:{listed}{more}")
    return people[0] if people else ""


def _build_index(feed: Path) -> bytes:
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE books (id INTEGER PRIMARY KEY, {', '.join(_SEARCHED)}, {_SHOWN})")
        try:
            database.executemany(
                "INSERT OR REPLACE INTO books VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", _rows(feed)
            )
        except (OSError, EOFError, zlib.error, csv.Error, KeyError, ValueError) as error:
            raise FetchError(f"The catalog {feed} is damaged ({error!r}). Run again with --update.") from None
        database.commit()
        return database.serialize()


def _rows(feed: Path) -> Iterator[tuple[Any, ...]]:
    with gzip.open(feed, "rt", encoding="utf-8-sig", newline="") as stream:
        for row in csv.DictReader(stream, restval=""):
            if row["Type"] != "Text":
                continue
            people = [_ROLE.split(person.strip()) for person in row["Authors"].split("; ") if person.strip()]
            authors = "\n".join(name for name, *role in people if not role or role[0] == "Author")
            translators = "\n".join(name for name, *role in people if "Translator" in role)
            searched = (
                f" {fold(text)}" for text in (authors, row["Title"], row["Subjects"], row["Bookshelves"])
            )
            title = ": ".join(line.strip() for line in row["Title"].splitlines())
            yield (
                int(row["Text#"]),
                *searched,
                title,
                authors,
                translators,
                row["Language"].replace("; ", " "),
            )
