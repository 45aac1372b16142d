"""Generates a large mirror from a few real books.

Each copy swaps the book's lower-case words for others of the same length. Headers, headings, wrapping
and punctuation stay real, while no passage is shared, except in the overlaps that are planted.
"""

import json
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import numpy as np

from corpusbuilder.fetchers.gutenberg import book_files

FIRST_ID = 100_001
WORKS_PER_AUTHOR = 20
PLANT_EVERY = 200

_BODY = re.compile(rb"\*\*\* ?START OF[^\n]*\n(.*)\*\*\* ?END OF", re.DOTALL)
_AUTHOR = re.compile(rb"^Authors?: [^\r\n]*", re.MULTILINE)
_SWAPPED_WORD = re.compile(rb"(?<![\w\x80-\xff])[a-z]{4,14}(?![\w\x80-\xff])")


class Pattern:
    """A real book, with the places of the words that copies swap."""

    def __init__(self, data: bytes, start: int, end: int) -> None:
        self._data, self.body = data, slice(start, end)
        places: dict[int, list[int]] = defaultdict(list)
        for word in _SWAPPED_WORD.finditer(data, start, end):
            places[len(word[0])].append(word.start())
        self._places = {length: np.array(found, np.int32) for length, found in places.items()}

    def copy(self, chance: np.random.Generator) -> bytearray:
        data = bytearray(self._data)
        for length, places in self._places.items():
            words = np.ndarray((len(data) - length + 1,), f"V{length}", data, strides=(1,))
            words[places] = words[chance.permutation(places)]
        return data


def _patterns(real: Path) -> Iterator[Pattern]:
    for path in sorted(real.rglob("*.txt")):
        data = path.read_bytes()
        body = (
            _BODY.search(data)
            if b"Language: English" in data[:3000] and _AUTHOR.search(data[:3000])
            else None
        )
        # Tables and word lists would stay the same in every copy.
        if body and len(b"".join(_SWAPPED_WORD.findall(body[1]))) > 0.4 * len(body[1]) > 20_000:
            yield Pattern(data, *body.span(1))


def _plant(original: bytes, fresh: bytearray, body: slice, kind: int) -> bytes:
    """Another edition, a part, or a collection that holds half of `original`."""
    middle = (body.start + body.stop) // 2
    if kind == 0:
        paragraphs = re.split(r"\r?\n\r?\n", original[body].decode("latin-1").replace(";", ","))
        text = "\n\n".join(textwrap.fill(p, 60, break_long_words=False) for p in paragraphs).encode("latin-1")
    else:
        text = original[body.start : middle] + (fresh[middle : body.stop] if kind == 2 else b"")
    return original[: body.start] + text + original[body.stop :]


def generate(real: Path, mirror: Path, books: int) -> list[list[int]]:
    """Write the mirror unless it is there. Returns the pairs of ids that were made to overlap."""
    receipt = mirror / f"planted-{books}.json"
    if not receipt.exists():
        chance, patterns = np.random.default_rng(0), cycle(list(_patterns(real)))
        pattern, data, planted = next(patterns), b"", []
        for number in range(books):
            if number % PLANT_EVERY == WORKS_PER_AUTHOR - 1:
                data = _plant(data, pattern.copy(chance), pattern.body, len(planted) % 3)
                planted.append([FIRST_ID + number - 1, FIRST_ID + number])
            else:
                pattern = next(patterns)
                data = bytes(pattern.copy(chance))
            path = book_path(mirror, number)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(_AUTHOR.sub(f"Author: {_writer(number)}".encode(), data, count=1))
        receipt.write_text(json.dumps(planted))
    return list(json.loads(receipt.read_text()))


def _writer(number: int) -> str:
    return (
        "Writer " + "".join("abcdefghij"[int(digit)] for digit in f"{number // WORKS_PER_AUTHOR:04}").title()
    )


def book_path(mirror: Path, number: int) -> Path:
    return mirror / book_files(FIRST_ID + number, "text")[0]


def manifest_text(books: int) -> str:
    """Balancing is off, so that all of the text is written."""
    lines = ['[corpus]\nformats = ["parquet"]\nbalance = false\n']
    for first in range(0, books, WORKS_PER_AUTHOR):
        ids = list(range(FIRST_ID + first, FIRST_ID + min(first + WORKS_PER_AUTHOR, books)))
        lines.append(f'[[author]]\nname = "{_writer(first)}"\nconfirm_author = true\nworks = {ids}\n')
    return "\n".join(lines)
