"""The report redoes only what changed, and outlives the loss of its sources."""

import shutil
import subprocess
import sys

import pytest
from support import add_book, contents, run, write

from corpusbuilder.audit import inspection
from corpusbuilder.pipeline.project import Project
from corpusbuilder.pipeline.reporting import ensure_report


@pytest.fixture
def audited(monkeypatch):
    """The titles of the works that get audited."""
    titles, audit_work = [], inspection.audit_work

    def recording(subject, *arguments):
        titles.append(subject.cleaned.metadata.title)
        return audit_work(subject, *arguments)

    monkeypatch.setattr(inspection, "audit_work", recording)
    return titles


@pytest.fixture
def report(tmp_path):
    for number in range(1, 6):
        add_book(tmp_path / "mirror", number, "Ash" if number < 3 else "Birch")

    def report(birch="3, 4", chunk="1kB"):
        authors = f'[[author]]\nname = "Ash"\nworks = [1, 2]\n[[author]]\nname = "Birch"\nworks = [{birch}]\n'
        manifest = write(tmp_path / "m.toml", f'[corpus]\nchunk = "{chunk}"\n{authors}')
        with Project.open(manifest, tmp_path, tmp_path / "mirror") as project:
            return ensure_report(project, project.build(), None)

    return report


def test_only_what_changed_is_redone(report, audited):
    index = report()
    written = index.stat().st_mtime_ns
    assert len(audited) == 4 and report().stat().st_mtime_ns == written
    assert "chunks of 2kB" in report(chunk="2kB").read_text() and len(audited) == 4
    assert "Tale 5" in report(birch="3, 4, 5").read_text() and audited[4:] == ["Tale 5"]
    assert len(list(report().parent.glob("works/*/*.html"))) == 4


def test_a_fresh_report_loads_no_heavy_library(report, tmp_path):
    report()
    script = """
import sys
from corpusbuilder.pipeline.project import Project
with Project.open("m.toml", ".", "mirror") as project:
    corpus, loaded = project.build(), set(sys.modules)
    from corpusbuilder.pipeline.reporting import ensure_report
    ensure_report(project, corpus, None)
assert not {"numpy", "jinja2", "flask"} & (set(sys.modules) - loaded)
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


def test_a_damaged_report_comes_back_and_other_files_stay(report, audited):
    folder = report().parent
    before = contents(folder)
    shutil.rmtree(folder)
    assert contents(report().parent) == before
    next(folder.glob("works/*/*.html")).write_text("damaged")
    write(folder / "notes.txt", "mine")
    assert contents(report().parent) == before | {"notes.txt": b"mine"} and len(audited) == 4


def test_kept_audits_serve_when_the_mirror_is_gone(report, tmp_path):
    before = contents(report().parent)
    shutil.rmtree(tmp_path / "mirror")
    shutil.rmtree(tmp_path / "clean/m/report")
    assert contents(report().parent) == before


def test_a_work_that_cannot_be_audited_says_so_until_it_can(report, tmp_path):
    report()
    (tmp_path / "mirror").rename(tmp_path / "away")
    shutil.rmtree(tmp_path / "clean/m/.state/audits")
    table = report().with_name("audit.html")
    assert table.read_text().count("not audited") == 4
    result = run("audit", tmp_path / "m.toml", "--workspace", tmp_path, "--mirror", tmp_path / "mirror")
    assert result.exit_code == 1 and "4 could not be audited" in result.stdout
    (tmp_path / "away").rename(tmp_path / "mirror")
    report()
    assert "not audited" not in table.read_text()
