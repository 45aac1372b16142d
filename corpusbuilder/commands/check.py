"""`check`: the traps in a manifest."""

import sys

import click

from corpusbuilder.commands.options import Options, project_options
from corpusbuilder.commands.output import print_json, say


@click.command()
@click.argument("manifest")
@project_options
def check(manifest: str, options: Options) -> None:
    """Find wrong authors, overlapping works and other traps.

    Exits 1 on a fault. Notes alone do not fail it.
    """
    from corpusbuilder.naming import counted

    with options.open(manifest) as project:
        findings = sorted(project.check(), key=lambda finding: not finding.fault)
    faults = sum(finding.fault for finding in findings)
    if options.json:
        print_json(findings)
    else:
        for finding in findings:
            say(f"{'fault' if finding.fault else 'note'} [{finding.kind}]: {finding.message}")
        say(f"{counted(faults, 'fault')}, {counted(len(findings) - faults, 'note')}.")
    sys.exit(1 if faults else 0)
