"""`init`: a new workspace."""

from pathlib import Path

import click

from corpusbuilder.commands.output import note, say


@click.command()
@click.argument("folder", metavar="[DIR]", type=click.Path(file_okay=False, path_type=Path), default=".")
def init(folder: Path) -> None:
    """Start a workspace with the bundled manifests.

    Files that are already there are left as they are.
    """
    from corpusbuilder.workspace import Workspace

    for kept in Workspace(folder).start():
        note(f"Kept your own {kept}.")
    say(f"Workspace: {folder.resolve()}\nIn it, try: corpusbuilder run manifests/sample.toml")
