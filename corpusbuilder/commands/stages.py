"""`fetch`, `clean` and `build`: run the pipeline up to a stage."""

import click

from corpusbuilder.commands.options import Options, project_options
from corpusbuilder.commands.output import print_json, print_table, say


@click.command()
@click.argument("manifest")
@project_options
def fetch(manifest: str, options: Options) -> None:
    """Download a manifest's works, and pin them in its lock file."""
    with options.open(manifest) as project:
        project.fetch()
    lock = project.preparation.lock
    if options.json:
        print_json(lock)
    elif lock.downloads:
        say(f"Lock file: {project.manifest.lock_path}")


@click.command()
@click.argument("manifest")
@project_options
def clean(manifest: str, options: Options) -> None:
    """Fetch and clean a manifest's works."""
    with options.open(manifest) as project:
        works = project.clean()
    if options.json:
        print_json(
            [
                {
                    "source": w.entry.source,
                    "author": w.entry.author,
                    "title": w.title,
                    "characters": w.characters,
                    "path": w.path,
                }
                for w in works
            ]
        )
    else:
        say(f"Cleaned works: {project.folder / 'works'}")


@click.command()
@click.argument("manifest")
@project_options
def build(manifest: str, options: Options) -> None:
    """Fetch, clean, and write the corpus."""
    with options.open(manifest) as project:
        corpus = project.build()
    if options.json:
        print_json(corpus.info)
        return
    counts = corpus.info.counts
    print_table(
        ["class", *counts], ([label, *(f"{c[label]:,}" for c in counts.values())] for label in corpus.labels)
    )
    say(f"\nCorpus: {corpus.folder}")
