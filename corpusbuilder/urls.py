"""What the manifest and the fetchers both need to know about a URL."""

import re
from urllib.parse import urlsplit

_USER = re.compile(r"(?<=://)[^/\s]*@")
_SECRET_PARAMETER = re.compile(
    r"([?&;][\w.-]{0,40}?(?:token|key|secret|pass(?:word|wd)?|pwd|auth|sig(?:nature)?|credentials?|session(?:id)?)=)"
    r"[^&#\s]*",
    re.IGNORECASE,
)
_GUTENBERG_HOST = re.compile(r"(?:https?://)?(?:(?:www|m)\.)?gutenberg\.(?:org|net)\.?(?::\d+)?(?:/|$)", re.I)
_BOOK_PATH = re.compile(r"(?:ebooks|etext|files|cache/epub|dirs(?:/\d(?=/\d))*)/(\d{1,7})(?!\d)", re.I)


def is_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def redact(text: str) -> str:
    """`text` without the passwords and tokens of its URLs: the only form that is stored or shown."""
    return _SECRET_PARAMETER.sub(r"\1REDACTED", _USER.sub("", text))


def host(url: str) -> str:
    """The host of an HTTP URL. It is empty for anything else."""
    try:
        parts = urlsplit(url)
        return (parts.hostname or "") if is_url(url) and parts.port != 0 else ""
    except ValueError:
        return ""


def is_gutenberg_site(url: str) -> bool:
    """Whether `url` is on the website, which blocks the addresses that download from it by program."""
    return bool(_GUTENBERG_HOST.match(redact(url)))


def gutenberg_id(url: str) -> int | None:
    site = _GUTENBERG_HOST.match(url)
    book = site and _BOOK_PATH.match(url, site.end())
    return int(book[1]) if book else None
