"""Records become pages. This package renders, and never recomputes."""

from pathlib import Path

from corpusbuilder.files import digest

# Changes with any change to the code or the templates, so that no stale page counts as fresh.
REPORT_VERSION = digest(
    [path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.*")) if path.suffix != ".pyc"]
)
