"""The records that a corpus is made of, and the description stored beside it as corpus.json."""

from typing import Literal, NamedTuple

from msgspec import Struct

from corpusbuilder.builder.treatment import Treatment
from corpusbuilder.settings.corpus import CorpusSettings

INFO_FILE = "corpus.json"
INDEX_FILE = "chunks.csv"
CARD_FILE = "README.md"
SPLITS = ("train", "validation", "test")


class Chunk(NamedTuple):
    """`start` and `end` count characters in the cleaned work; `group` is what stayed on one side."""

    text: str
    split: str
    label: str
    work: str
    group: str
    start: int
    end: int
    file: str


class WorkInfo(Struct, frozen=True):
    name: str
    title: str
    author: str
    source: str
    rights: str
    characters: int
    group: str
    chunks: dict[str, int]


class Overlap(Struct, frozen=True):
    """`share` of `work` also stands in `container`, which keeps the passages."""

    work: str
    container: str
    share: float


class Finding(Struct, frozen=True):
    """Something that a check found. `work` is empty when it concerns the whole corpus."""

    kind: str
    work: str
    message: str
    fault: bool = False


class LeftOut(Struct):
    """Text of the cleaned works that is in no chunk."""

    by_balance: dict[str, int] = {}
    by_cap: dict[str, int] = {}
    leftover_ends: int = 0
    leftover_characters: int = 0
    repeated_characters: int = 0


class CorpusInfo(Struct, kw_only=True):
    version: Literal[1] = 1
    name: str
    digest: str
    settings: CorpusSettings | None = None
    treatment: Treatment = Treatment()
    counts: dict[str, dict[str, int]]
    folders: dict[str, str]
    works: list[WorkInfo] = []
    overlaps: list[Overlap] = []
    findings: list[Finding] = []
    left_out: LeftOut | None = None
    files: list[str] = []

    @property
    def split(self) -> str:
        """What stays on one side. A folder made elsewhere does not say."""
        return self.settings.split if self.settings else "unknown"

    @property
    def optimistic(self) -> bool:
        return self.split == "chunk"

    @property
    def notes(self) -> list[str]:
        return [finding.message for finding in self.findings]
