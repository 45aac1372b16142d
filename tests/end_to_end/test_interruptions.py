import errno
import json
import os
import random
import shutil
import signal
import subprocess
import time
from itertools import count
from pathlib import Path

import pytest
from support import COMMAND, contents, run

from corpusbuilder.progress import Progress
from corpusbuilder.workspace import Workspace

KILLS = int(os.environ.get("CORPUSBUILDER_TEST_KILLS", "6"))
EARLIER = ["--set", "clean.cut=[Bb]a", "--set", "corpus.chunk=2kB"]


def outcome(workspace):
    """Everything that a run leaves, but for what holds times."""
    timed = ("clean/tales/.state/", "clean/tales/report/", "clean/tales/models/", "clean/tales/results.json")
    files = {name: data for name, data in contents(workspace).items() if not name.startswith(timed)}
    models = json.loads((workspace / "clean/tales/results.json").read_text())["models"]
    unfinished = list(workspace.rglob("*.corpusbuilder-*"))
    return files, {name: result["confusion"] for name, result in models.items()}, unfinished


class Trial:
    """One workspace, in which a run is disturbed and then repeated."""

    def __init__(self, folder, manifest, server):
        self.folder, self.manifest = folder, manifest
        self.arguments = ["run", folder / manifest.name, "--workspace", folder, "--mirror", server.url]
        self.arguments += ["--model", "majority,multinomial"]
        self.reset(earlier_run=False)
        started = time.monotonic()
        assert self.start().wait() == 0
        self.seconds = time.monotonic() - started
        self.undisturbed = outcome(folder)

    def reset(self, *, earlier_run):
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        shutil.copy(self.manifest, self.folder)
        if earlier_run:
            assert run(*self.arguments, *EARLIER).exit_code == 0
        self.last_good = contents(self.folder / "clean/tales/corpus")

    def start(self, *options):
        command = [*COMMAND, *map(str, self.arguments), *options]
        return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)

    def assert_nothing_lost(self):
        files = self.undisturbed[0]
        raw = {name: data for name, data in contents(self.folder / "raw").items() if "/." not in name}
        assert all(files[f"raw/{name}"] == data for name, data in raw.items())
        corpus = "clean/tales/corpus/"
        finished = {
            name.removeprefix(corpus): data for name, data in files.items() if name.startswith(corpus)
        }
        assert contents(self.folder / corpus) in (self.last_good, finished)
        result = run(*self.arguments)
        assert result.exit_code == 0, result.stderr
        assert outcome(self.folder) == self.undisturbed


@pytest.fixture
def trial(tmp_path, manifest, server):
    return Trial(tmp_path / "trial", manifest, server)


def test_kills_at_random_moments_lose_nothing(trial):
    chance = random.Random(0)
    killed = 0
    while killed < KILLS:
        trial.reset(earlier_run=chance.random() < 0.5)
        with trial.start(*chance.choice([[], [], ["--jobs", "2"]])) as process:
            time.sleep(chance.uniform(0.15, 1) * trial.seconds)
            process.kill()
        killed += process.returncode != 0
        trial.assert_nothing_lost()


def test_a_full_disk_at_any_write_is_named_and_loses_nothing(trial, monkeypatch):
    write_bytes = Path.write_bytes
    for failing in count(0, 3):
        trial.reset(earlier_run=failing % 2)
        writes = count()

        def fill(path, data, writes=writes, failing=failing):
            if next(writes) < failing:
                return write_bytes(path, data)
            write_bytes(path, data[: len(data) // 2])
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        with monkeypatch.context() as patch:
            patch.setattr(Path, "write_bytes", fill)
            result = run(*trial.arguments)
        if result.exit_code == 0:
            break
        assert "No space left" in result.stderr
        trial.assert_nothing_lost()
    assert failing > 12


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
@pytest.mark.parametrize("options", [[], ["--jobs", "2"]])
def test_ctrl_c_says_so_and_loses_nothing(trial, options):
    trial.reset(earlier_run=True)
    with trial.start(*options) as process:
        assert process.stderr.readline().startswith("fetch:")
        process.send_signal(signal.SIGINT)
        message = process.stderr.read()
    assert (process.returncode, "Interrupted" in message, "Traceback" in message) == (130, True, False)
    trial.assert_nothing_lost()


def test_a_second_run_in_a_workspace_waits_for_the_first(trial):
    trial.reset(earlier_run=False)
    with Workspace(trial.folder).locked(Progress()):
        runs = [trial.start(), trial.start()]
        assert all("Another run is using" in process.stderr.readline() for process in runs)
    assert [(process.communicate(), process.returncode)[1] for process in runs] == [0, 0]
    assert outcome(trial.folder) == trial.undisturbed
