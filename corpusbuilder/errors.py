"""The one family of errors. A message names the cause and the remedy; the class gives the exit code."""

from collections.abc import Iterable


class CorpusBuilderError(Exception):
    """The work failed."""

    exit_code = 1


class UsageError(CorpusBuilderError):
    """An option, an argument or a setting is wrong."""

    exit_code = 2


class ManifestError(UsageError):
    """The manifest is invalid."""


class FetchError(CorpusBuilderError):
    """A source could not be had."""


class CleanError(CorpusBuilderError):
    """A file could not be turned into a work."""


class BuildError(CorpusBuilderError):
    """The works do not make a sound corpus."""


class TrainError(CorpusBuilderError):
    """A model could not be trained, saved or loaded."""


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The remedy for an unknown name: the nearest valid one, or else all of them."""
    from difflib import get_close_matches

    names = sorted(choices)
    if close := get_close_matches(word.lower(), names, n=1):
        return f"Did you mean `{close[0]}`?"
    return f"Choose from: {', '.join(names)}."
