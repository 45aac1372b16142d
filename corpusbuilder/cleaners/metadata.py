"""What a distributor's header says of the book, and telling whether two names are one person's."""

import re

from corpusbuilder.cleaners.records import Metadata
from corpusbuilder.naming import fold

_FIELD = re.compile(
    r"""^[ ]{0,4} (Title|Author|Translator|Editor|Language) (?:s|\(s\))? : [ \t]*+
        ( \S.*+ (?: \n[ \t]++ (?![\w ]{3,24}:\s) \S.*+ )*+ )""",
    re.VERBOSE | re.MULTILINE,
)
_BANNER = re.compile(
    r"Project Gutenberg(?:'s)?(?: E-?(?:text|book),?)?(?: of)?:? +([^\n*]{2,200})", re.IGNORECASE
)
_CATALOGUE_ENTRY = re.compile(r"(?s)need your donations\.\s++(.{3,300}?)\n[^\n]{0,40}\[E-?text #\d")
_ENTRY_AUTHOR = re.compile(
    r"(?:(?:#\d+ in our series )?\b(?<!ted )[Bb]y|^The Complete Works of) ([A-Z](?:(?! by )[^\n\[#]){3,60})"
)
_COPYRIGHTED = re.compile(r"copyrighted project gutenberg|is copyright \d|not placed in the public domain")
_LIFE_DATES = re.compile(r"[(\[][^()\[\]]*+[)\]]|,? *\b\d[\d?BCE -]*+")
# Degrees, such as `M.A.` and `Ph.D`, and words that stand for nobody.
_NOT_A_NAME = re.compile(
    r"(?:jr|sr|esq|(?:[a-z]{1,2}\. ?)+(?:[a-z]|litt|sc)|etc|et al|others|various|anonymous|unknown)\.?",
    re.IGNORECASE,
)
_TITLES = frozenset(("mr", "mrs", "miss", "dr", "sir", "rev", "jr", "sr", "esq", "lord", "lady", "by"))


def read_header(header: str) -> Metadata:
    fields: dict[str, list[str]] = {}
    for name, value in _FIELD.findall(header[:30_000]):
        fields.setdefault(name, []).append(value[:1000])

    def named(field: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for value in fields.get(field, ()) for name in people(value)))

    title, authors = " ".join(fields.get("Title", [""])[0].split()), named("Author")
    if not title and (entry := _CATALOGUE_ENTRY.search(header, 0, 3000)):
        title, authors = _read_entry(entry[1])
    if not title and (banner := _BANNER.search(header, 0, 300)):
        title, authors = _read_banner(banner[1], header)
    lowered = " ".join(header[:4000].lower().split())
    copyrighted = _COPYRIGHTED.search(lowered) is not None
    rights: str | None
    if copyrighted:
        rights = "Copyrighted. Read the notice in the source file."
    elif "canadian public domain" in lowered:
        rights = "Public domain in Canada."
    elif "public domain in australia" in lowered:
        rights = "Public domain in Australia."
    else:
        rights = "Public domain in the USA." if "project gutenberg" in lowered else None
    language = fields["Language"][0].partition("\n")[0].strip() if "Language" in fields else None
    return Metadata(
        title or None, authors, named("Translator"), named("Editor"), language, rights, copyrighted
    )


def _read_entry(entry: str) -> tuple[str, tuple[str, ...]]:
    """Headers before 2001 have no fields. Most give the title and the author above the etext's number."""
    # "Death by Water" is a title, so the author's is the last `by`.
    if bylines := list(_ENTRY_AUTHOR.finditer(entry)):
        entry = entry[: bylines[-1].start()] or entry[bylines[-1].end() :]
    return entry.strip().partition("\n")[0].strip(" ,"), people(bylines[-1][1]) if bylines else ()


def _read_banner(banner: str, header: str) -> tuple[str, tuple[str, ...]]:
    """The others have only a first line: `... Etext of TITLE, by AUTHOR`."""
    if re.match(r"(?i)\d+ *$|in\b|e-?(?:text|book)|canada|australia", banner):
        return "", ()
    title, by, author = banner.strip().rpartition(" by ")
    if not by:
        return author.strip(' ",'), ()
    # The first line often shortens the name, and the catalogue entry below it gives it whole.
    surname = re.escape(author.strip(" .").rpartition(" ")[2])
    spellings = re.findall(rf"\bby ((?:[A-Z][\w.]{{0,20}} ){{0,4}}{surname})\b", header[:4000])
    # "Death by Water" is a title; an author has a comma before, or is named twice, or has two names.
    if not (title.endswith(",") or len(spellings) > 1 or " " in author):
        return banner.strip(), ()
    return title.strip(' ",'), people(max(spellings, key=len, default=author))


def people(value: str) -> tuple[str, ...]:
    """The separate names in a header's field, each with the given name first."""
    names = []
    if "(AKA" not in value:
        value = _LIFE_DATES.sub("", value[:1000])
    for part in re.split(r"\n|;| and | & ", value):
        pieces = [" ".join(piece.split()) for piece in part.split(",")]
        pieces = [piece for piece in pieces if piece and not _NOT_A_NAME.fullmatch(piece)]
        if len(pieces) > 1 and all(" " in piece and " of " not in piece for piece in pieces):
            names += pieces
        elif len(pieces) > 1 and " " not in pieces[0]:
            names.append(f"{pieces[1]} {pieces[0]}")
        elif pieces:
            names.append(", ".join(pieces))
    return tuple(names)


def plain_words(text: str) -> list[str]:
    """Lower-case words without accents or punctuation, for comparing titles and names."""
    return fold(text).split()


def name_words(name: str) -> list[str]:
    return [word for word in plain_words(name) if word not in _TITLES]


def could_be(name: str, person: str) -> bool:
    """Whether `name` could stand for `person`: by the surname, or by initials."""
    words, full = name_words(name), name_words(person)
    if not words or not full:
        return False
    if all(len(word) == 1 for word in words):
        return words[-1] == full[-1][0] or words[0] == full[0][0]
    return any(len(word) > 2 and word in words for word in full[1:] or full) or words == full[:1]
