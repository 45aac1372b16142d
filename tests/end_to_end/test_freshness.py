import json
import shutil

import pytest
from support import add_book, contents, local_manifest, prose, run, run_process, two_authors, write

from corpusbuilder.files import stamp


@pytest.fixture
def again(workspace, manifest, mirror):
    """Runs the manifest once. Calling it runs again, and returns the files that were rewritten."""

    def stamps():
        return {name: stamp(workspace / "clean/tales" / name) for name in contents(workspace / "clean/tales")}

    def rerun(*options):
        before = stamps()
        result = run("run", manifest, "--mirror", mirror, "--model", "multinomial", *options)
        assert result.exit_code == 0, result.stderr
        return {name for name, now in stamps().items() if before.get(name) != now}

    rerun()
    return rerun


def stages(files):
    return {name.partition("/")[0] for name in files} & {"works", "corpus", "models"}


def test_a_second_run_redoes_nothing(again):
    assert again() == set()


def test_a_new_chunk_size_redoes_build_and_train_only(again):
    assert stages(again("--set", "corpus.chunk=2kB")) == {"corpus", "models"}


def test_adding_a_book_cleans_one_book_and_removing_it_removes_its_file(again, workspace, manifest, mirror):
    original = manifest.read_text()
    add_book(mirror, 14, "Ann Ash")
    manifest.write_text(original.replace("13]", "13, 14]"))
    assert {name for name in again() if name.startswith("works/")} == {"works/ann-ash/tale-14-14.txt"}
    manifest.write_text(original)
    again()
    assert len(contents(workspace / "clean/tales/works")) == 6


@pytest.mark.parametrize("lost", ["corpus/test", "corpus", "works", ".state"])
def test_deleted_output_comes_back(again, workspace, lost):
    before = [contents(workspace / "clean/tales" / name) for name in ("corpus", "works")]
    shutil.rmtree(workspace / "clean/tales" / lost)
    again()
    assert [contents(workspace / "clean/tales" / name) for name in ("corpus", "works")] == before


def test_a_work_edited_by_hand_is_kept_until_force(again, workspace, manifest, mirror):
    work = workspace / "clean/tales/works/ann-ash/tale-11-11.txt"
    original = work.read_text()
    work.write_text("My edit. " + original)
    for options in ([], ["--set", "clean.keep=book"], []):
        result = run("build", manifest, "--mirror", mirror, *options)
        assert (result.exit_code, str(work) in result.stderr, "--force" in result.stderr) == (1, True, True)
        assert work.read_text().startswith("My edit.")
    again("--force")
    assert work.read_text() == original


def test_files_that_users_put_among_ours_survive(again, workspace):
    folders = ["", "works/ann-ash", "corpus", "corpus/train/Ann Ash", "models", "report"]
    notes = [write(workspace / "clean/tales" / folder / "notes.md", "mine") for folder in folders]
    again("--set", "corpus.chunk=2kB", "--set", "clean.keep=book")
    assert [note.read_text() for note in notes] == ["mine"] * len(notes)


def test_a_corpus_folder_that_is_not_ours_is_not_overwritten(workspace, manifest, mirror):
    theirs = write(workspace / "clean/tales/corpus/README.md", "mine")
    assert "did not write it" in run("build", manifest, "--mirror", mirror).stderr
    assert theirs.read_text() == "mine"


def test_local_files_are_read_afresh_never_pinned_and_never_changed(workspace):
    manifest = local_manifest(workspace, two_authors())
    run("build", manifest)
    source = write(workspace / "ash0.txt", prose("revised"))
    before = stamp(source)
    assert run("build", manifest).exit_code == 0
    assert (workspace / "clean/m/works/ash/ash0.txt").read_text().strip() == prose("revised")
    assert stamp(source) == before
    assert not manifest.with_suffix(".lock").exists()


def test_a_shared_pattern_must_match_in_some_work(workspace):
    authors = two_authors()
    authors["Ash"]["ash0"] += "\n\nDraft of Monday."
    manifest = local_manifest(workspace, authors)
    assert run("clean", manifest, "--set", "clean.cut=Draft of Monday").exit_code == 0
    assert "matches nothing in any work" in run("clean", manifest, "--set", "clean.cut=Tuesday").stderr


def test_workspaces_mirrors_and_processes_give_one_corpus(workspace, manifest, mirror, server):
    assert run("build", manifest, "--mirror", mirror, "--workspace", "a", "--jobs", 1).exit_code == 0
    assert (
        run_process("build", manifest, "--mirror", server.url, "--workspace", "b", "--jobs", 2).returncode
        == 0
    )
    assert contents(workspace / "a/clean/tales/corpus") == contents(workspace / "b/clean/tales/corpus")


def test_millions_of_small_files_are_announced(workspace, manifest, mirror, monkeypatch):
    monkeypatch.setattr("corpusbuilder.pipeline.forecast.MANY_FILES", 20)
    assert "parquet" in run("clean", manifest, "--mirror", mirror).stderr
    assert "parquet" not in run("clean", manifest, "--mirror", mirror, "--set", "corpus.formats=jsonl").stderr


def test_the_sample_runs_offline_in_a_new_workspace(workspace):
    run("init")
    result = run("run", "manifests/sample.toml")
    assert "means little" in result.stderr
    scores = json.loads((workspace / "clean/sample/results.json").read_text())["models"]
    assert scores["multinomial"]["accuracy"] > 2 * scores["majority"]["accuracy"]
    write(workspace / "manifests/sample.toml", "mine")
    run("init")
    assert (workspace / "manifests/sample.toml").read_text() == "mine"
