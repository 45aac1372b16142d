"""Why a request gave no file. A missing book and an outage have different remedies."""

from corpusbuilder.errors import FetchError


class Missing(FetchError):
    """The server works, and says that it has no such file."""


class Outage(FetchError):
    """The server gave no usable answer. The file may well exist."""

    def __init__(self, message: str, *, retry: bool = True, status: int = 0) -> None:
        super().__init__(message)
        self.retry = retry
        self.status = status
