"""The formats of a corpus. Each is a function that writes one batch of chunks."""

import csv
import io
import random
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from operator import attrgetter
from pathlib import Path
from typing import Any

import msgspec

from corpusbuilder.builder.records import INDEX_FILE, Chunk
from corpusbuilder.builder.sentences import TOKEN, SentenceTokenizer
from corpusbuilder.naming import spreadsheet_text
from corpusbuilder.settings.corpus import CorpusSettings

INDEX_HEADER = b"file,split,label,work,start,end\n"
_COLUMNS = ("text", "label", "work", "start", "end")
_STYLO_SETS = {"train": "primary_set", "validation": "validation_set", "test": "secondary_set"}


@dataclass
class Batch:
    """Where one job writes. Batches run side by side, so what they append is joined in order afterwards."""

    folder: Path
    number: int
    settings: CorpusSettings
    # Per label: its folder's name, and a name with no spaces or underscores.
    folders: dict[str, str]
    tags: dict[str, str]
    appended: dict[str, bytearray] = field(init=False, default_factory=lambda: defaultdict(bytearray))

    def append(self, file: str, text: str) -> None:
        self.appended[file] += text.encode()

    def place(self, file: str) -> Path:
        path = self.folder / file
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def write_each(self, files: Sequence[str], chunks: Sequence[Chunk]) -> None:
        for parent in {file.rpartition("/")[0] for file in files}:
            (self.folder / parent).mkdir(parents=True, exist_ok=True)
        for file, chunk in zip(files, chunks, strict=True):
            with open(f"{self.folder}/{file}", "wb") as stream:  # noqa: PTH123 (a hot path)
                stream.write(f"{chunk.text}\n".encode())

    def parquet_file(self, split: str) -> str:
        return f"parquet/{split}-{self.number:05}.parquet"


def _nltk(batch: Batch, split: str, chunks: Sequence[Chunk]) -> None:
    batch.write_each([chunk.file for chunk in chunks], chunks)


def _stylo(batch: Batch, split: str, chunks: Sequence[Chunk]) -> None:
    # stylo reads the class from a file's name, up to the first underscore.
    files = [f"stylo/{_STYLO_SETS[split]}/{batch.tags[c.label]}_{c.file.rpartition('/')[2]}" for c in chunks]
    batch.write_each(files, chunks)


def _jsonl(batch: Batch, split: str, chunks: Sequence[Chunk]) -> None:
    rows = ({column: getattr(chunk, column) for column in _COLUMNS} for chunk in chunks)
    batch.appended[f"jsonl/{split}.jsonl"] += msgspec.json.Encoder().encode_lines(rows)


def _parquet(batch: Batch, split: str, chunks: Sequence[Chunk]) -> None:
    import pyarrow
    import pyarrow.parquet

    # Arrays are made from their buffers, because `pyarrow.array` would spend a second importing pandas.
    def strings(values: Iterable[str]) -> Any:
        encoded = list(map(str.encode, values))
        offsets = array("i", accumulate(map(len, encoded), initial=0))
        buffers = [None, pyarrow.py_buffer(offsets), pyarrow.py_buffer(b"".join(encoded))]
        return pyarrow.Array.from_buffers(pyarrow.string(), len(chunks), buffers)

    def numbers(values: Iterable[int]) -> Any:
        return pyarrow.Array.from_buffers(
            pyarrow.int64(), len(chunks), [None, pyarrow.py_buffer(array("q", values))]
        )

    columns = [
        (numbers if name in ("start", "end") else strings)(map(attrgetter(name), chunks)) for name in _COLUMNS
    ]
    repeating = ["label", "work"]
    pyarrow.parquet.write_table(
        pyarrow.Table.from_arrays(columns, _COLUMNS),
        batch.place(batch.parquet_file(split)),
        compression="zstd",
        use_dictionary=repeating,
        write_statistics=repeating,
    )


def _merged(batch: Batch, split: str, chunks: Sequence[Chunk]) -> None:
    for chunk in chunks:
        batch.append(f"merged/{split}/{batch.folders[chunk.label]}.txt", f"{chunk.text}\n\n")


def _sentences(batch: Batch, split: str, chunks: Sequence[Chunk]) -> None:
    for chunk in chunks:
        lines = "".join(f"{_tokens(sentence)}\n" for sentence in SentenceTokenizer().tokenize(chunk.text))
        file = f"sentences/{split}/{batch.folders[chunk.label]}.txt"
        batch.append(file, lines.lower() if batch.settings.lowercase_sentences else lines)


def _fasttext(batch: Batch, split: str, chunks: Sequence[Chunk]) -> None:
    for chunk in chunks:
        # fastText would take a word of the text that starts like a label for one.
        words = _tokens(chunk.text).replace("__label__", "_label_")
        batch.append(f"fasttext/{split}.txt", f"__label__{batch.tags[chunk.label]} {words}\n")


def _tokens(text: str) -> str:
    return " ".join(TOKEN.findall(text))


WRITERS: dict[str, Callable[[Batch, str, Sequence[Chunk]], None]] = {
    "nltk": _nltk,
    "jsonl": _jsonl,
    "parquet": _parquet,
    "sentences": _sentences,
    "merged": _merged,
    "stylo": _stylo,
    "fasttext": _fasttext,
}


def formats_written(settings: CorpusSettings) -> list[str]:
    """The formats asked for, and JSON Lines if none of them can be read back as chunks."""
    readable = {"nltk", "jsonl", "parquet"} & set(settings.formats)
    return [name for name in WRITERS if name in settings.formats or (name == "jsonl" and not readable)]


def write_batch(batch: Batch, split: str, chunks: Sequence[Chunk]) -> None:
    formats = formats_written(batch.settings)
    for name in formats:
        WRITERS[name](batch, split, chunks)
    shared_file = f"jsonl/{split}.jsonl" if "jsonl" in formats else batch.parquet_file(split)
    index = io.StringIO()
    csv.writer(index, lineterminator="\n").writerows(
        (
            c.file if "nltk" in formats else shared_file,
            split,
            spreadsheet_text(c.label),
            c.work,
            c.start,
            c.end,
        )
        for c in chunks
    )
    batch.append(INDEX_FILE, index.getvalue())


def finish(folder: Path, settings: CorpusSettings) -> None:
    """Shuffle fastText's files, as it learns in the order of the lines."""
    for path in sorted(folder.glob("fasttext/*.txt")):
        ordered = path.rename(path.with_suffix(".ordered"))
        with ordered.open("rb") as source, path.open("wb") as target:
            offsets = [0, *accumulate(map(len, source))][:-1]
            random.Random(settings.seed).shuffle(offsets)
            for offset in offsets:
                source.seek(offset)
                target.write(source.readline())
        ordered.unlink()
