"""A TOML file becomes validated settings and a list of works."""

from corpusbuilder.manifest.loading import load_manifest
from corpusbuilder.manifest.records import Manifest, Part, Query, Work

__all__ = ["Manifest", "Part", "Query", "Work", "load_manifest"]
