"""Checks a TOML table against the schema, accepting the spellings that people type."""

import unicodedata
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect as types

from corpusbuilder.errors import ManifestError, suggestion
from corpusbuilder.manifest.records import Part
from corpusbuilder.manifest.schema import ManifestFile, WorkEntry
from corpusbuilder.urls import gutenberg_id, is_gutenberg_site, is_url, redact

# These can be written as one string, "a,b", which is easier in a shell.
_LISTS_OF_NAMES = ("formats", "models", "disable", "accept")
_TYPE_NAMES = {
    "`str`": "text in quotes",
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`array`": "a [list]",
    "`object`": "a table",
}


def validate(table: dict[str, Any]) -> dict[str, Any]:
    """The table in its standard spelling. It keeps only the keys that were written, for inheritance."""
    tidy: dict[str, Any] = _tidy(table, types.type_info(ManifestFile), "")
    return tidy


def _tidy(value: Any, kind: types.Type, place: str) -> Any:
    if isinstance(kind, types.UnionType):
        options = [option for option in kind.types if not isinstance(option, types.NoneType)]
        return _tidy(value, options[0], place) if len(options) == 1 else value
    if isinstance(kind, types.StructType):
        return _tidy_table(value, kind, place)
    if isinstance(kind, types.ListType | types.VarTupleType):
        items = value if isinstance(value, list) else [value]
        return [_tidy(item, kind.item_type, f"{place} {n}") for n, item in enumerate(items, 1)]
    if isinstance(kind, types.DictType) and isinstance(value, dict):
        return {key.lower(): _tidy(item, kind.value_type, place) for key, item in value.items()}
    if isinstance(kind, types.LiteralType):
        choice = value.strip().lower() if isinstance(value, str) else value
        if choice not in kind.values:
            remedy = suggestion(str(value), map(str, kind.values))
            raise ManifestError(f"{place}: `{redact(str(value))}` is not allowed. {remedy}")
        return choice
    return _tidy_scalar(value, kind, place)


def _tidy_scalar(value: Any, kind: types.Type, place: str) -> Any:
    if isinstance(kind, types.StrType) and isinstance(value, int | float):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    if "\0" in value:
        raise ManifestError(f"{place}: remove the NUL character.")
    with suppress(ValueError):
        if isinstance(kind, types.IntType):
            return gutenberg_id(value.strip()) or int(value.strip(" #"))
        if isinstance(kind, types.FloatType):
            return float(value.replace(",", ".").rstrip("% ")) / (100 if "%" in value else 1)
    if isinstance(kind, types.BoolType):
        return {"true": True, "yes": True, "false": False, "no": False}.get(value.lower(), value)
    return value


def _tidy_table(value: Any, kind: types.StructType, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        value = _expand_shorthand(value, kind.cls, place)
    if isinstance(name := value.get("name"), str):
        place = f"{place} ({name})"
    fields = {field.encode_name: field.type for field in kind.fields}
    table: dict[str, Any] = {}
    for written, item in value.items():
        key = written.lower().replace("-", "_")
        if key not in fields:
            raise ManifestError(
                f"{place or 'top level'}: unknown key `{written}`. {_key_remedy(key, fields)}"
            )
        if key in table:
            raise ManifestError(f"{place or 'top level'}: `{key}` is set twice. Remove one.")
        if key in _LISTS_OF_NAMES and isinstance(item, str):
            item = [name.strip() for name in item.strip("[]").split(",")]
        table[key] = _tidy(item, fields[key], f"{place}, {key}" if place else key)
    try:
        msgspec.convert(table, kind.cls)
    except msgspec.ValidationError as error:
        raise ManifestError(f"{place or 'top level'}: {_in_plain_words(str(error))}.") from None
    return table


def _expand_shorthand(value: Any, cls: type, place: str) -> dict[str, Any]:
    if cls is Part:
        return {"label": value}
    if cls is not WorkEntry:
        raise ManifestError(
            f"{place}: expected a table. Start it with a heading such as [corpus] or [[author]]."
        )
    if not isinstance(value, str) or value.strip(" #").isdecimal():
        return {"gutenberg": value}
    return {"url" if is_url(value.strip()) or is_gutenberg_site(value) else "path": value.strip()}


def _key_remedy(key: str, fields: dict[str, types.Type]) -> str:
    if table := _tables_by_key().get(key):
        return f"It belongs under [{table}]."
    return suggestion(key, fields)


@cache
def _tables_by_key() -> dict[str, str]:
    tables = (
        field for field in msgspec.structs.fields(ManifestFile) if isinstance(field.default, msgspec.Struct)
    )
    return {key: table.name for table in tables for key in table.default.__struct_fields__ if key != "label"}


def _in_plain_words(error: str) -> str:
    problem, _, key = error.partition(" - at `$.")
    problem = problem.replace(" | null", "").replace("Object missing required field", "add the missing key")
    for name, words in _TYPE_NAMES.items():
        problem = problem.replace(name, words)
    return f"`{key}: {problem[0].lower()}{problem[1:]}" if key else problem


def tidy_name(name: str) -> str:
    """One spelling for names that look the same."""
    return " ".join(unicodedata.normalize("NFC", name).split())
