import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pyarrow.parquet
import pytest
from sklearn.datasets import load_files
from support import REPOSITORY, contents, index_rows, local_manifest, prose, two_authors, write

from corpusbuilder import build_corpus, load_corpus

ALL = 'formats = ["nltk", "jsonl", "parquet", "sentences", "merged", "stylo", "fasttext"]'


def build(folder, table, authors=None):
    return build_corpus(local_manifest(folder, authors or two_authors(), f'chunk = "1kB"\n{table}'), folder)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return build(tmp_path_factory.mktemp("formats"), f"{ALL}\nlowercase_sentences = true")


def test_the_reader_needs_no_download(corpus):
    reader = corpus.reader("train")
    assert reader.categories() == ["Ash", "Birch"]
    assert len(reader.paras()) < len(reader.sents()) == "".join(corpus.data("train")[0]).count(".")
    assert len(corpus.reader().fileids()) == len(index_rows(corpus))


def test_the_cards_lines_open_the_folder_with_plain_nltk(corpus):
    code = re.search(r"```python\n(.*?)```", (corpus.folder / "README.md").read_text(), re.DOTALL)[1]
    # NLTK trusts the temporary folder, which would hide a refusal.
    with tempfile.TemporaryDirectory(dir=REPOSITORY / "clean") as outside:
        folder = shutil.copytree(corpus.folder, Path(outside, "corpus"))
        result = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True)
    assert result.stdout.startswith("['Ash', 'Birch'] ['"), result.stderr


def test_scikit_learn_and_pyarrow_read_the_same_chunks(corpus):
    expected = sorted(zip(*corpus.data("test"), strict=True))
    files = load_files(corpus.folder / "test", encoding="utf-8")
    assert (
        sorted(
            (text.strip(), files.target_names[n]) for text, n in zip(files.data, files.target, strict=True)
        )
        == expected
    )
    table = pyarrow.parquet.read_table(corpus.folder / "parquet/test-00000.parquet").to_pydict()
    assert sorted(zip(table["text"], table["label"], strict=True)) == expected


@pytest.mark.parametrize("kind", ["jsonl", "parquet"])
def test_datasets_opens_it_with_its_splits(corpus, tmp_path, monkeypatch, kind):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    datasets = pytest.importorskip("datasets")
    loaded = datasets.load_dataset(str(corpus.folder / kind), cache_dir=str(tmp_path))
    assert {split: list(rows["text"]) for split, rows in loaded.items()} == {
        s: corpus.data(s)[0] for s in corpus.splits
    }


def test_the_plain_formats_hold_the_same_words(corpus):
    texts = [text for text, label in zip(*corpus.data("train"), strict=True) if label == "Ash"]
    assert (corpus.folder / "merged/train/Ash.txt").read_text() == "".join(f"{text}\n\n" for text in texts)
    sentences = (corpus.folder / "sentences/train/Ash.txt").read_text().splitlines()
    assert sentences == [f"{s.strip().lower()} ." for s in "".join(texts).split(".")[:-1]]
    assert sorted(p.read_text().strip() for p in corpus.folder.glob("stylo/primary_set/ash_*")) == sorted(
        texts
    )
    labels = [line.split()[0] for line in (corpus.folder / "fasttext/train.txt").read_text().splitlines()]
    assert labels != sorted(labels) == ["__label__ash"] * len(texts) + ["__label__birch"] * len(texts)


@pytest.mark.parametrize("kind", ["jsonl", "parquet", "stylo"])
def test_a_format_can_replace_the_nltk_layout(corpus, tmp_path, kind):
    other = build(tmp_path, f'formats = ["{kind}"]')
    assert not (other.folder / "train").exists()
    assert other.data("train") == corpus.data("train")
    assert all((other.folder / row["file"]).is_file() for row in index_rows(other))


def test_a_folder_made_elsewhere(tmp_path):
    for side, encoding in (("train", "cp1252"), ("Test", "utf-16")):
        for label in ("a", "b"):
            write(tmp_path / side / label / "1.txt", f"café {label}\r\n".encode(encoding))
    write(tmp_path / "train/a/._1.txt", b"\0\5")
    corpus = load_corpus(tmp_path)
    assert corpus.data("train") == corpus.data("test") == (["café a", "café b"], ["a", "b"])
    assert corpus.reader("test").raw(categories="a").strip() == "café a"


def test_awkward_labels_stay_text_and_stay_inside(tmp_path):
    labels = ["=1+1", "../../out", "CON", "Brontë", "bronte", "<b>紅</b>"]
    authors = {label: {f"w{n}-{k}": prose(f"{n}-{k}", 4) for k in range(2)} for n, label in enumerate(labels)}
    corpus = build(tmp_path / "inside", ALL, authors)
    assert corpus.labels == sorted(set(corpus.data("test")[1])) == sorted(labels)
    assert "'=1+1" in {row["label"] for row in index_rows(corpus)}
    assert "<b>" not in (corpus.folder / "README.md").read_text()
    assert all(name.startswith("inside/") for name in contents(tmp_path))
    assert len({path.name.casefold() for path in (corpus.folder / "train").iterdir()}) == len(labels)
