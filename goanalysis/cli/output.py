"""Results go to standard output, and everything else to standard error."""

import json
import re
import sys
from typing import IO

import click
import pandas as pd

from goanalysis.formats.downloads import write_tsv

CELLS_AT_ONCE = 4_000_000


def note(text: str) -> None:
    """Control characters in a name from a file could drive the terminal."""
    click.echo(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text), err=True)


def progress(share: float) -> None:
    if sys.stderr.isatty():
        click.echo(f"Working: {share:4.0%}\r", err=True, nl=False)


def print_table(table: pd.DataFrame) -> None:
    if sys.stderr.isatty():
        click.echo(" " * 16 + "\r", err=True, nl=False)
    step = CELLS_AT_ONCE // table.shape[1] + 1
    for start in range(0, len(table) or 1, step):
        click.echo(write_tsv(table[start : start + step], header=not start).encode(), nl=False)


def print_json(content: object, stream: IO[str]) -> None:
    stream.write(json.dumps(content, indent=2) + "\n")
