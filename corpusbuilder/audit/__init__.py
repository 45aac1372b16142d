"""A cleaned work becomes an audit: its cuts in context, reasons for concern, and what changed."""

from pathlib import Path

from corpusbuilder.files import digest

# Changes with any change to the checks, so that no stale audit counts as fresh.
AUDIT_VERSION = digest([path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))])
