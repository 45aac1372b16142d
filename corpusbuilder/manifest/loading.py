"""Turns a manifest's entries into works."""

import glob
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from corpusbuilder.errors import ManifestError, suggestion
from corpusbuilder.files import digest
from corpusbuilder.manifest.parsing import apply_overrides, read_table
from corpusbuilder.manifest.records import Manifest, Query, Search, Work
from corpusbuilder.manifest.schema import Inherited
from corpusbuilder.manifest.validation import tidy_name, validate
from corpusbuilder.settings.baseline import BaselineSettings
from corpusbuilder.settings.clean import CleanSettings
from corpusbuilder.settings.corpus import CorpusSettings
from corpusbuilder.urls import gutenberg_id, host, is_gutenberg_site, redact

Table = dict[str, Any]

BUILT_IN_LABELS = ("author", "work", "speaker", "part")
BUILT_IN_SPLITS = ("work", "author", "block", "chunk")
_CATALOG_KEYS = {"language", "limit", "exclude"}


def load_manifest(path: str | os.PathLike[str], overrides: Sequence[str] = ()) -> Manifest:
    file = Path(path)
    table = read_table(file)
    apply_overrides(table, overrides)
    try:
        return _manifest(file, validate(table))
    except ManifestError as error:
        raise ManifestError(f"{file}{' with --set' if overrides else ''}: {error}") from None


def _manifest(file: Path, table: Table) -> Manifest:
    if not file.stem.strip("."):
        raise ManifestError("the file's name is the corpus's name. Rename it.")
    shared = table.get("clean", {}) | {"accept": table.get("accept", [])}
    works: list[Work] = []
    queries = [_query(entry, shared, author="") for entry in table.get("query", [])]
    for number, author in enumerate(table.get("author", []), 1):
        place = f"author {number} ({author['name']})"
        if not (name := tidy_name(author["name"])):
            raise ManifestError(f"{place}: `name` is empty. Name the author.")
        if "works" not in author:
            queries.append(_query(author | {"author": name}, shared, author=name))
        elif not author["works"]:
            raise ManifestError(f"{place}: `works` is empty. List some, or remove it to use the catalog.")
        elif misplaced := _CATALOG_KEYS & author.keys():
            raise ManifestError(f"{place}: `{min(misplaced)}` is for authors without `works`. Remove it.")
        inherited = _inherit(shared, author)
        for position, entry in enumerate(author.get("works", []), 1):
            works += _works(entry, inherited, name, file.parent, f"{place}, works {position}")
    if not works and not queries:
        raise ManifestError("it lists no works. Add an [[author]] table with `name` and `works`.")
    corpus = msgspec.convert(table.get("corpus", {}), CorpusSettings)
    corpus = replace(corpus, label=corpus.label.strip().lower(), split=corpus.split.strip().lower())
    _check_labels(corpus, works + [query.template for query in queries])
    return Manifest(
        path=file,
        description=table.get("description", "").strip(),
        corpus=corpus,
        baseline=msgspec.convert(table.get("baseline", {}), BaselineSettings),
        works=sorted(_tell_apart(works), key=lambda work: work.id),
        queries=queries,
    )


def _inherit(outer: Table, inner: Table) -> Table:
    """Labels and lists add up; for any other key the inner value wins."""
    merged = dict(outer)
    for key in inner.keys() & set(Inherited.__struct_fields__):
        value = inner[key]
        if isinstance(value, dict):
            value = outer.get(key, {}) | {name: tidy_name(label) for name, label in value.items()}
        merged[key] = outer.get(key, []) + value if isinstance(value, list) else value
    return merged


def _work(author: str, own: Table, inherited: Table, shared_with_others: Table) -> Work:
    values = own | _inherit(inherited, own)
    clean = {key: values.pop(key) for key in CleanSettings.__struct_fields__ if key in values}
    lenient = {*shared_with_others.get("cut", []), *map(shared_with_others.get, ("select", "headings"))}
    return msgspec.convert(values | {"author": author, "clean": clean, "lenient": lenient - {None}}, Work)


