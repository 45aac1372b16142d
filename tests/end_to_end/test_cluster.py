import os
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from support import contents, local_manifest, run, two_authors, write

from corpusbuilder import build_corpus
from corpusbuilder.pipeline.project import Project
from corpusbuilder.progress import Progress

distributed = pytest.importorskip("distributed")


class Cluster:
    def __init__(self, scheduler, processes):
        self.address, self._scheduler, self._processes = scheduler.scheduler_address, scheduler, processes

    def add_workers(self, number, **environment):
        command = [sys.executable, "-m", "distributed.cli.dask_worker", self.address, "--host", "127.0.0.1"]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard"]
        options = {"env": os.environ | environment, "stderr": subprocess.DEVNULL}
        workers = [self._processes.enter_context(subprocess.Popen(command, **options)) for _ in range(number)]
        for worker in workers:
            self._processes.callback(worker.kill)
        self._scheduler.wait_for_workers(number, timeout=60)
        return workers


@pytest.fixture
def cluster():
    options = {"n_workers": 0, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options) as scheduler, ExitStack() as processes:
        yield Cluster(scheduler, processes)


def test_a_cluster_that_loses_a_worker_gives_the_local_corpus(workspace, cluster):
    manifest = local_manifest(
        workspace, two_authors(20), 'chunk = "1kB"\nformats = ["nltk", "parquet", "jsonl"]'
    )
    victim, _ = cluster.add_workers(2)

    class KillMidway(Progress):
        def track(self, items, description, total):
            for done, item in enumerate(items):
                if description == "Cleaning" and done == total // 4:
                    victim.kill()
                    time.sleep(0.1)
                yield item

    with Project.open(manifest, "remote", scheduler=cluster.address, progress=KillMidway()) as project:
        remote = project.build()
    assert victim.poll() is not None
    assert contents(remote.folder) == contents(build_corpus(manifest, "local").folder)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("import corpusbuilder\ncorpusbuilder.__version__ = '0.0.1'", "has corpusbuilder version 0.0.1"),
        (
            "import os\nos.access = lambda path, mode: 'partial' not in str(path)",
            "cannot see and write the workspace",
        ),
    ],
)
def test_an_unfit_worker_is_reported_before_work_starts(workspace, cluster, fault, message):
    cluster.add_workers(1, PYTHONPATH=str(write(workspace / "site/sitecustomize.py", fault).parent))
    result = run("build", local_manifest(workspace, two_authors()), "--scheduler", cluster.address)
    assert (result.exit_code, message in result.stderr) == (1, True)
    assert not (workspace / "clean/m/works").exists()
