"""A polite HTTP client, which returns a whole file or says why it cannot."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from time import monotonic, sleep
from typing import NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

import requests
from urllib3.exceptions import HTTPError, InvalidHeader
from urllib3.util import Retry

from corpusbuilder import __version__, limits
from corpusbuilder.errors import FetchError
from corpusbuilder.fetchers.addresses import PublicOnlyAdapter, check_address, is_loopback, is_private
from corpusbuilder.fetchers.failures import Missing, Outage
from corpusbuilder.fetchers.inspection import reaches_its_end
from corpusbuilder.urls import host

USER_AGENT = f"corpusbuilder/{__version__} (builds text corpora for research)"
SECONDS_BETWEEN_REQUESTS = 2.0
TIMEOUT_SECONDS = 20.0
DOWNLOAD_SECONDS = 900.0
LONGEST_WAIT_SECONDS = 120.0
BACKOFF_SECONDS = 0.25
ATTEMPTS = 3
REDIRECTS = 10
# After this many attempts in a row that it did not answer, a server is not asked again.
SILENT_ATTEMPTS = 3 * ATTEMPTS


class Page(NamedTuple):
    url: str
    body: bytes
    length_known: bool


class _Session(requests.Session):
    def __init__(self, *, public_only: bool) -> None:
        super().__init__()
        self.public_only = public_only
        self.headers["User-Agent"] = USER_AGENT
        for scheme in ("http://", "https://") if public_only else ():
            self.mount(scheme, PublicOnlyAdapter())

    def get_redirect_target(self, resp: requests.Response) -> None:
        """Hide redirects from requests, which would read their bodies with no limit."""


class Client:
    def __init__(self) -> None:
        self._sessions: dict[str, _Session] = {}
        self._not_before: dict[str, float] = {}
        self._silent: Counter[str] = Counter()

    def get(
        self,
        url: str,
        inspect: Callable[[bytes], None] = lambda body: None,
        origin: str = "",
        permit: Callable[[str], None] = lambda url: None,
    ) -> Page:
        """Download `url`, which `origin` led to. `permit` can refuse each address, and `inspect` the body."""
        attempt = 0
        while True:
            attempt += 1
            try:
                page = self._follow(url, origin or url, permit)
                inspect(page.body)
                if not page.length_known:
                    self._confirm_whole(page, origin or url)
                return page
            except Outage as outage:
                if not outage.retry or attempt == ATTEMPTS:
                    raise
                sleep(BACKOFF_SECONDS * attempt)

    def _confirm_whole(self, page: Page, origin: str) -> None:
        """Without a length, a cut body looks like a whole one to HTTP."""
        whole = reaches_its_end(page.body)
        if whole is None:
            whole = self._follow(page.url, origin, lambda url: None).body == page.body
        if not whole:
            raise Outage("the download was cut short")

    def _follow(self, url: str, origin: str, permit: Callable[[str], None]) -> Page:
        # A session per origin: what a host is when first met decides where it may lead.
        if host(origin) not in self._sessions:
            self._sessions[host(origin)] = _Session(public_only=not is_private(host(origin)))
        for _ in range(REDIRECTS + 1):
            try:
                check_address(url, public_only=self._sessions[host(origin)].public_only)
                permit(url)
                with self._request(url, origin) as response:
                    if not response.is_redirect:
                        self._raise_for_status(response, url)
                        framed = "content-length" in response.headers or response.raw.chunked
                        return Page(url, _read(response), bool(framed))
                    url = urljoin(
                        url, response.headers["location"].encode("latin-1").decode(errors="replace")
                    )
            except ValueError:
                raise FetchError("it leads to an invalid address") from None
            except (requests.RequestException, HTTPError) as error:
                raise _outage(error) from None
        raise Outage("it redirects in a loop", retry=False)

    def _request(self, url: str, origin: str) -> requests.Response:
        server = _server(url)
        if self._silent[server] >= SILENT_ATTEMPTS:
            raise Outage("the server has stopped answering", retry=False)
        wait = self._not_before.get(host(url), 0) - monotonic()
        if wait > LONGEST_WAIT_SECONDS:
            raise Outage(f"the server (HTTP 429 or 503) asks to be left alone for {wait:.0f} s", retry=False)
        sleep(max(wait, 0))
        user = urlsplit(origin)
        login = (unquote(user.username or ""), unquote(user.password or ""))
        self._silent[server] += 1
        try:
            response = self._sessions[host(origin)].get(
                url,
                auth=login if user.username and server == _server(origin) else None,
                timeout=TIMEOUT_SECONDS,
                stream=True,
                allow_redirects=False,
            )
        finally:
            self._rest(url, 0 if is_loopback(host(url)) else SECONDS_BETWEEN_REQUESTS)
        self._silent[server] = 0
        return response

    def _rest(self, url: str, seconds: float) -> None:
        self._not_before[host(url)] = max(self._not_before.get(host(url), 0), monotonic() + seconds)

    def _raise_for_status(self, response: requests.Response, url: str) -> None:
        status = response.status_code
        if status in (404, 410):
            raise Missing(f"not found (HTTP {status})")
        if status == 200:
            return
        with suppress(InvalidHeader, OverflowError):
            self._rest(url, Retry().parse_retry_after(response.headers.get("retry-after", "0")))
        raise Outage(
            f"the server answered HTTP {status}", retry=status in (408, 429) or status >= 500, status=status
        )


def _server(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}".lower()


def _read(response: requests.Response) -> bytes:
    too_large = FetchError(f"it is larger than the limit of {limits.FILE_BYTES:,} bytes")
    if int(response.headers.get("content-length", "0").partition(",")[0]) > limits.FILE_BYTES:
        raise too_large
    body = bytearray()
    deadline = monotonic() + DOWNLOAD_SECONDS
    # read1 returns what has arrived, so a server that trickles cannot outlast the deadline.
    while piece := response.raw.read1(1 << 16, decode_content=True):
        body += piece
        if len(body) > limits.FILE_BYTES:
            raise too_large
        if monotonic() > deadline:
            raise Outage("the download timed out", retry=False)
    return bytes(body)


def _outage(error: Exception) -> Outage:
    """Say it in our own words, since the libraries' messages repeat the URL with its credentials."""
    text = f"{type(error).__name__} {error}".lower()
    for sign, cause in (
        ("sslerror", "the secure connection failed"),
        ("timed out", "the server timed out"),
        ("incompleteread", "the download was cut short"),
        ("connection broken", "the download was cut short"),
        ("decodeerror", "the download was garbled"),
        ("nameresolution", "the host's name is unknown, or there is no network"),
        ("refused", "the connection was refused"),
        ("aborted", "the connection was reset"),
    ):
        if sign in text:
            return Outage(cause)
    return Outage("the connection failed")
