"""Keeps a public page from leading us to private addresses or local files."""

import socket
from ipaddress import ip_address

from corpusbuilder.errors import FetchError
from corpusbuilder.urls import host, is_gutenberg_site, redact


def is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def _publicness(name: str) -> list[bool]:
    """For each address of the host `name`, whether it is public."""
    try:
        found = socket.getaddrinfo(name, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return []
    addresses = (ip_address(entry[4][0]) for entry in found)
    return [(getattr(address, "ipv4_mapped", None) or address).is_global for address in addresses]


class AddressGuard:
    def __init__(self) -> None:
        self._private_origins: dict[str, bool] = {}

    def check(self, url: str, origin: str) -> None:
        """Raise unless `url` may be requested on the way from `origin`, which the user named."""
        # Parsers disagree on where a host with a backslash ends, so we might check the wrong one.
        if not host(url) or "\\" in url.split("/")[2]:
            raise FetchError(f"it leads to {redact(url)}, which is no web address")
        if is_gutenberg_site(url):
            raise FetchError(
                "it leads to gutenberg.org, which blocks programs; give the book's number instead"
            )
        if host(origin) not in self._private_origins:
            # Remembered, so that a name cannot turn private after its first answer.
            addresses = _publicness(host(origin))
            self._private_origins[host(origin)] = bool(addresses) and not any(addresses)
        if not self._private_origins[host(origin)] and not all(_publicness(host(url))):
            raise FetchError(f"it leads to the private address {host(url)}, which a public page may not do")
