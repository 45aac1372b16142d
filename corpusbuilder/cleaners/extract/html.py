"""HTML pages become one text, with cuts for what their markup gives away."""

from collections.abc import Sequence
from functools import partial
from html import escape

from corpusbuilder.cleaners.extract.layout import lay_out, marked_text
from corpusbuilder.cleaners.extract.tree import content_of, page_metadata, parse
from corpusbuilder.cleaners.records import Cut, Extraction, Metadata


def as_html(text: str) -> str:
    return f"<pre>{escape(text)}</pre>"


def extract_html(pages: Sequence[str], select: str | None, metadata: Metadata | None = None) -> Extraction:
    trees = [parse(page) for page in pages]
    metadata = metadata or page_metadata(trees[0])
    roots, selected = content_of(trees, select)
    marked = [marked_text(root) for root in roots]
    del trees, roots  # A tree is several times the size of its text.
    text, cuts = lay_out("".join(text for text, _ in marked))
    return Extraction(
        text,
        is_markup=True,
        hard_wrapped=2 * sum(preformatted for _, preformatted in marked) > len(text),
        cuts=cuts,
        metadata=metadata,
        selected=selected,
        render_markdown=partial(_markdown, pages, select),
    )


def _markdown(pages: Sequence[str], select: str | None, extracted: str, cuts: list[Cut]) -> str:
    from corpusbuilder.cleaners.extract.markdown import render

    roots, _ = content_of([parse(page) for page in pages], select)
    return render(roots, extracted, cuts)
