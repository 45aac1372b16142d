"""The options that the commands share."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from corpusbuilder.commands.terminal import TerminalProgress

if TYPE_CHECKING:
    from corpusbuilder.pipeline.project import Project

Command = Callable[..., None]

_OPTIONS = {
    "workspace": click.option(
        "--workspace",
        type=click.Path(file_okay=False, path_type=Path),
        default=".",
        metavar="DIR",
        help="Where raw/ and clean/ are.  [default: the current folder]",
    ),
    "mirror": click.option(
        "--mirror",
        multiple=True,
        metavar="URL|DIR",
        help="A Gutenberg mirror; repeat it for fall-backs.  [default: $CORPUSBUILDER_MIRROR]",
    ),
    "overrides": click.option(
        "--set",
        "overrides",
        multiple=True,
        metavar="KEY=VALUE",
        help='Override a setting: corpus.chunk="256 chars".',
    ),
    "jobs": click.option(
        "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Processes to use.  [default: all cores]"
    ),
    "scheduler": click.option(
        "--scheduler", metavar="tcp://HOST:PORT", help="Run the work on a Dask cluster."
    ),
    "update": click.option("--update", is_flag=True, help="Fetch afresh, and let the lock file change."),
    "force": click.option("--force", is_flag=True, help="Overwrite cleaned works that were edited by hand."),
    "json": click.option("--json", is_flag=True, help="Print the result as JSON."),
}


@dataclass(frozen=True)
class Options:
    workspace: Path = Path()
    mirror: tuple[str, ...] = ()
    overrides: tuple[str, ...] = ()
    jobs: int | None = None
    scheduler: str | None = None
    update: bool = False
    force: bool = False
    json: bool = False

    def open(self, manifest: str | Path) -> AbstractContextManager["Project"]:
        from corpusbuilder.pipeline.project import Project

        shared = {field.name: getattr(self, field.name) for field in fields(self) if field.name != "json"}
        return Project.open(manifest, **shared, progress=TerminalProgress())


def some_options(*names: str) -> Callable[[Command], Command]:
    """Add the named options to a command, which receives them as one argument, `options`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_options(**arguments: Any) -> None:
            options = Options(**{name: arguments.pop(name) for name in names})
            command(options=options, **arguments)

        decorated: Command = with_options
        for name in reversed(names):
            decorated = _OPTIONS[name](decorated)
        return decorated

    return decorate


project_options = some_options(*_OPTIONS)
