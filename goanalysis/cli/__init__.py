"""The command line: it parses, calls the library and prints."""

import sys

import click

from goanalysis.cli import commands
from goanalysis.cli.output import note
from goanalysis.cli.serve import serve
from goanalysis.model import VERSION
from goanalysis.model.errors import InputError


class Commands(click.Group):
    def invoke(self, context: click.Context) -> None:
        try:
            super().invoke(context)
        except InputError as error:
            note(f"Error: {error}{commands.hint(error)}")
            sys.exit(2)


@click.group(
    cls=Commands,
    commands=commands.ALL,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option("--port", type=click.IntRange(1, 65535), help="8501, or the next that is free.")
@click.option("--host", default="127.0.0.1", help="Listen on another address than loopback.")
@click.option("--public-url", help="The address that visitors open. It makes the server shared.")
@click.version_option(VERSION)
@click.pass_context
def main(context: click.Context, port: int | None, host: str, public_url: str | None) -> None:
    """Predict, review and compare Gene Ontology annotations.

    Without a command, start the dashboard. Commands print a table on standard output, and the
    load report on standard error.
    """
    if context.invoked_subcommand is None:
        serve(port, host, public_url)
