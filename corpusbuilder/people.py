"""Tells whether two spellings of a name mean one person."""

import re
from difflib import SequenceMatcher

from corpusbuilder.naming import fold

_NOT_NAMES = frozenset(
    "aka alias pseud pseudonym sir dame lord lady baron baroness count graf mr mrs miss ms dr rev saint st "
    "jr sr esq bce bc active de du van von der la le the of".split()
)
_NOBODY = frozenset({"anonymous", "anon", "unknown", "various", "various authors"})
_SEPARATOR = re.compile(r"(?:[;&]|\band\b|\ba\.?k\.?a\b)(?![^(]*\))", re.IGNORECASE)
_BRACKETS = re.compile(r"([^(\[]*)[(\[]([^)\]\d]*)[)\]](.*)")
_DATES = re.compile(r",\s*(?:active |approximately )?[-\d][^,]*$")
# Transliterations differ in these letters: Tolstoy and Tolstoi, Turgenev and Turgenieff.
_SPELLINGS = str.maketrans("yjwfk", "iivvc")
_SURNAME_LIKENESS = 0.75
_GIVEN_NAME_LIKENESS = 0.55


def display_name(catalog_name: str) -> str:
    """`Wells, H. G. (Herbert George), 1866-1946` becomes `H. G. Wells`."""
    surname, *rest = re.sub(r"\s*\([^()]*\)", "", _DATES.sub("", catalog_name)).split(",")
    return " ".join(f"{rest[0] if rest else ''} {surname}".split())


def names_nobody(name: str) -> bool:
    return fold(name) in _NOBODY


def comparable(first: str, second: str) -> bool:
    """Names in different scripts can be neither matched nor told apart."""
    return fold(first).isascii() == fold(second).isascii()


def same_person(first: str, second: str) -> bool:
    """True for initials, another order or spelling, a surname alone, or a shared alias."""
    return fold(first) == fold(second) or any(
        _same_name(a, b) or _same_name(b, a) for a in _aliases(first) for b in _aliases(second)
    )


def _aliases(name: str) -> list[list[str]]:
    """Each name in `name`, as words with the surname last."""
    spellings = []
    for person in _SEPARATOR.split(name):
        spellings.append(display_name(person))
        if brackets := _BRACKETS.fullmatch(person.strip()):
            before, inside, after = brackets.groups()
            # Brackets inside a name spell out its given names. At either end, they hold another name.
            surname = before.split(",")[0] if "," in before else after if before else ""
            spellings.append(f"{inside} {surname}")
    words = ([w for w in fold(spelling).split() if w not in _NOT_NAMES] for spelling in spellings)
    return [name for name in words if name]


def _same_name(short: list[str], long: list[str]) -> bool:
    in_order = iter(long)
    if "".join(short) == "".join(long) or set(short) == set(long) or all(w in in_order for w in short):
        return True
    if not _alike(short[-1], long[-1], _SURNAME_LIKENESS):
        return False
    remaining = iter(long[:-1])
    return all(any(_same_given_name(given, other) for other in remaining) for given in short[:-1]) or (
        short[:-1] == ["".join(other[0] for other in long[:-1])]
    )


def _same_given_name(first: str, second: str) -> bool:
    initial = first.startswith(second) or second.startswith(first)
    return initial or (first[0] == second[0] and _alike(first, second, _GIVEN_NAME_LIKENESS))


def _alike(first: str, second: str, likeness: float) -> bool:
    return (
        SequenceMatcher(None, first.translate(_SPELLINGS), second.translate(_SPELLINGS)).ratio() >= likeness
    )
