"""Plants faults among real books, and measures how the audit ranks and mends them.

    python benchmarks/planted_faults.py DATA [--faults first|second] [--seed N]

DATA holds the books and labels.jsonl, whose `text` gives the lines of each book's main text.
"""

import argparse
import json
import random
import re
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import msgspec

from corpusbuilder.audit.records import AuditedWork, Mend, toml_line
from corpusbuilder.cleaners import clean_bytes, clean_file
from corpusbuilder.files import decode_text
from corpusbuilder.pipeline.auditing import audit_works
from corpusbuilder.pipeline.project import Project
from corpusbuilder.settings.clean import CleanSettings

TOP = 25


@dataclass(frozen=True)
class Book:
    path: Path
    author: str
    rules: list[str]
    main_lines: tuple[int, int]
    data: bytes
    settings: dict[str, Any] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return decode_text(self.data)

    def cleaned_text(self) -> str:
        return clean_bytes(self.data, msgspec.convert(self.settings, CleanSettings)).text

    def paragraph(self, share: float) -> str:
        """A plain paragraph, `share` of the way through the main text."""
        main = "\n".join(self.text.split("\n")[slice(*self.main_lines)])
        plain = [p for p in main.split("\n\n") if len(p) > 200 and re.match(r"[A-Z][a-z]+( [a-z]+){5} ", p)]
        require(len(plain) >= 20)
        return plain[int(share * (len(plain) - 1))]

    def phrase(self, share: float) -> str:
        return " ".join(self.paragraph(share).split()[:6])

    def setting(self, **settings: Any) -> "Book":
        return replace(self, settings=settings)

    def disabling(self, rule: str, fewest_cuts: int = 1) -> "Book":
        require(self.rules.count(rule) >= fewest_cuts)
        return self.setting(disable=[rule])

    def saved(self, text: str, encoding: str = "utf-8") -> "Book":
        return replace(self, data=text.encode(encoding, "replace"))

    def inserting(self, passage: str, *shares: float) -> "Book":
        text = self.text
        for paragraph in map(self.paragraph, shares):
            text = text.replace(paragraph, f"{passage}\n\n{paragraph}", 1)
        return self.saved(text)

    def accented(self, letters: str = "[éèäöü]") -> "Book":
        require(len(re.findall(letters, self.text)) > 200)
        return self.saved(re.sub(r"Character set encoding:.*", "", self.text))


class UnsuitableError(Exception):
    """The book lacks what a fault needs."""


def require(condition: object) -> None:
    if not condition:
        raise UnsuitableError


def between(book: Book, first: float, last: float) -> str:
    require(book.phrase(first) != book.phrase(last))
    return f"(?s){book.phrase(first)}.*?(?={book.phrase(last)})"


def truncated(book: Book, share: float) -> Book:
    return book.saved(book.text[: book.text.index(book.paragraph(share)) + 170])


def quoted(book: Book) -> Book:
    require(book.text.count('"') > 400)
    return book


def parenthetical(book: Book) -> Book:
    require(book.text.count("(") > 80)
    return book


Fault = Callable[[Book], Book]

FIRST: dict[str, Fault] = {
    "a chapter cut by a pattern": lambda b: b.setting(cut=[between(b, 0.4, 0.46)]),
    "a `start` that is too late": lambda b: b.setting(start=b.phrase(0.1)),
    "an `end` that is too early": lambda b: b.setting(end=b.phrase(0.8)),
    "a pattern that takes all dialogue": lambda b: quoted(b).setting(cut=['"[^"]{1,150}"']),
    "the licence left in": lambda b: b.disabling("footer"),
    "the header left in": lambda b: b.disabling("header"),
    "credits left in": lambda b: b.disabling("credits"),
    "illustration tags left in": lambda b: b.disabling("illustration", 10),
    "the contents left in": lambda b: b.disabling("contents"),
    "UTF-8 read as Latin-1": lambda b: b.accented().setting(encoding="latin-1"),
    "Latin-1 read as Cyrillic": lambda b: b.saved(b.accented().text, "latin-1").setting(encoding="cp1251"),
    "a header that declares the wrong charset": lambda b: b.saved(
        f"Character set encoding: ISO-8859-7\n\n{b.accented().text}", "latin-1"
    ),
    "quotes encoded twice": lambda b: b.saved(b.accented("[“”]").data.decode("cp1252", "replace")),
    "a download cut short": lambda b: truncated(b, 0.6),
    "HTML tags in a text": lambda b: b.inserting("<p><i>Continued</i><br></p>", 0.2, 0.7),
    "a web address": lambda b: b.inserting("Read more at https://books.example/more today.", 0.5),
    "an unknown licence": lambda b: b.inserting("This ebook is under a Creative Commons licence.", 1),
    "an unknown credit": lambda b: b.inserting("Pages digitized by the Lakeside reading circle.", 0),
    "the title page left in": lambda b: b.setting(disable=["title-page", "running-title"]),
    "a tag that is never closed": lambda b: b.inserting(f"[Illustration: {b.paragraph(0.3)}", 0.5),
}
SECOND: dict[str, Fault] = {
    "three paragraphs cut": lambda b: b.setting(cut=[between(b, 0.7, 0.71)]),
    "the last chapter cut by a pattern": lambda b: b.setting(cut=[f"(?s){b.phrase(0.95)}.*"]),
    "a `start` in mid-book": lambda b: b.setting(start=b.phrase(0.5)),
    "an `end` in the first chapter": lambda b: b.setting(end=b.phrase(0.05)),
    "a pattern that takes every parenthesis": lambda b: parenthetical(b).setting(cut=[r"\([^()]*\)"]),
    "a pattern that takes whole lines": lambda b: b.setting(cut=[r"^.*\bwhich\b.*$"]),
    "footnotes left in": lambda b: b.disabling("footnote", 30),
    "page numbers left in": lambda b: b.disabling("page-number", 30),
    "a transcriber's note left in": lambda b: b.disabling("transcriber-note"),
    "an index left in": lambda b: b.disabling("index"),
    "advertisements left in": lambda b: b.disabling("advertisement"),
    "UTF-8 read as Mac Roman": lambda b: b.accented().setting(encoding="mac-roman"),
    "Latin-1 read as a DOS code page": lambda b: b.saved(b.accented().text, "latin-1").setting(
        encoding="cp437"
    ),
    "accents lost to question marks": lambda b: b.saved(b.accented().text, "ascii"),
    "a download cut near its end": lambda b: truncated(b, 0.97),
    "entities in a text": lambda b: b.saved(quoted(b).text.replace('"', "&quot;")),
    "a site's cookie banner": lambda b: b.inserting("This site uses cookies. See our privacy policy.", 0),
    "a scanner's stamp": lambda b: b.inserting("Digitized by Google", 0.2, 0.4, 0.6, 0.8),
    "a mail address": lambda b: b.inserting("Send corrections to owl@books.example, please.", 0.6),
    "a footnote that swallows the text": lambda b: b.inserting("[Footnote 1: See above.", 0.5).inserting(
        "So it was.]", 0.53
    ),
}


