"""`serve`: the report and a try-it page, on loopback."""

import click

from corpusbuilder.commands.options import Options, project_options
from corpusbuilder.commands.output import note, print_json, say


@click.command()
@click.argument("manifest")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8765, show_default=True, help="0 takes any free port."
)
@project_options
def serve(manifest: str, port: int, options: Options) -> None:
    """Show the report, with a page that classifies a passage.

    Only this computer can reach it.
    """
    from functools import partial

    from corpusbuilder.baseline import load_model
    from corpusbuilder.pipeline.reporting import ensure_report, saved_results
    from corpusbuilder.report.server import create_app, listen

    with options.open(manifest) as project:
        corpus = project.build()
        results = saved_results(project, corpus)
        index = ensure_report(project, corpus, results)
    if results is None:
        note(f"note: no model is trained on this corpus. Run `corpusbuilder train {manifest}` to try one.")
    models = list(results.models) if results else []
    server = listen(create_app(index.parent, models, partial(load_model, project.folder)), port)
    address = f"http://{server.host}:{server.port}/"
    if options.json:
        print_json({"url": address})
    else:
        say(f"The report is at {address}  (Ctrl-C stops it)")
    server.serve_forever()
