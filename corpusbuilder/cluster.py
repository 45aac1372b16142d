"""Connects to a Dask scheduler, and makes sure that its workers can do our jobs."""

import logging
import os
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from corpusbuilder import __version__
from corpusbuilder.errors import CorpusBuilderError, UsageError
from corpusbuilder.files import PARTIAL
from corpusbuilder.urls import redact

CONNECT_SECONDS = 10


@contextmanager
def connect(scheduler: str, workspace: Path) -> Iterator[tuple[Executor, int]]:
    """The cluster as an executor, and how many jobs it runs at a time."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise UsageError('--scheduler needs Dask. In the checkout, run: pip install ".[cluster]"') from None

    logging.getLogger("distributed").setLevel(logging.ERROR)
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise CorpusBuilderError(
            f"No Dask scheduler answers at {redact(scheduler)}. Start one, or correct the address."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise CorpusBuilderError(
                f"The scheduler has no workers. Start some: dask worker {redact(scheduler)}"
            ) from None
        _check_workers(client, workspace)
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except KilledWorker:
            raise CorpusBuilderError("Dask's workers keep dying on one job. Give them more memory.") from None


def _check_workers(client: Any, workspace: Path) -> None:
    # Nested, so that it travels by value and runs on a worker that lacks corpusbuilder.
    def describe(token: str) -> tuple[str, bool]:
        try:
            import corpusbuilder
        except ImportError:
            return "none", False
        return corpusbuilder.__version__, os.access(token, os.W_OK)

    token = workspace / "clean" / f".{os.urandom(6).hex()}{PARTIAL}"
    token.touch()
    try:
        answers = client.run(describe, str(token))
    finally:
        token.unlink()
    problems = [
        f"{worker} has corpusbuilder version {version}; install {__version__} there."
        if version != __version__
        else f"{worker} cannot see and write the workspace; mount it at {workspace} there."
        for worker, (version, sees_workspace) in sorted(answers.items())
        if version != __version__ or not sees_workspace
    ]
    if problems:
        raise CorpusBuilderError("Some Dask workers cannot do the work:\n  " + "\n  ".join(problems))
