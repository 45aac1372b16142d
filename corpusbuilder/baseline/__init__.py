"""A corpus becomes models and scores. Importing this package loads no numerical library."""

from corpusbuilder.baseline.loading import load_model
from corpusbuilder.baseline.training import train

__all__ = ["load_model", "train"]
