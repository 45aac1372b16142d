"""The tables of a manifest, as validated records."""
