"""`corpusbuilder strip`: clean one file to standard output."""

import sys
from typing import Any

import click

from corpusbuilder.commands.output import print_json


@click.command()
@click.argument("file", type=click.Path(allow_dash=True))
@click.option(
    "--keep",
    type=click.Choice(["book", "text"]),
    default="text",
    show_default=True,
    help="`book` removes only the distributor's boilerplate; `text` also title page, contents and notes.",
)
@click.option(
    "--markup",
    type=click.Choice(["plain", "markdown"]),
    default="plain",
    show_default=True,
    help="`markdown` keeps the headings and emphasis of HTML and EPUB.",
)
@click.option("--encoding", metavar="NAME", help="The file's encoding, if it comes out wrong.")
@click.option("--select", metavar="CSS", help="The part of an HTML page that holds the work.")
@click.option("--disable", metavar="RULE", multiple=True, help="Switch a rule off. Can be repeated.")
@click.option("--cut", metavar="REGEX", multiple=True, help="Also cut what this matches. Can be repeated.")
@click.option("--start", metavar="PHRASE", help="The first words to keep.")
@click.option("--end", metavar="PHRASE", help="The last words to keep.")
@click.option("--headings", metavar="REGEX", help="What a section's heading looks like.")
@click.option("--json", "as_json", is_flag=True, help="Print the text with its metadata, sections and cuts.")
def strip(file: str, as_json: bool, **options: Any) -> None:
    """Clean one text, HTML or EPUB file to standard output. `-` reads standard input."""
    from corpusbuilder import limits
    from corpusbuilder.cleaners import clean_bytes, clean_file
    from corpusbuilder.settings.clean import CleanSettings

    if file == "-":
        data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        cleaned = clean_bytes(data, CleanSettings(**options), "standard input")
    else:
        cleaned = clean_file(file, **options)
    if not as_json:
        click.echo(cleaned.text.encode())
        return
    print_json(
        {
            "text": cleaned.text,
            "metadata": cleaned.metadata,
            "sections": [section._asdict() for section in cleaned.sections],
            "cuts": [cut._asdict() for cut in cleaned.cuts],
            "flags": [flag._asdict() for flag in cleaned.flags],
        }
    )
