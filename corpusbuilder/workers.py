"""Runs pure per-work functions: in this process, on local processes, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import TypeVar

from corpusbuilder.errors import CorpusBuilderError
from corpusbuilder.progress import Progress

Job = TypeVar("Job")
Result = TypeVar("Result")

# Below this much text, starting processes takes longer than it saves.
BYTES_WORTH_PROCESSES = 40_000_000
_BYTES_PER_TASK = 8_000_000
_TASKS_AHEAD_PER_WORKER = 3


class Workers:
    """`jobs` of None uses every core, for work that is large enough to gain by it."""

    def __init__(
        self, workspace: Path, progress: Progress, jobs: int | None = None, scheduler: str | None = None
    ) -> None:
        self._workspace = workspace
        self._progress = progress
        self._jobs = jobs
        self._scheduler = scheduler
        self._executor: Executor | None = None
        self._width = 1
        self._cleanup = ExitStack()

    def map(
        self, function: Callable[[Job], Result], jobs: Sequence[Job], size: int, doing: str
    ) -> Iterator[Result]:
        """The results in order. `size` is the bytes of text that the jobs read between them."""
        if jobs and self._executor is None:
            self._start(size)
        if self._executor is None:
            return self._progress.track(map(function, jobs), doing, len(jobs))
        per_task = max(1, min(len(jobs) * _BYTES_PER_TASK // (size + 1), len(jobs) // (4 * self._width)))
        tasks = [jobs[first : first + per_task] for first in range(0, len(jobs), per_task)]
        return self._progress.track(
            chain.from_iterable(self._spread(self._executor, function, tasks)), doing, len(jobs)
        )

    def close(self) -> None:
        self._cleanup.close()
        self._executor = None

    def _spread(
        self, executor: Executor, function: Callable[[Job], Result], tasks: list[Sequence[Job]]
    ) -> Iterator[list[Result]]:
        # Only a few tasks are ahead of the reader, so results never pile up in memory.
        pending: deque[Future[list[Result]]] = deque()
        try:
            for task in tasks:
                pending.append(executor.submit(_run_task, function, task))
                if len(pending) >= _TASKS_AHEAD_PER_WORKER * self._width:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor:
            raise CorpusBuilderError(
                "A worker process died, perhaps for lack of memory. Try fewer --jobs."
            ) from None
        except BaseException:
            # Stop the others before the caller clears up what they are writing.
            self.close()
            raise

    def _start(self, size: int) -> None:
        if self._scheduler:
            from corpusbuilder.cluster import connect

            self._executor, self._width = self._cleanup.enter_context(
                connect(self._scheduler, self._workspace)
            )
        elif self._jobs != 1 and (self._jobs or size >= BYTES_WORTH_PROCESSES):
            # loky starts fresh interpreters on every system, and needs no `__main__` guard in users' scripts.
            import loky

            self._width = self._jobs or loky.cpu_count()
            if self._width > 1:
                pool = loky.ProcessPoolExecutor(self._width, initializer=_serve_only, initargs=(os.getpid(),))
                self._cleanup.callback(pool.shutdown, kill_workers=True)
                self._executor = pool


def _run_task(function: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    return [function(job) for job in jobs]


def _serve_only(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.05)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
