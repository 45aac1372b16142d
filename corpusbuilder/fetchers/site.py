"""Pages of ordinary sites: robots.txt, and the pages that an index links to."""

from urllib.parse import urldefrag, urljoin, urlsplit
from urllib.robotparser import RobotFileParser

from corpusbuilder import limits
from corpusbuilder.errors import FetchError, ManifestError
from corpusbuilder.fetchers.failures import Missing, Outage
from corpusbuilder.fetchers.http import USER_AGENT, Client, Page
from corpusbuilder.fetchers.inspection import reject_error_page
from corpusbuilder.urls import host, redact


class Sites:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._robots: dict[str, RobotFileParser] = {}

    def page(self, url: str, origin: str = "") -> Page:
        origin = origin or url
        try:
            return self._client.get(
                url,
                inspect=lambda body: reject_error_page(body, urlsplit(url).path, from_mirror=False),
                origin=origin,
                permit=lambda address: self._obey_robots(address, origin),
            )
        except FetchError as error:
            remedy = (
                "Try again later"
                if isinstance(error, Outage)
                else "Correct the link, or save the page and use `path`"
            )
            raise FetchError(f"{redact(url)}: {error}. {remedy}.") from None

    def _obey_robots(self, url: str, origin: str) -> None:
        address = urljoin(url, "/robots.txt")
        if address not in self._robots:
            rules = RobotFileParser()
            rules.parse(self._robots_text(address, origin).splitlines())
            self._robots[address] = rules
        if not self._robots[address].can_fetch(USER_AGENT, url):
            raise FetchError("the site's robots.txt forbids programs to fetch it")

    def _robots_text(self, address: str, origin: str) -> str:
        """As RFC 9309 has it: a 4xx answer sets no rules, and an outage forbids everything."""
        try:
            return self._client.get(address, origin=origin).body.decode("utf-8-sig", "replace")
        except Missing:
            return ""
        except Outage as outage:
            if 400 <= outage.status < 500 and not outage.retry:
                return ""
            raise Outage(f"{outage}, when asked for robots.txt", retry=False) from None


def linked_pages(index: Page, selector: str) -> list[str]:
    """The pages of the same site that the selected links lead to, in order and once each."""
    from bs4 import BeautifulSoup
    from soupsieve import SelectorSyntaxError

    soup = BeautifulSoup(index.body, "lxml")
    try:
        selected = soup.select(selector)
    except (SelectorSyntaxError, NotImplementedError):
        raise ManifestError(
            f"`follow = {selector!r}` is no CSS selector. Write it like 'a.chapter'."
        ) from None
    base = soup.select_one("base[href]")
    base_url = _resolve(index.url, str(base["href"])) if base else index.url
    anchors = (a for tag in selected for a in ([tag] if tag.has_attr("href") else tag.select("a[href]")))
    links = dict.fromkeys(_resolve(base_url, str(anchor["href"])) for anchor in anchors)
    pages = [link for link in links if _site(link) == _site(index.url) and link != urldefrag(index.url).url]
    if not pages:
        raise FetchError(f"`follow = {selector!r}` selects no link to another page of the site. Correct it.")
    if len(pages) > limits.PAGES_FOLLOWED:
        raise FetchError(
            f"`follow` selects {len(pages):,} pages; the limit is {limits.PAGES_FOLLOWED:,}. Narrow it."
        )
    return pages


def _resolve(base: str, link: str) -> str:
    try:
        return urldefrag(urljoin(base, link.strip())).url
    except ValueError:
        return ""


def _site(url: str) -> tuple[str, int | None] | None:
    return (host(url).removeprefix("www."), urlsplit(url).port) if host(url) else None
