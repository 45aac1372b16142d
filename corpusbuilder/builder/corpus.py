"""Opens a corpus: one that we built, or a plain train|test/LABEL/*.txt folder made elsewhere."""

import csv
import os
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from corpusbuilder.builder.records import INDEX_FILE, INFO_FILE, SPLITS, Chunk, CorpusInfo
from corpusbuilder.errors import BuildError, UsageError, suggestion
from corpusbuilder.files import decode_text, digest, encoding_of, read_record


@dataclass(frozen=True, repr=False)
class Corpus:
    folder: Path
    info: CorpusInfo

    def __repr__(self) -> str:
        return f"Corpus({str(self.folder)!r})"

    @property
    def splits(self) -> list[str]:
        return list(self.info.counts)

    @property
    def labels(self) -> list[str]:
        return sorted(self.info.folders)

    def data(self, split: str) -> tuple[list[str], list[str]]:
        """The texts and labels of a split, as scikit-learn takes them."""
        chunks = list(self.chunks(split))
        return [chunk.text for chunk in chunks], [chunk.label for chunk in chunks]

    def chunks(self, split: str) -> Iterator[Chunk]:
        """Stream the chunks of a split, in the same order whatever the format."""
        self._require(split)
        if self.info.settings is None:
            return self._index(split, lambda file: _read_foreign(self.folder / file))
        if "nltk" in self.info.settings.formats:
            return self._index(split, self._read)
        groups = {work.name: work.group for work in self.info.works}
        return (Chunk(split=split, group=groups[row["work"]], file="", **row) for row in self._rows(split))

    def reader(self, split: str | None = None) -> Any:
        """An NLTK CategorizedPlaintextCorpusReader over one split, or over all of them."""
        import nltk
        from nltk.corpus.reader import CategorizedPlaintextCorpusReader

        from corpusbuilder.builder.sentences import SentenceTokenizer

        if self.info.settings and "nltk" not in self.info.settings.formats:
            raise UsageError(f'{self.folder} has no NLTK layout. Add "nltk" to `formats` and build again.')
        chunks = [
            chunk
            for side in ([self._require(split)] if split else self.splits)
            for chunk in self._index(side)
        ]
        prefix = chunks[0].file.partition("/")[0] + "/" if split else ""
        categories = {chunk.file.removeprefix(prefix): [chunk.label] for chunk in chunks}
        root = self.folder / prefix
        encoding = (
            "utf-8" if self.info.settings else {f: encoding_of((root / f).read_bytes()) for f in categories}
        )
        # NLTK refuses to read outside its data path.
        if str(self.folder) not in nltk.data.path:
            nltk.data.path.append(str(self.folder))
        return CategorizedPlaintextCorpusReader(
            str(root),
            sorted(categories),
            cat_map=categories,
            sent_tokenizer=SentenceTokenizer(),
            encoding=encoding,
        )

    def _require(self, split: str) -> str:
        if split not in self.splits:
            raise UsageError(f"{self.folder} has no split `{split}`. {suggestion(split, self.splits)}")
        return split

    def _read(self, file: str) -> str:
        # A file object would cost more than the reading, for each of thousands of small files.
        descriptor = os.open(f"{self.folder}/{file}", os.O_RDONLY)
        try:
            return os.read(descriptor, os.fstat(descriptor).st_size).decode().removesuffix("\n")
        finally:
            os.close(descriptor)

    def _index(self, split: str, read: Callable[[str], str] = lambda _: "") -> Iterator[Chunk]:
        """The chunks that have a file each, with the text that `read` gives for it."""
        if self.info.settings is None:
            for file in _foreign_files(self.folder, split):
                yield Chunk(read(file), split, file.split("/")[1], file, file, 0, 0, file)
            return
        # Labels come from the folder, because the index escapes them for spreadsheets.
        labels = {folder: label for label, folder in self.info.folders.items()}
        groups = {work.name: work.group for work in self.info.works}
        with (self.folder / INDEX_FILE).open(encoding="utf-8", newline="") as index:
            for file, side, _, work, start, end in csv.reader(index):
                if side == split:
                    label = labels[file.split("/")[1]]
                    yield Chunk(read(file), split, label, work, groups[work], int(start), int(end), file)

    def _rows(self, split: str) -> Iterator[dict[str, Any]]:
        if (lines := f"jsonl/{split}.jsonl") in self.info.files:
            with (self.folder / lines).open("rb") as stream:
                yield from map(msgspec.json.decode, stream)
            return
        import pyarrow.parquet

        for file in self.info.files:
            if file.startswith(f"parquet/{split}-"):
                yield from pyarrow.parquet.ParquetFile(self.folder / file).read().to_pylist()


def load_corpus(folder: str | os.PathLike[str]) -> Corpus:
    path = Path(folder).resolve()
    if (path / "corpus" / INFO_FILE).is_file():
        path /= "corpus"
    if (path / INFO_FILE).is_file():
        return Corpus(path, read_record(path / INFO_FILE, CorpusInfo))
    return Corpus(path, _describe_foreign(path))


def _foreign_files(folder: Path, split: str) -> list[str]:
    sides = (side for side in folder.glob("*") if side.name.lower() == split)
    files = (file.relative_to(folder) for side in sides for file in side.glob("*/**/*.[tT][xX][tT]"))
    return sorted(file.as_posix() for file in files if not any(part.startswith(".") for part in file.parts))


def _read_foreign(path: Path) -> str:
    return decode_text(path.read_bytes()).strip()


def _describe_foreign(folder: Path) -> CorpusInfo:
    files = {split: found for split in SPLITS if (found := _foreign_files(folder, split))}
    if not {"train", "test"} <= files.keys():
        raise UsageError(f"{folder} is no corpus: it needs train/LABEL/*.txt and test/LABEL/*.txt.")
    counts = {split: dict(Counter(file.split("/")[1] for file in found)) for split, found in files.items()}
    if one_sided := sorted(counts["train"].keys() ^ counts["test"].keys()):
        raise BuildError(
            f"{folder}: give these classes files in both train/ and test/: {', '.join(one_sided)}."
        )
    stamps = [
        (f, (stat := (folder / f).stat()).st_size, stat.st_mtime_ns) for fs in files.values() for f in fs
    ]
    labels = {label: label for label in counts["train"]}
    return CorpusInfo(name=folder.name, digest=digest(stamps), counts=counts, folders=labels)
