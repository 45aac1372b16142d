"""Printing that every command shares. Results go to standard output, the rest to standard error."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import click

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Spell out control characters, so that a book's text cannot drive the terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def say(text: str = "") -> None:
    click.echo(printable(text))


def note(text: str) -> None:
    click.echo(printable(text), err=True)


def print_json(value: Any) -> None:
    import msgspec

    click.echo(msgspec.json.format(msgspec.json.encode(value, enc_hook=str)))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], align: str = "") -> None:
    """Print columns. `align` holds a `<` or `>` per column; those that it omits go to the right."""
    from rich.cells import cell_len

    table = [[printable(" ".join(str(cell).split())) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    sides = (align or "<").ljust(len(header), ">")
    for number, row in enumerate(table):
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        cells = (c + gap if side == "<" else gap + c for c, gap, side in zip(row, gaps, sides, strict=True))
        click.secho("  ".join(cells).rstrip(), bold=number == 0 or None)
