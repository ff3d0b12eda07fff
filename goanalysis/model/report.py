"""The load report: what each file gave, and what was left out and why."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import pandas as pd

REPORT_COLUMNS = {
    "file": "str",
    "reason": "str",
    "left_out": "bool",
    "line": "Int64",
    "text": "str",
}


@dataclass(frozen=True, eq=False)
class Note:
    """One thing that happened to some of a file's rows."""

    reason: str
    count: int
    left_out: bool
    lines: pd.DataFrame
    """The first rows concerned: line (from 1, or 0 where the format has none) and text."""


@dataclass(frozen=True, eq=False)
class FileReport:
    role: str
    name: str
    format: str
    digest: str
    release: str
    kept: int
    """Terms of an ontology, rows of any other file."""
    notes: tuple[Note, ...] = ()
    warnings: tuple[str, ...] = ()

    def warning(self, *more: str) -> "FileReport":
        """The same report with more warnings."""
        return replace(self, warnings=(*self.warnings, *more))

    @property
    def summary(self) -> str:
        release = f", release {self.release}" if self.release else ""
        unit = "term" if self.role == "ontology" else "row"
        return f"{self.format}{release}, {counted(self.kept, unit)} kept"


def report_table(reports: Iterable[FileReport]) -> pd.DataFrame:
    """Every warning and every line concerned: file, reason, left_out, line, text."""
    parts = [pd.DataFrame(columns=list(REPORT_COLUMNS)).astype(REPORT_COLUMNS)]
    for report in reports:
        said = pd.DataFrame({"text": [report.summary, *report.warnings]})
        reasons = ["summary"] + ["warning"] * len(report.warnings)
        parts.append(said.assign(file=report.name, reason=reasons, left_out=False))
        for note in report.notes:
            more = note.count - len(note.lines)
            rest = [pd.DataFrame({"text": [f"and {more:,} more"]})] if more else []
            lines = pd.concat([note.lines, *rest])
            parts.append(lines.assign(file=report.name, reason=note.reason, left_out=note.left_out))
    table = pd.concat(parts, ignore_index=True).astype(REPORT_COLUMNS)
    return table.assign(line=table["line"].replace(0, pd.NA))


def report_lines(reports: Iterable[FileReport]) -> Iterator[str]:
    """The report in brief, for a terminal."""
    for report in reports:
        lines = [f"{report.name}: {report.summary}"]
        for note in report.notes:
            first = note.lines["line"].iloc[0]
            where = f" ({'from ' * (note.count > 1)}line {first})" if first else ""
            fate = "left out" if note.left_out else "kept"
            lines.append(f"  {note.count:,} {fate}: {note.reason}{where}")
        lines += [f"  Warning: {warning}" for warning in report.warnings]
        yield from lines


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def some(names: Iterable[str], count: int = 4) -> str:
    """The first few names, for a message."""
    shown = [name[:40] for name in islice(names, count + 1)]
    return ", ".join(shown[:count] + ["…"] * (len(shown) > count))
