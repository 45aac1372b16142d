"""Past these limits, input is refused. docs/limits.md states them."""

FILE_BYTES = 256_000_000
EPUB_UNPACKED_BYTES = 256_000_000
HTML_DEPTH = 2_000
PAGES_FOLLOWED = 2_000
MANIFEST_BYTES = 50_000_000
