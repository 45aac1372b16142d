"""Names that come from users and books, made comparable, safe as file names and safe in spreadsheets."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable

import xxhash

_NAME_BYTES = 60
# Letters that Unicode does not decompose, though people type them without the stroke or ligature.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe"})
_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)")
_PORTABLE = re.compile(r"[^\W_]([\w .,'’&()+-]*[\w)+])?")


def fold(text: str) -> str:
    """The words of `text` without case, accents or punctuation."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN_LETTERS)
    return " ".join(_WORD.findall(unicodedata.normalize("NFC", text).lower()))


def short_hash(text: str) -> str:
    return xxhash.xxh3_64_hexdigest(text.encode(errors="surrogatepass"))[:8]


def slug(text: str) -> str:
    """A short file name that is valid on every system, in the script of `text`."""
    name = fold(text).replace(" ", "-").encode()[:_NAME_BYTES].decode(errors="ignore").strip("-")
    if not name:
        return short_hash(text)
    return f"{name}-{short_hash(text)}" if _RESERVED_ON_WINDOWS.match(name) else name


def readable_name(text: str) -> str:
    """`text` itself where it is a valid file name on every system, else its slug."""
    portable = len(text.encode()) <= _NAME_BYTES and _PORTABLE.fullmatch(text)
    return text if portable and not _RESERVED_ON_WINDOWS.match(text.lower()) else slug(text)


def distinct_names(texts: Iterable[str], name_of: Callable[[str], str] = slug) -> dict[str, str]:
    """A file name per text. They stay apart on systems that ignore case and accents."""
    names = {text: name_of(text) for text in texts}
    uses = Counter(map(fold, names.values()))
    return {
        text: name if uses[fold(name)] == 1 else f"{name}-{short_hash(text)}" for text, name in names.items()
    }


def spreadsheet_text(cell: str) -> str:
    """Keep a spreadsheet from running `cell` as a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell


def counted(number: int, noun: str) -> str:
    plural = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{'' if number == 1 else plural}"
