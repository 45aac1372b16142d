"""Keeps a public page from leading us to private addresses or local files."""

import socket
from ipaddress import ip_address
from typing import Any

from requests.adapters import HTTPAdapter
from urllib3 import HTTPConnectionPool, HTTPSConnectionPool
from urllib3.connection import HTTPConnection, HTTPSConnection

from corpusbuilder.errors import FetchError
from corpusbuilder.urls import host, is_gutenberg_site, redact


def is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def is_private(name: str) -> bool:
    """Whether the host `name` is wholly on the user's own network, and so may lead anywhere."""
    addresses = _addresses(name)
    return bool(addresses) and not any(map(_is_public, addresses))


def check_address(url: str, *, public_only: bool) -> None:
    # Parsers disagree on where a host with a backslash ends, so we might check the wrong one.
    if not host(url) or "\\" in url.split("/")[2]:
        raise FetchError(f"it leads to {redact(url)}, which is no web address")
    if is_gutenberg_site(url):
        raise FetchError("it leads to gutenberg.org, which blocks programs; give the book's number instead")
    if public_only and not all(map(_is_public, _addresses(host(url)))):
        raise _refusal(host(url))


def _addresses(name: str) -> list[str]:
    try:
        return [str(entry[4][0]) for entry in socket.getaddrinfo(name, None, type=socket.SOCK_STREAM)]
    except (OSError, UnicodeError):
        return []


def _is_public(text: str) -> bool:
    address = ip_address(text)
    return (getattr(address, "ipv4_mapped", None) or address).is_global


def _refusal(name: str) -> FetchError:
    return FetchError(f"it leads to the private address {name}, which a public page may not do")


class _PublicConnection(HTTPConnection):
    def _new_conn(self) -> socket.socket:
        connection = super()._new_conn()
        if not _is_public(connection.getpeername()[0]):
            connection.close()
            raise _refusal(self.host)
        return connection


class _PublicSecureConnection(_PublicConnection, HTTPSConnection):
    pass


class _PublicPool(HTTPConnectionPool):
    ConnectionCls = _PublicConnection


class _PublicSecurePool(HTTPSConnectionPool):
    ConnectionCls = _PublicSecureConnection


class PublicOnlyAdapter(HTTPAdapter):
    """Checks the peer before a request is sent, since a name can resolve differently the second time."""

    def init_poolmanager(self, *arguments: Any, **options: Any) -> None:
        super().init_poolmanager(*arguments, **options)
        self.poolmanager.pool_classes_by_scheme = {"http": _PublicPool, "https": _PublicSecurePool}
