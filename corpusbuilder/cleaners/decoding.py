"""Decoding, and telling text from HTML from what is neither."""

import codecs
import re
from io import IncrementalNewlineDecoder

from corpusbuilder.errors import CleanError

_OTHER_FORMATS = {
    "a PDF": rb"\s{0,8}%PDF-",
    "an image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP|AT&TFORM",
    "a web archive": rb"bplist0|WARC/\d|From: <Saved by|"
    rb"(?:[\w-]+:[^\n]*\n){0,8}Content-Type: multipart/related",
    "a compressed archive": rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a",
    "a word processor's file": rb"\xd0\xcf\x11\xe0|\{\\rtf",
    "a Kindle book": rb".{60}BOOKMOBI",
}
_DECLARED_CHARSET = re.compile(
    rb"""(?: Character\ set\ encoding:\ * | <meta[^<>]{0,200}charset=["']? | <\?xml[^<>]{0,50}encoding=["'] )
         ( [\w-]+ (?:\ (?:Latin[ -])?\d[\d-]*)? )""",
    re.VERBOSE | re.IGNORECASE,
)
# Files that declare these hold Windows-1252's quotes and dashes, or were converted since.
_UNTRUSTED_CHARSET = re.compile(r"ascii|iso8859-1|utf-.*|.*escape|idna|punycode")
_HTML = re.compile(
    r"""\s*+ (?: <\?xml[^<>]*+>\s*+ | <!--.*?-->\s*+ )*+
        < (?: !doctype\s+html | html | head | body | meta | title | div | p | h[1-6] | article | section
            | main | pre | table | center | script | style | link | blockquote ) [\s>]""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def refuse_other_formats(data: bytes) -> None:
    for kind, signature in _OTHER_FORMATS.items():
        if re.match(signature, data[:2000], re.DOTALL):
            raise CleanError(f"This is {kind}, not text, HTML or EPUB. Convert it to one of those.")


def decode(data: bytes, encoding: str | None = None) -> str:
    from bs4.dammit import UnicodeDammit  # A run that has nothing to clean need not wait for it.

    if not data:
        return ""
    found = UnicodeDammit(
        data,
        known_definite_encodings=[encoding] if encoding else [],
        user_encodings=["utf-8", *_declared_charset(data), "windows-1252"],
    )
    if encoding and codecs.lookup(found.original_encoding or "ascii").name != codecs.lookup(encoding).name:
        raise CleanError(f"The file is not in the encoding `{encoding}`. Correct or remove `encoding`.")
    text = found.unicode_markup or ""
    if 50 * text.count("\0", 0, 4000) > min(len(text), 4000):
        raise CleanError("This is a binary file, not text. If it is UTF-16 with no BOM, set `encoding`.")
    return text


def _declared_charset(data: bytes) -> list[str]:
    head = data[:16_000]
    lowered = head.lower()
    places = [at for word in (b"character set enc", b"charset=", b"<?xml") if (at := lowered.find(word)) >= 0]
    if not places or not (match := _DECLARED_CHARSET.search(head, max(0, min(places) - 210))):
        return []
    label = re.sub(r"(?i)^iso.(?=latin)|(?<=^cp)\W|(?<=^big)\W", "", match[1].decode())
    try:
        b"a".decode(label, "ignore")
    except (LookupError, ValueError):
        return []
    name = codecs.lookup(label).name
    return [] if _UNTRUSTED_CHARSET.fullmatch(name) else [name]


def is_html(text: str, name: str) -> bool:
    head = text[:8000]
    named = name.lower().endswith((".htm", ".html", ".xhtml"))
    return bool(_HTML.match(head) or (named and re.search(r"</?[a-zA-Z][^<>]*+>", head)))


def with_line_feeds(text: str) -> str:
    if "\r" not in text:
        return text
    if "\r\r\n" in text[:5000]:  # Converted for Windows twice.
        text = text.replace("\r\r\n", "\n")
    return IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