def _query(entry: Table, shared: Table, author: str) -> Query:
    search = msgspec.convert({"language": "en"} | entry, Search)
    inherited = _inherit(shared, entry)
    return Query(search, _work(author, {}, inherited, inherited))


def _works(entry: Table, inherited: Table, author: str, folder: Path, place: str) -> Iterator[Work]:
    if len(entry.keys() & {"gutenberg", "url", "path"}) != 1:
        raise ManifestError(f"{place}: give exactly one of `gutenberg`, `url` and `path`.")
    if "url" in entry:
        entry = {key: value for key, value in entry.items() if key != "url"} | _link(
            entry["url"].strip(), place
        )
    if "follow" in entry and "url" not in entry:
        raise ManifestError(f"{place}: `follow` needs a `url`. Remove it.")
    if "path" not in entry:
        yield _work(author, entry, inherited, inherited)
        return
    paths = _matching_files(entry["path"], folder, place)
    shared_with_others = inherited if len(paths) == 1 else _inherit(inherited, entry)
    for path in paths:
        yield _work(author, entry | {"path": path}, inherited, shared_with_others)


def _link(url: str, place: str) -> Table:
    if book := gutenberg_id(url):
        return {"gutenberg": book}
    if is_gutenberg_site(url):
        raise ManifestError(f"{place}: {redact(url)} names no book. Give the book's number instead.")
    if not host(url):
        raise ManifestError(
            f"{place}: `url` must start with http:// or https:// and a host. For a file, use `path`."
        )
    return {"url": url}


def _matching_files(pattern: str, folder: Path, place: str) -> list[str]:
    pattern = os.path.expanduser(pattern.replace("\\", "/"))  # noqa: PTH111 (Path would raise on `~unknown`)
    if os.path.isfile(folder / pattern):  # noqa: PTH113 (nor on a name that is too long)
        return [Path(pattern).as_posix()]
    # Windows editors save `.TXT` as readily as `.txt`.
    stem, dot, suffix = pattern.rpartition(".")
    any_case = "".join(f"[{c.lower()}{c.upper()}]" for c in suffix) if dot and suffix.isalpha() else suffix
    found = glob.glob(stem + dot + any_case, root_dir=folder, recursive=True)  # noqa: PTH207 (takes absolute ones)
    if files := sorted(Path(path).as_posix() for path in found if (folder / path).is_file()):
        return files
    raise ManifestError(
        f"{place}: no file matches `{pattern}`. A path is relative to the manifest's folder, "
        "and a folder needs a pattern such as drafts/*.txt."
    )


def _tell_apart(works: list[Work]) -> Iterator[Work]:
    by_source: dict[str, list[Work]] = defaultdict(list)
    for work in works:
        by_source[work.id].append(work)
    for same in by_source.values():
        stretches = [digest(w.clean.start, w.clean.end, w.clean.select, w.url)[:8] for w in same[1:] and same]
        if len(set(stretches)) < len(stretches):
            raise ManifestError(
                f"{same[0].source} is listed twice (under {same[0].author} and {same[1].author}). "
                "Remove one, or give each its own `start` and `end`."
            )
        yield from [replace(w, variant=f"#{s}") for w, s in zip(same, stretches, strict=False)] or same


def _check_labels(corpus: CorpusSettings, works: list[Work]) -> None:
    keys = {key for work in works for key in work.labels}
    for setting, key, built_in in (
        ("label", corpus.label, BUILT_IN_LABELS),
        ("split", corpus.split, BUILT_IN_SPLITS),
    ):
        if key not in keys and key not in built_in:
            raise ManifestError(
                f"corpus, {setting}: no work has the label `{key}`. {suggestion(key, keys | {*built_in})}"
            )
    for work in works:
        if work.parts and corpus.label == "speaker":
            raise ManifestError(f'{work}: `parts` and `label = "speaker"` both label its text. Remove one.')
        if (
            not work.parts
            and corpus.label not in ("author", "work", "speaker")
            and not work.labels.get(corpus.label)
        ):
            remedy = (
                "Give it `parts`" if corpus.label == "part" else f'Add labels = {{ {corpus.label} = "..." }}'
            )
            raise ManifestError(f"{work if work.source else 'a query'} has no `{corpus.label}`. {remedy}.")
