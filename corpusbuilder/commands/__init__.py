"""The command line. Each command parses options, calls the pipeline and prints."""

import atexit
import errno
import gc
import io
import os
import sys
from importlib import import_module

import click

from corpusbuilder import __version__
from corpusbuilder.commands.output import printable
from corpusbuilder.errors import CorpusBuilderError

# A command's module is imported when it is needed. Modules import the stages inside their
# functions, because `--help` loads every one of them.
MODULES = {
    "init": "init",
    "search": "search",
    "run": "run",
    "fetch": "stages",
    "clean": "stages",
    "audit": "audit",
    "check": "check",
    "build": "stages",
    "train": "train",
    "predict": "predict",
    "serve": "serve",
    "strip": "strip",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{MODULES[cmd_name]}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except CorpusBuilderError as error:
            _fail(str(error), error.exit_code)
        except KeyboardInterrupt:
            _fail("Interrupted. Finished work is kept; run the command again to go on.", 130)
        except UnicodeEncodeError as error:
            _fail(f"This system's locale cannot spell {error.object[error.start]!a}. Set PYTHONUTF8=1.", 1)
        except MemoryError:
            _fail("Out of memory. Try fewer --jobs, or a smaller corpus (`per_label`, `fraction`).", 1)
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise
            place = f"{error.filename}: " if error.filename else ""
            remedy = " Free some space and run the command again." if error.errno == errno.ENOSPC else ""
            _fail(f"{place}{os.strerror(error.errno) if error.errno else error}.{remedy}", 1)


def _fail(message: str, code: int) -> None:
    click.echo(f"error: {printable(message)}", err=True)
    sys.exit(code)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="corpusbuilder")
def main() -> None:
    """Turn a list of books into a text-classification corpus that you can trust."""
    atexit.register(gc.freeze)  # The last collection would only delay the exit.
    # A title that the terminal cannot show is no reason to fail.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