def read_books(data: Path) -> Iterator[Book]:
    for line in (data / "labels.jsonl").read_text("utf-8").splitlines():
        label = json.loads(line)
        cleaned = clean_file(path := data / label["file"])
        # A manifest would name the author where the header has no such field.
        bylines = re.findall(r"\bby ([A-Z][\w. ]+)", cleaned.extracted[:300])
        author, rules = (*cleaned.metadata.authors, *bylines, "Anonymous")[0], [c.rule for c in cleaned.cuts]
        yield Book(path, author, rules, tuple(label["text"]), path.read_bytes())


def audit(books: dict[int, Book], folder: Path) -> dict[int, AuditedWork]:
    """The audits by the books' numbers, riskiest first."""
    entries = []
    for number, book in books.items():
        (folder / f"{number}.txt").write_bytes(book.data)
        keys = ", ".join(toml_line(*item) for item in {"path": f"{number}.txt", **book.settings}.items())
        entries.append(f"[[author]]\n{toml_line('name', book.author)}\nworks = [{{ {keys} }}]\n")
    (folder / "planted.toml").write_text("\n".join(entries), "utf-8")
    with Project.open(folder / "planted.toml", folder) as project:
        return {int(Path(work.source).stem): work for work in audit_works(project)}


def plant(faults: dict[str, Fault], books: dict[int, Book], free: list[int]) -> Iterator[tuple[int, str]]:
    for name, fault in faults.items():
        for number in free:
            try:
                faulty = fault(books[number])
                require(faulty.cleaned_text() != books[number].cleaned_text())
            except UnsuitableError:
                continue
            books[number] = faulty
            free.remove(number)
            yield number, name
            break


def mended(book: Book, mend: Mend) -> Book:
    settings = {**book.settings, mend.key: mend.value}
    return book.setting(**{k: v for k, v in settings.items() if k != mend.key or mend.action == "set"})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--faults", choices=["first", "second"], default="first")
    parser.add_argument("--seed", type=int, default=0, help="chooses the books that get the faults")
    options = parser.parse_args()
    books = dict(enumerate(read_books(options.data)))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        free = [number for number, work in sorted(audit(books, folder).items()) if not work.open_concerns]
        print(f"Before planting, {len(books) - len(free)} of {len(books)} books have a concern.")
        random.Random(options.seed).shuffle(free)
        planted = dict(plant(FIRST if options.faults == "first" else SECOND, books, free))
        audits = audit(books, folder)
        mends = {
            n: mend for n in planted for concern in audits[n].open_concerns[:1] if (mend := concern.mend)
        }
        after = audit({number: mended(books[number], mend) for number, mend in mends.items()}, folder)
    ranks = {number: rank for rank, number in enumerate(audits, 1) if number in planted}
    for number, rank in ranks.items():
        names = ", ".join(concern.name for concern in audits[number].open_concerns) or "missed"
        outcome = "" if number not in after else "; NOT mended" if after[number].open_concerns else "; mended"
        print(f"{rank:4}  {planted[number]} ({books[number].path.name}): {names}{outcome}")
    print(f"{sum(rank <= TOP for rank in ranks.values())} of {len(planted)} faults rank in the top {TOP}.")
    print(
        f"{sum(not work.open_concerns for work in after.values())} of {len(after)} first mends clear a work."
    )


if __name__ == "__main__":
    main()
