"""The report's pages. Jinja escapes every value, so a book's text stays text."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from corpusbuilder.audit.concerns import CONCERNS
from corpusbuilder.audit.excerpts import longest_of_each
from corpusbuilder.audit.records import AuditedWork, Details
from corpusbuilder.baseline.results import Results
from corpusbuilder.builder.records import CorpusInfo
from corpusbuilder.naming import counted
from corpusbuilder.report import charts
from corpusbuilder.report.palette import web_colour

_HERE = Path(__file__).parent
_MAIN_PAGES = ("index.html", "audit.html", "results.html", "try.html")
_MOST_OF_A_RULE = 100
_BLANK_LINES = re.compile(r"\n{3,}")


def work_page(name: str) -> str:
    return f"works/{name}.html"


def _with_code(message: str) -> Markup:
    """A message with its `names` set as code."""
    pieces = enumerate(re.split(r"`([^`]+)`", message))
    return Markup().join(Markup("<code>{}</code>").format(text) if odd % 2 else text for odd, text in pieces)


class Site:
    def __init__(
        self,
        name: str,
        description: str,
        corpus: CorpusInfo,
        works: Sequence[AuditedWork],
        results: Results | None,
    ) -> None:
        self._name = name
        self._shared = {
            "description": description,
            "corpus": corpus,
            "works": works,
            "titles": {work.name: work.title for work in works},
            "results": results,
        }

    def write_main_pages(self, folder: Path) -> None:
        for asset in (_HERE / "static").iterdir():
            (folder / asset.name).write_bytes(asset.read_bytes())
        for page in _MAIN_PAGES:
            (folder / page).write_bytes(self._render(page, root="", page=page, **self._shared))

    def render_work(self, work: AuditedWork, details: Details) -> bytes:
        """The page depends on this work alone, so it stays fresh when others change."""
        cuts = longest_of_each(
            details.cuts, _MOST_OF_A_RULE, lambda cut: cut.rule, lambda cut: cut.excerpt.size
        )
        root = "../" * work_page(work.name).count("/")
        return self._render(
            "work.html", root=root, page="audit.html", work=work, cuts=cuts, changes=details.changes
        )

    def _render(self, template: str, **values: Any) -> bytes:
        return self._environment.get_template(template).render(values).encode()

    @cached_property
    def _environment(self) -> Environment:
        environment = Environment(
            loader=FileSystemLoader(_HERE / "templates"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        environment.globals.update(name=self._name, concerns=CONCERNS, charts=charts)
        environment.filters.update(
            counted=counted,
            colour=web_colour,
            number="{:,}".format,
            percent="{:.1%}".format,
            tight=lambda text: _BLANK_LINES.sub("\n\n", text),
            with_code=_with_code,
            work_page=work_page,
        )
        return environment
