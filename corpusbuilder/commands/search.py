"""`search`: books from the catalog, as a table or as manifest entries."""

import json
from typing import TYPE_CHECKING

import click

from corpusbuilder.commands.options import Options, some_options
from corpusbuilder.commands.output import note, print_json, print_table, say
from corpusbuilder.commands.terminal import TerminalProgress

if TYPE_CHECKING:
    from corpusbuilder.fetchers.catalog import Book

_TITLE_WIDTH = 70


@click.command()
@click.argument("query", nargs=-1)
@click.option("--author", default="", help="Words of the author's name, in any order.")
@click.option("--title", default="", help="Words of the title.")
@click.option("--subject", default="", help="Words of a subject heading.")
@click.option("--bookshelf", default="", help="Words of a bookshelf's name.")
@click.option("--language", default="", help="A code or a name: en, French.")
@click.option(
    "--limit", type=click.IntRange(0), default=50, show_default=True, help="Books to show; 0 for all."
)
@click.option("--toml", is_flag=True, help="Print entries to paste into a manifest.")
@some_options("workspace", "mirror", "update", "json")
def search(query: tuple[str, ...], limit: int, toml: bool, options: Options, **fields: str) -> None:
    """Find books in the catalog, and print manifest entries.

    QUERY matches authors, titles, subjects and bookshelves. Case, accents and order do not matter.
    """
    from corpusbuilder.pipeline.searching import search_catalog

    if not any([*query, *fields.values()]):
        raise click.UsageError("Give some words to look for, or an option such as --author.")
    books = search_catalog(
        options.workspace, options.mirror, options.update, TerminalProgress(), " ".join(query), fields
    )
    shown = books[: limit or None]
    if options.json:
        print_json(shown)
    elif toml:
        _print_entries(shown)
    elif shown:
        rows = ((b.id, "; ".join(_authors(b)), b.title[:_TITLE_WIDTH], " ".join(b.languages)) for b in shown)
        print_table(["id", "author", "title", "language"], rows, "><<<")
    if not books:
        note("No book matches. Try fewer words.")
    elif len(shown) < len(books):
        note(f"These are {len(shown):,} of {len(books):,} books; --limit 0 shows all.")
    elif not (toml or options.json):
        note("Add --toml for entries to paste into a manifest.")


def _authors(book: "Book") -> list[str]:
    from corpusbuilder.people import display_name

    return [display_name(person) for person in book.authors] or ["Anonymous"]


def _print_entries(books: list["Book"]) -> None:
    by_author: dict[str, list[Book]] = {}
    for book in books:
        by_author.setdefault(_authors(book)[0], []).append(book)
    # A JSON string is also a TOML string.
    for author, works in by_author.items():
        say(f"[[author]]\nname = {json.dumps(author, ensure_ascii=False)}\nworks = [")
        for book in works:
            say(f"  {{ gutenberg = {book.id}, title = {json.dumps(book.title, ensure_ascii=False)} }},")
        say("]\n")
