"""Names each work's file: AUTHOR/WORK, valid on every system and distinct across the whole manifest."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from corpusbuilder.manifest import Work
from corpusbuilder.naming import distinct_names, short_hash, slug


def work_names(works: Sequence[Work]) -> dict[str, str]:
    """By work id. `{title}` stands for a Gutenberg book's title, which may be known only once it is read."""
    authors = distinct_names({work.author for work in works})
    stems = {work.id: _stem(work) for work in works}
    uses = Counter(stems.values())
    names = {}
    for work in works:
        stem = stems[work.id]
        could_be_a_book = not work.gutenberg and f"{{title}}-{stem.rpartition('-')[2]}" in uses
        suffix = f"-{short_hash(work.id)}" if uses[stem] > 1 or could_be_a_book else ""
        names[work.id] = f"{authors[work.author]}/{stem}{suffix}"
    return names


def _stem(work: Work) -> str:
    if work.gutenberg:
        return f"{{title}}-{work.gutenberg}"
    if work.path:
        return slug(PurePosixPath(work.path).stem)
    return slug(work.title or PurePosixPath(unquote(urlsplit(work.source).path)).stem or "index")
