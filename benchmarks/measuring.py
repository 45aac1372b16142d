"""Times functions and whole processes, and prints a row per comparison."""

import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import psutil

COMMAND = [sys.executable, "-m", "corpusbuilder"]
_SAMPLE_SECONDS = 0.1


class Timing(NamedTuple):
    seconds: float
    peak_bytes: int = 0


def time_call(work: Callable[[], object]) -> Timing:
    started = perf_counter()
    work()
    return Timing(perf_counter() - started)


def time_process(command: Sequence[object], folder: Path | None = None) -> Timing:
    """Wall time, and the peak of the resident memory summed over the process and its children."""
    started, peak = perf_counter(), 0
    quiet = subprocess.DEVNULL
    with subprocess.Popen(list(map(str, command)), cwd=folder, stdout=quiet, stderr=quiet) as process:
        watched = psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(
                    peak, sum(p.memory_info().rss for p in [watched, *watched.children(recursive=True)])
                )
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SAMPLE_SECONDS if perf_counter() - started > 2 else _SAMPLE_SECONDS / 20)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Timing(perf_counter() - started, peak)


def best(turns: int, *contenders: Callable[[], Timing]) -> list[Timing]:
    """The fastest turn of each. They take turns, so that a slow spell of the machine hits all alike."""
    rounds = [[contender() for contender in contenders] for _ in range(turns)]
    return [min(timings) for timings in zip(*rounds, strict=True)]


def heading(title: str) -> None:
    print(
        f"\n### {title}\n\n| Job | Ours | Peak memory | Peer | Its time | Ratio |\n|---|--:|--:|---|--:|--:|"
    )


def row(job: str, ours: Timing, peer_name: str = "", peer: Timing | None = None, size: int = 0) -> None:
    def shown(timing: Timing) -> str:
        return f"{timing.seconds:.2f} s" + (f" ({size / timing.seconds / 1e6:.0f} MB/s)" if size else "")

    memory = f"{ours.peak_bytes / 1e6:.0f} MB" if ours.peak_bytes else ""
    against = [peer_name, shown(peer), f"{peer.seconds / ours.seconds:.1f}×"] if peer else ["", "", ""]
    print(f"| {' | '.join([job, shown(ours), memory, *against])} |", flush=True)
