"""`build` to Parquet on a large generated mirror, on two cores."""

import os
import shutil
import sys
from pathlib import Path

import corpusbuilder as cb
from benchmarks.large_mirror import book_path, generate, manifest_text
from benchmarks.measuring import COMMAND, heading, row, time_process


def measure(real: Path, scratch: Path, books: int) -> None:
    mirror, workspace = scratch / "large-mirror", scratch / "large"
    planted = generate(real, mirror, books)
    manifest = workspace / "large.toml"
    options = [manifest, "--workspace", workspace, "--mirror", mirror, "--jobs", 2]
    heading("A large mirror, on two cores")
    seconds = []
    for count in (books // 10, books):
        size = sum(book_path(mirror, number).stat().st_size for number in range(count))
        _empty(workspace)
        peer = time_process(
            [sys.executable, Path(__file__).with_name("plain_strip.py"), mirror, count, workspace]
        )
        _empty(workspace)
        manifest.write_text(manifest_text(count))
        ours = time_process([*COMMAND, "build", *options])
        row(f"`build`, {count:,} books, {size / 1e9:.1f} GB", ours, "gutenbergpy, stripping only", peer, size)
        seconds.append(ours.seconds)
    run = [*COMMAND, "run", *options, "--model", "majority"]
    row("`run --model majority` after that: audit and report", time_process(run))
    row("`run`, up to date", time_process(run))

    overlaps = cb.load_corpus(workspace / "clean/large/corpus").info.overlaps
    found = [sorted(int(name.rpartition("-")[2]) for name in (o.work, o.container)) for o in overlaps]
    print(f"\nPlanted overlaps found: {sum(pair in found for pair in planted)} of {len(planted)}.")
    print(f"Ten times the books took {seconds[1] / seconds[0]:.1f} times as long.")


def _empty(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    # What the last contender wrote must not be flushed in the next one's time.
    os.sync()
