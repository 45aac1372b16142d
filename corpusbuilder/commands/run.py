"""`run`: every stage, from a manifest to a score and a report."""

from typing import Any

import click

from corpusbuilder.commands.audit import concerns_line
from corpusbuilder.commands.options import Options, project_options
from corpusbuilder.commands.output import note, print_json, say
from corpusbuilder.commands.scores import baseline_options, print_results


@click.command()
@click.argument("manifest")
@baseline_options
@project_options
def run(manifest: str, baseline: dict[str, Any], options: Options) -> None:
    """Fetch, clean, build, train and write the report."""
    from corpusbuilder.pipeline.reporting import ensure_report
    from corpusbuilder.pipeline.training import ensure_trained

    with options.open(manifest) as project:
        settings = project.manifest.baseline.changed(baseline)
        corpus = project.build()
        results = ensure_trained(
            corpus, project.folder, settings, project.manifest.corpus.seed, project.progress
        )
        report = ensure_report(project, corpus, results)
        concerns = concerns_line(project)
    if options.json:
        print_json(results)
        return
    if project.manifest.description:
        note(f"\n{project.manifest.description}\n")
    print_results(results)
    say(f"\n{concerns}\nCorpus: {corpus.folder}\nReport: {report}")
