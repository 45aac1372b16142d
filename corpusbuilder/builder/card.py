"""The data card: a corpus's README."""

import json
import re
from collections.abc import Iterable, Sequence

import msgspec

from corpusbuilder.builder.formats import formats_written
from corpusbuilder.builder.records import CorpusInfo, LeftOut
from corpusbuilder.naming import counted
from corpusbuilder.settings.corpus import CorpusSettings

_MARKUP = re.compile(r"[\\`*_\[\]<>|]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")

_LOADING = {
    "nltk": """With plain NLTK, which reads only below its data path, and needs no download this way:

```python
import os

import nltk
from nltk.corpus.reader import CategorizedPlaintextCorpusReader
from nltk.tokenize.punkt import PunktSentenceTokenizer

root = os.path.abspath(".")  # this folder
nltk.data.path.append(root)
train = CategorizedPlaintextCorpusReader(
    os.path.join(root, "train"),
    r"[^/]+/[^/]+\\.txt",
    cat_pattern=r"([^/]+)/",
    sent_tokenizer=PunktSentenceTokenizer(),
)
print(train.categories(), train.sents()[0])
```""",
    "jsonl": '`jsonl/` opens with `datasets.load_dataset("json", data_dir="jsonl")`.',
    "parquet": '`parquet/` opens with `datasets.load_dataset("parquet", data_dir="parquet")`.',
    "sentences": "`sentences/` has a file per split and class, with a tokenised sentence a line.",
    "merged": "`merged/` has a file per split and class.",
    "stylo": "`stylo/` has `primary_set` and `secondary_set`, for stylo's `classify()`.",
    "fasttext": "`fasttext/` has a file per split, for `fasttext supervised`.",
}


def data_card(info: CorpusInfo, settings: CorpusSettings, description: str) -> str:
    left_out = info.left_out or LeftOut()
    splits = list(info.counts)
    classes = (
        [
            label,
            *(info.counts[split][label] for split in splits),
            left_out.by_balance.get(label, 0),
            left_out.by_cap.get(label, 0),
        ]
        for label in info.folders
    )
    works = (
        [
            w.title,
            w.author,
            w.source,
            w.rights,
            ", ".join(f"{n:,} {side}" for side, n in w.chunks.items()) or "none",
        ]
        for w in info.works
    )
    values = msgspec.to_builtins(settings)
    blocks = [
        f"# {_text(info.name)}",
        _text(description),
        f"A text-classification corpus of {counted(len(info.folders), 'class')} from "
        f"{counted(len(info.works), 'work')}, built with corpusbuilder (corpus format {info.version}).",
        "## Chunks",
        _table(["Class", *splits, "Left out by balancing", "Left out by caps"], classes),
        f"Also left out: {counted(left_out.leftover_ends, 'leftover end')} too short for a chunk "
        f"({counted(left_out.leftover_characters, 'character')}), and "
        f"{counted(left_out.repeated_characters, 'character')} of passages that the corpus already has.",
        "## Notes" if info.notes else "",
        "\n".join(f"- {_text(note)}" for note in info.notes),
        "## Loading",
        *(_LOADING[name] for name in formats_written(settings)),
        "With corpusbuilder, `load_corpus(folder)` gives `.data(split)` and `.reader(split)`. "
        "`chunks.csv` gives each chunk's work, and its offsets in characters in `../works/WORK.txt`.",
        "## Sources and rights",
        _table(["Title", "Author", "Source", "Rights", "Chunks"], works),
        "Outside the USA, check your country's law before you share the texts.",
        "## Settings",
        "\n".join(f"    {key} = {json.dumps(value)}" for key, value in values.items() if value is not None),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _text(text: str) -> str:
    """Keep a title or a label from being read as Markdown or HTML."""
    escaped = _MARKUP.sub(lambda mark: {"<": "&lt;", ">": "&gt;"}.get(mark[0], f"\\{mark[0]}"), text)
    return _CONTROL.sub(" ", escaped)


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *([_text(str(cell)) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
