"""A curator's decisions: a log in which each names a gene and a term, and the latest counts."""

import json
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime

import pandas as pd

from goanalysis.model.annotations import Annotations
from goanalysis.model.errors import InputError
from goanalysis.workspace.database import transaction
from goanalysis.workspace.fingerprint import ALIKE, fingerprint, likeness
from goanalysis.workspace.store import Workspace

VERDICTS = {"prediction": ("accepted", "rejected", "deferred"), "suspect": ("kept", "disputed")}
KIND = {verdict: kind for kind, verdicts in VERDICTS.items() for verdict in verdicts}
FIELDS = ["gene_id", "symbol", "term_id", "verdict", "note", "basis", "decided"]
FILE_VERSION = 1


@dataclass(frozen=True)
class DecisionLog:
    workspace: Workspace
    study: str

    def read(self) -> pd.DataFrame:
        """FIELDS and batch, oldest first. A batch is what one action decided."""
        with transaction(self.workspace.folder) as database:
            rows = database.execute(
                f"SELECT {', '.join(FIELDS)}, batch FROM decisions WHERE study = ? ORDER BY id",
                (self.study,),
            ).fetchall()
        return pd.DataFrame(rows, columns=[*FIELDS, "batch"], dtype="str")

    def last_batch(self) -> tuple[str, int] | None:
        """The latest batch and the length of the log: they change whenever the log does."""
        with transaction(self.workspace.folder) as database:
            _, batch, count = database.execute(
                "SELECT max(id), batch, count(*) FROM decisions WHERE study = ?", (self.study,)
            ).fetchone()
        return (batch, count) if count else None

    def decide(self, pairs: pd.DataFrame, verdict: str, note: str = "") -> None:
        """`pairs` has gene_id, symbol, term_id and basis. They are on disk when this returns.

        Given no note, several pairs keep those in their own `note` column.
        """
        if not note and len(pairs) > 1:
            note = pairs.get("note", "")
        self._append(pairs.assign(verdict=verdict, note=note, decided=_stamp(datetime.now(UTC))))

    def undo(self, batch: str) -> None:
        with transaction(self.workspace.folder, write=True) as database:
            database.execute(
                "DELETE FROM decisions WHERE study = ? AND batch = ?", (self.study, batch)
            )

    def write_file(self, annotations: Annotations) -> str:
        content = {
            "goanalysis_decisions": FILE_VERSION,
            "decisions": self.read()[FIELDS].to_dict("records"),
            "fingerprint": fingerprint(annotations),
        }
        return json.dumps(content, indent=1)

    def restore(self, content: bytes, annotations: Annotations) -> tuple[int, int]:
        """Add a file's decisions. Returns how many were added, and how many were outdated."""
        try:
            stored = json.loads(content)
            if stored["goanalysis_decisions"] > FILE_VERSION:
                raise InputError("A newer goanalysis saved these decisions. Upgrade to read them.")
            saved = pd.DataFrame(
                [_checked(row) for row in stored["decisions"]], columns=FIELDS, dtype="str"
            )
            alike = likeness(stored["fingerprint"], annotations) >= ALIKE
        except InputError:
            raise
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
            raise InputError("This is not a file that Save decisions made.") from error
        if not alike:
            raise InputError("These decisions were made on another data set. Load that one first.")
        here = {_subject(row): row.decided for row in self.read().itertuples()}
        newer = saved.loc[[row.decided > here.get(_subject(row), "") for row in saved.itertuples()]]
        self._append(newer)
        return len(newer), len(saved) - len(newer)

    def _append(self, decisions: pd.DataFrame) -> None:
        batch = uuid.uuid4().hex
        rows = [(self.study, batch, *row) for row in decisions[FIELDS].to_numpy()]
        self.workspace.make_room(sum(len(text.encode()) for row in rows for text in row))
        with transaction(self.workspace.folder, write=True) as database:
            database.executemany(
                f"INSERT INTO decisions (study, batch, {', '.join(FIELDS)}) "
                f"VALUES (?, ?{', ?' * len(FIELDS)})",
                rows,
            )


def _subject(row: pd.Series) -> tuple[str, str, str]:
    return row.gene_id, row.term_id, KIND[row.verdict]


def _stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def _checked(row: dict[str, str]) -> list[str]:
    texts = [str.encode(row[name]).decode() for name in FIELDS[:-1]]
    if row["verdict"] not in KIND:
        raise ValueError(row["verdict"])
    return [*texts, _stamp(datetime.fromisoformat(row["decided"]))]
