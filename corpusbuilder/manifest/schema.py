"""The keys of a manifest, as users write them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from corpusbuilder.manifest.records import Part, Side
from corpusbuilder.settings.baseline import BaselineSettings
from corpusbuilder.settings.clean import CleanSettings
from corpusbuilder.settings.corpus import CorpusSettings

BookId = Annotated[int, Meta(ge=1, le=9_999_999)]


class Inherited(CleanSettings, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Keys that a work takes from its author or query, unless it sets its own."""

    labels: dict[str, str] = {}
    split: Side | None = None
    format: Literal["text", "html"] = "text"
    confirm_author: bool = False
    accept: tuple[str, ...] = ()


class WorkEntry(Inherited, frozen=True, kw_only=True):
    gutenberg: BookId | None = None
    url: str | None = None
    path: str | None = None
    title: str | None = None
    follow: str | None = None
    parts: tuple[Part, ...] = ()


class FromCatalog(Inherited, frozen=True, kw_only=True):
    language: str = "en"
    limit: Annotated[int, Meta(ge=1)] | None = None
    exclude: tuple[BookId, ...] = ()


class AuthorEntry(FromCatalog, frozen=True, kw_only=True):
    name: str
    works: list[WorkEntry] | None = None


class QueryEntry(FromCatalog, frozen=True, kw_only=True):
    author: str = ""
    title: str = ""
    subject: str = ""
    bookshelf: str = ""


class ManifestFile(Struct, kw_only=True, forbid_unknown_fields=True):
    version: Literal[1] = 1
    description: str = ""
    accept: tuple[str, ...] = ()
    clean: CleanSettings = CleanSettings()
    corpus: CorpusSettings = CorpusSettings()
    baseline: BaselineSettings = BaselineSettings()
    author: list[AuthorEntry] = []
    query: list[QueryEntry] = []
