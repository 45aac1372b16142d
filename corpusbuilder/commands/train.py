"""`train`: train and compare baselines."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from corpusbuilder.commands.options import Options, project_options
from corpusbuilder.commands.output import note, print_json
from corpusbuilder.commands.scores import baseline_options, print_results
from corpusbuilder.commands.terminal import TerminalProgress

if TYPE_CHECKING:
    from corpusbuilder.builder.corpus import Corpus
    from corpusbuilder.settings.baseline import BaselineSettings


@click.command()
@click.argument("target", metavar="MANIFEST|FOLDER")
@baseline_options
@click.option(
    "--arpa",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write each class's `lm` model there, as an ARPA file.",
)
@project_options
def train(target: str, baseline: dict[str, Any], arpa: Path | None, options: Options) -> None:
    """Train and compare baselines, on a manifest's corpus or a train|test/LABEL/*.txt folder."""
    from corpusbuilder.baseline.training import default_seed
    from corpusbuilder.pipeline.training import ensure_trained, export_arpa

    opener = _open_folder if Path(target).is_dir() else _open_manifest
    with opener(target, baseline, options) as (corpus, folder, settings):
        if arpa:
            settings = settings.changed({"models": (*settings.models, "lm")})
        results = ensure_trained(corpus, folder, settings, default_seed(corpus), TerminalProgress())
        for path in export_arpa(corpus, folder, arpa, options.force) if arpa else ():
            note(f"wrote {path}")
    if options.json:
        print_json(results)
    else:
        print_results(results)


@contextmanager
def _open_manifest(
    manifest: str, changes: dict[str, Any], options: Options
) -> "Iterator[tuple[Corpus, Path, BaselineSettings]]":
    with options.open(manifest) as project:
        settings = project.manifest.baseline.changed(changes)
        yield project.build(), project.folder, settings


@contextmanager
def _open_folder(
    folder: str, changes: dict[str, Any], options: Options
) -> "Iterator[tuple[Corpus, Path, BaselineSettings]]":
    from corpusbuilder.builder.corpus import load_corpus
    from corpusbuilder.pipeline.training import folder_settings, models_home
    from corpusbuilder.workspace import Workspace

    settings = folder_settings(options.overrides).changed(changes)
    corpus = load_corpus(folder)
    home = models_home(corpus, Workspace(options.workspace.resolve()))
    with Workspace(home.parent.parent).locked(TerminalProgress()):
        yield corpus, home, settings
