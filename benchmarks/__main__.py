"""python -m benchmarks MIRROR: every measurement in one run, as Markdown tables."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import cleaning, commands, scale
from corpusbuilder.workspace import Workspace

PARTS = ("cleaning", "commands", "models", "scale")


@click.command()
@click.argument(
    "mirror",
    envvar="CORPUSBUILDER_MIRROR",
    type=click.Path(True, file_okay=False, resolve_path=True, path_type=Path),
)
@click.option("--only", type=click.Choice(PARTS), multiple=True, default=PARTS, help="Run just this part.")
@click.option("--books", default=8000, show_default=True, help="The size of the generated mirror.")
@click.option(
    "--scratch", type=click.Path(resolve_path=True, path_type=Path), help="Keep the generated mirror here."
)
def main(mirror: Path, only: tuple[str, ...], books: int, scratch: Path | None) -> None:
    """Measure corpusbuilder beside its peers. MIRROR is a folder with the books of the bundled manifests."""
    os.environ["CORPUSBUILDER_MIRROR"] = str(mirror)
    with TemporaryDirectory() as folder:
        workspace = Path(folder)
        Workspace(workspace).start()
        if "cleaning" in only:
            cleaning.measure(mirror)
        if "commands" in only:
            commands.measure(mirror, workspace)
        if "models" in only:
            commands.measure_models(workspace)
        if "scale" in only:
            scale.measure(mirror, scratch or workspace, books)


if __name__ == "__main__":
    main()
