"""Bytes become text. Each format also reports what its own markup says should go."""

from collections.abc import Sequence

from corpusbuilder import limits
from corpusbuilder.cleaners.decoding import decode, is_html, refuse_other_formats, with_line_feeds
from corpusbuilder.cleaners.records import Extraction
from corpusbuilder.errors import CleanError


def refuse_too_large(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise CleanError(f"The file is over the limit of {limits.FILE_BYTES // 10**6} MB. Divide it.")


def extract(pages: Sequence[bytes], encoding: str | None, select: str | None, name: str) -> Extraction:
    refuse_too_large(sum(map(len, pages)))
    for page in pages:
        refuse_other_formats(page)
    # The HTML and EPUB modules are imported when needed, to keep `strip` quick on text.
    if any(page.startswith(b"PK\x03\x04") for page in pages):
        from corpusbuilder.cleaners.extract.epub import extract_epub

        if len(pages) > 1:
            raise CleanError("One of the pages is an EPUB or a zip archive. List it as a work of its own.")
        return extract_epub(pages[0], encoding, select)
    texts = [decode(page, encoding) for page in pages]
    if not any(is_html(text, name) for text in texts):
        return Extraction(with_line_feeds("\n\n\n\n".join(texts)))

    from corpusbuilder.cleaners.extract.html import as_html, extract_html

    return extract_html([text if is_html(text, name) else as_html(text) for text in texts], select)
