"""The bundled manifests, on real books."""

import json
import shutil
from collections import defaultdict

import pytest
from support import REPOSITORY, contents, index_rows, run, serving, write

from corpusbuilder import build_corpus, load_corpus, train

BUNDLED = sorted(path.stem for path in (REPOSITORY / "manifests").glob("*.toml"))


@pytest.fixture(autouse=True)
def shared_mirror(workspace, real_books, monkeypatch):
    monkeypatch.setenv("CORPUSBUILDER_MIRROR", str(real_books / "mirror"))
    run("init")


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_manifest_has_no_fault_and_beats_chance(workspace, name):
    checked = run("check", f"manifests/{name}.toml")
    assert checked.exit_code == 0, checked.output
    corpus = build_corpus(f"manifests/{name}.toml")
    assert not any(
        "gutenberg" in chunk.text.lower() for split in corpus.splits for chunk in corpus.chunks(split)
    )
    assert train(corpus, models=["multinomial"])["models"]["multinomial"]["accuracy"] > 1 / len(corpus.labels)


def test_three_authors_from_a_folder_and_over_http(workspace, real_books):
    manifest = "manifests/austen-doyle-bronte.toml"
    with serving(real_books / "mirror") as server:
        result = run("run", manifest, "--mirror", server.url, "--model", "multinomial", "--json")
    assert json.loads(result.stdout)["models"]["multinomial"]["accuracy"] >= 0.95
    corpus = load_corpus("clean/austen-doyle-bronte/corpus")
    sides = defaultdict(set)
    for row in index_rows(corpus):
        sides[row["work"]].add(row["split"])
    assert {len(found) for found in sides.values()} == {1}
    assert all(len(set(counts.values())) == 1 for counts in corpus.info.counts.values())
    assert contents(build_corpus(manifest, "elsewhere").folder) == contents(corpus.folder)


def test_masked_names_are_not_informative(workspace):
    manifest = "manifests/austen-doyle-bronte.toml"
    corpus = build_corpus(manifest, overrides=["corpus.mask_names=true"])
    words = " ".join(text.decode() for text in contents(corpus.folder.parent / "works").values()).split()
    in_lower_case = {word.strip(".,;:!?") for word in words if word.islower()}
    titles = {"mrs", "mr", "dr", "madame", "mdlle", "monsieur", "mademoiselle", "m"}
    for features in train(corpus, models=["multinomial"])["models"]["multinomial"]["informative"].values():
        assert {found["feature"] for found in features[:20]} <= in_lower_case | titles


def test_check_names_the_traps(workspace):
    shelf = {
        "Jane Austen": [1342, 42671, 158],
        "Mark Twain": [76, 7100, 74],
        "H. G. Wells": [11870, 12750, 36],
    }
    entries = shelf | {"Virginia Woolf": [144, 23489]}
    manifest = write(
        workspace / "traps.toml",
        "".join(f'[[author]]\nname = "{a}"\nworks = {w}\n' for a, w in entries.items()),
    )
    result = run("check", manifest)
    faults = [line for line in result.stdout.splitlines() if line.startswith("fault")]
    traps = [("(1342)", "(42671)"), ("(7100)", "(76)"), ("(12750)", "(11870)"), ("(23489)", "Jules Verne")]
    assert {next(trap for trap in traps if all(part in line for part in trap)) for line in faults} == set(
        traps
    )
    assert result.exit_code == 1


@pytest.mark.parametrize(
    ("play", "lead"),
    [(1513, "romeo"), (1524, "hamlet"), (1531, "iago"), (1533, "macbeth"), (1514, "helena"),
     (1519, "benedick"), (1540, "prospero"), ("macbeth/full.html", "macbeth")],
)  # fmt: skip
def test_the_speakers_of_real_plays(workspace, real_books, play, lead):
    if isinstance(play, str):
        play = repr(str(shutil.copy(real_books / "other/shakespeare.mit.edu" / play, workspace)))
    table = '[corpus]\nlabel = "speaker"\nchunk = "50 words"\nbalance = false\n'
    corpus = build_corpus(
        write(workspace / "play.toml", f'{table}[[author]]\nname = "Shakespeare"\nworks = [{play}]')
    )
    assert lead in [label.lower() for label in corpus.labels]
    text = "\n".join(corpus.data("train")[0] + corpus.data("test")[0])
    assert not [
        mark for mark in (f"{lead.upper()}.\n", f"{lead.upper()}\n", "Exeunt", "[", "SCENE") if mark in text
    ]
