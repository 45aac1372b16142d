"""A manifest's file and the `--set` options become one TOML table."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from corpusbuilder import limits
from corpusbuilder.errors import ManifestError, UsageError, suggestion
from corpusbuilder.files import decode_text
from corpusbuilder.urls import redact

_QUOTED_PATH = re.compile(r'\b(path[ \t]*=[ \t]*)"([^"\n]{0,4096})"', re.IGNORECASE)
_BARE_AMOUNT = re.compile(
    r"^([ \t]*(?:test|validation|fraction|chunk)[ \t]*=[ \t]*)"
    r"(\d[\d.,]* ?(?:%|[a-z]+))(?=[ \t]*(?:#|$))",
    re.IGNORECASE | re.MULTILINE,
)
_TEXT_OR_HARD_SPACE = re.compile(r"""("[^"\n]*"|'[^'\n]*')|\xa0""")
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_PATH_SEPARATOR = re.compile(r"\\\\|\\(?!u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})")


def read_table(path: Path) -> dict[str, Any]:
    if not path.is_file():
        others = [str(other) for other in path.parent.glob("*.toml")]
        remedy = (
            suggestion(str(path), others) if others else "`corpusbuilder init` writes some to start from."
        )
        raise ManifestError(f"{path}: there is no such manifest. {remedy}")
    if path.stat().st_size > limits.MANIFEST_BYTES:
        raise ManifestError(f"{path}: a manifest can hold at most {limits.MANIFEST_BYTES:,} bytes.")
    text = _as_meant(decode_text(path.read_bytes()))
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ManifestError(f"{path}: its brackets are nested too deeply.") from None
    except ValueError as error:
        raise ManifestError(f"{path}: this is not valid TOML: {error}.{_remedy(text, str(error))}") from None


def _as_meant(text: str) -> str:
    """Mend what people type or paste, where it can mean only one thing."""
    # In a Windows path, TOML would read the `\n` of `drafts\new` as a line end.
    text = _QUOTED_PATH.sub(lambda match: f'{match[1]}"{_PATH_SEPARATOR.sub("/", match[2])}"', text)
    text = _TEXT_OR_HARD_SPACE.sub(lambda match: match[1] or " ", text)
    return _BARE_AMOUNT.sub(r'\1"\2"', _CODE_FENCE.sub("", text))


def _remedy(text: str, error: str) -> str:
    place = re.search(r"at line (\d+)", error)
    if not place:
        return " Close the last quote or bracket."
    line = redact(text.split("\n")[int(place[1]) - 1]).strip()[:200]
    if re.search("[=,[] *[“”‘’]", line):
        remedy = 'Replace the curly quotes with straight ones (").'
    elif "\\" in line:
        remedy = "Put text that holds backslashes in 'single quotes'."
    else:
        remedy = "Put text in quotes, commas between works, and # before a comment."
    return f"\n  {line}\n{remedy}"


def apply_overrides(table: dict[str, Any], overrides: Sequence[str]) -> None:
    for override in overrides:
        if not (match := re.fullmatch(r"\s*(\w+)\.(\w+)\s*=(.*)", override, re.DOTALL)):
            raise UsageError(f'--set {override}: write TABLE.KEY=VALUE, as in corpus.chunk="256 chars".')
        name, key, text = match[1].lower(), match[2].lower(), match[3].strip()
        try:
            value = tomllib.loads(f"value = {text}")["value"]
        except (ValueError, RecursionError):
            value = text  # The shell has taken its quotes.
        spelling = next((written for written in table if written.lower() == name), name)
        if not isinstance(settings := table.setdefault(spelling, {}), dict):
            raise UsageError(f"--set {override}: only [clean], [corpus] and [baseline] can be set.")
        table[spelling] = {k: v for k, v in settings.items() if k.lower() != key} | {key: value}
