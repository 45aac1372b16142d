"""Progress on standard error: notes always, and a bar when long work runs on a terminal."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from corpusbuilder.commands.output import note
from corpusbuilder.progress import Progress

T = TypeVar("T")

_SECONDS_BEFORE_A_BAR = 0.3


class TerminalProgress(Progress):
    def note(self, message: str) -> None:
        note(message)

    def track(self, items: Iterable[T], description: str, total: int) -> Iterator[T]:
        remaining = iter(items)
        started = time.monotonic()
        for done, item in enumerate(remaining, 1):
            yield item
            if time.monotonic() - started > _SECONDS_BEFORE_A_BAR and sys.stderr.isatty():
                from rich.console import Console
                from rich.progress import track

                console = Console(stderr=True)
                yield from track(
                    remaining, description, total, completed=done, console=console, transient=True
                )
