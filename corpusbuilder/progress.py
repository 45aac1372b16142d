"""How stages tell of their work. The Python API is silent; the command line passes a talkative one."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


class Progress:
    def note(self, message: str) -> None:
        """Tell what a stage did, or warn."""

    def track(self, items: Iterable[T], description: str, total: int) -> Iterator[T]:
        return iter(items)
