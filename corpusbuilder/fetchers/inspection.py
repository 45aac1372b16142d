"""Looks at a download before it enters raw/: an error page or a cut body is no book."""

import re

from corpusbuilder.fetchers.failures import Missing, Outage

_EDGE = 4096
_SHORT_PAGE = 2000
_SHORT_MESSAGE = 400
_HTML_START = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|!--|html|head|body|title|h1)", re.I
)
_HEADING = re.compile(rb"<(?:title|h1)[^<>]*>([^<]{0,200})", re.I)
_MARKUP = re.compile(rb"<(script|style)\b.*?(?:</\1|\Z)|<[^<>]*>|\s+", re.I | re.S)
_NOT_FOUND = re.compile(rb"^\W*(?:error\W*)?(?:404\b|(?:page |file )?not found)|\b404 not found", re.I)
_REFUSAL = re.compile(
    rb"""^\W*(?:error\W*)?(?:40[13]|429|50[0-4])\W*(?:$|[a-z]) | ^\W*(?:error|forbidden|blocked)\W*$
    | captcha | access\ denied | too\ many\ requests | rate\ limit | (?:under|down\ for)\ maintenance
    | service\ (?:temporarily\ )?unavailable | bad\ gateway | internal\ server\ error
    | ^just\ a\ moment\.\.\. | attention\ required | checking\ your\ browser
    | are\ you\ a\ (?:robot|human) | verify\ (?:that\ )?you\ are\ (?:a\ )?human""",
    re.I | re.X,
)
_HEADER = re.compile(rb"\W*(?:The )?Project Gutenberg", re.I)
_START_MARKER = re.compile(rb"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG", re.I)
_END_MARKER = re.compile(rb"END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG", re.I)


def reject_error_page(body: bytes, name: str, *, from_mirror: bool) -> None:
    """Raise if `body`, which came with status 200, is not the file called `name`."""
    if not body.strip():
        raise Outage("the answer was empty")
    if _HTML_START.match(body[:_EDGE]):
        words = _MARKUP.sub(b" ", body[: 64 * _EDGE])
        short = len(body) < 64 * _EDGE and len(b" ".join(words.split())) < _SHORT_PAGE
        message = [*_HEADING.findall(body[:_EDGE]), words.strip()[:_SHORT_MESSAGE]] if short else []
        wrong_kind = name.lower().endswith((".txt", ".epub", ".gz"))
        wrong_kind |= from_mirror and short and b"gutenberg" not in words.lower()
    else:
        message = [body] if len(body) < _SHORT_MESSAGE else []
        wrong_kind = name.lower().endswith(".gz") and not body.startswith(b"\x1f\x8b")
    if any(map(_NOT_FOUND.search, message)):
        raise Missing("not found (an error page with status 200)")
    if wrong_kind or any(map(_REFUSAL.search, message)):
        raise Outage("the answer was an error page or a captcha, with status 200", retry=False)


def reaches_its_end(body: bytes) -> bool | None:
    """Whether a body ends as its beginning promises, or None when its kind has no mark at the end."""
    if body.startswith(b"PK\x03\x04"):
        return b"PK\x05\x06" in body[-70_000:]
    if b"<html" in body[:_EDGE].lower():
        return bool(re.search(rb"</(?:html|body)>", body[-16 * _EDGE :], re.I))
    only_a_header = len(body) < _EDGE and _HEADER.match(body)
    if only_a_header or _START_MARKER.search(body[: 4 * _EDGE]):
        return bool(_END_MARKER.search(body[-16 * _EDGE :]))
    return None
