"""`audit`: what cleaning removed, riskiest first."""

import sys
from typing import TYPE_CHECKING

import click

from corpusbuilder.commands.options import Options, project_options
from corpusbuilder.commands.output import print_json, printable

if TYPE_CHECKING:
    from corpusbuilder.builder.works import CleanedWork
    from corpusbuilder.pipeline.project import Project


@click.command()
@click.argument("manifest")
@click.argument("work", required=False)
@click.option("--diff", is_flag=True, help="Print the cuts as a unified diff of the extracted text.")
@click.option("--extracted", is_flag=True, help="Print WORK's extracted text, to which the diff applies.")
@click.option("--full", is_flag=True, help="Show every cut of WORK whole.")
@click.option("--strict", is_flag=True, help="Exit 1 if a concern is open.")
@project_options
def audit(
    manifest: str, work: str | None, diff: bool, extracted: bool, full: bool, strict: bool, options: Options
) -> None:
    """Show what cleaning removed, riskiest first.

    With WORK, an id or a part of a title, show each of its cuts and how to mend each concern.
    """
    from corpusbuilder.commands import audit_display as display
    from corpusbuilder.pipeline.auditing import audit_works, choose_work, full_details, read_details

    if diff + extracted + options.json > 1:
        raise click.UsageError("Give only one of --diff, --extracted and --json.")
    if work is None and (extracted or full):
        raise click.UsageError("--extracted and --full need a WORK.")
    with options.open(manifest) as project:
        chosen = project.clean() if work is None else [choose_work(project.clean(), work)]
        audited = audit_works(project, chosen)
        if diff or extracted:
            for each in chosen:
                _print_text(project, each, as_diff=diff)
        elif work is None and options.json:
            print_json(display.as_json(audited))
        elif work is None:
            display.show_list(audited, manifest)
        else:
            details = full_details(project, chosen[0]) if full else read_details(project, audited[0])
            if options.json:
                print_json(display.as_json(audited, details))
            else:
                display.show_work(audited[0], details)
    failed = any(each.failure or (strict and each.open_concerns) for each in audited)
    sys.exit(1 if failed else 0)


def concerns_line(project: "Project") -> str:
    """One line for `run`: how many works have open concerns, and where to see them."""
    from corpusbuilder.commands.audit_display import verdict
    from corpusbuilder.pipeline.auditing import audit_works

    works = audit_works(project)
    hint = f" See `corpusbuilder audit {project.manifest.path}`."
    return f"Audit: {verdict(works)}{hint if any(work.needs_attention for work in works) else ''}"


def _print_text(project: "Project", work: "CleanedWork", *, as_diff: bool) -> None:
    from corpusbuilder.audit.diff import unified_diff
    from corpusbuilder.pipeline.auditing import read_subject

    cleaned = read_subject(project, work).cleaned
    text = cleaned.extracted
    if as_diff:
        text = "".join(unified_diff(f"{work.name}.txt", text, cleaned.cuts))
    # `patch` needs the exact bytes; only a terminal needs protecting.
    click.echo(printable(text) if sys.stdout.isatty() else text.encode(), nl=False)
