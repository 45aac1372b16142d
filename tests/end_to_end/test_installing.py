import os
import subprocess
import sys
import zipfile

import pytest
from support import REPOSITORY

from corpusbuilder import __version__


def python(*arguments, **options):
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, **options)


@pytest.mark.parametrize("launcher", [["-m", "corpusbuilder"], [REPOSITORY / "cli.py"]])
def test_every_way_in_is_the_same_program(launcher):
    assert python(*launcher, "--version").stdout.split()[-1] == __version__


def test_help_loads_no_heavy_library():
    imported = {
        line.split("|")[-1].strip()
        for line in python("-X", "importtime", "-m", "corpusbuilder", "--help").stderr.splitlines()
    }
    assert "click" in imported
    assert not imported & {"numpy", "requests", "nltk", "sklearn", "lxml", "flask", "rich", "pyarrow"}


def test_a_wheel_starts_a_workspace_and_runs_the_sample(tmp_path):
    pytest.importorskip("hatchling")
    assert python("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=REPOSITORY).returncode == 0
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        names = wheel.namelist()
    assert "corpusbuilder/py.typed" in names
    assert any(name.endswith("LICENSE") for name in names)
    assert not any(name.endswith(".lock") for name in names)
    installed = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    assert (
        str(tmp_path)
        in python("-c", "import corpusbuilder; print(corpusbuilder.__file__)", **installed).stdout
    )
    assert python("-m", "corpusbuilder", "init", **installed).returncode == 0
    assert "hybrid" in python("-m", "corpusbuilder", "run", "manifests/sample.toml", **installed).stdout


def test_a_script_without_a_main_guard_can_use_worker_processes(tmp_path, manifest, mirror):
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing, corpusbuilder as cb\nmultiprocessing.set_start_method('spawn')\n"
        f"print(cb.build_corpus({str(manifest)!r}, mirror={str(mirror)!r}, jobs=2).labels)\n"
    )
    assert python(script, cwd=tmp_path).stdout == "['Ann Ash', 'Bo Birch']\n"
