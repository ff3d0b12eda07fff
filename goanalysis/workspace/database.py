"""A workspace's SQLite file. What a transaction wrote is on disk by the time it ends."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from goanalysis.model.errors import InputError

MIGRATIONS = [
    [
        """CREATE TABLE studies (
            id TEXT PRIMARY KEY, name TEXT NOT NULL, uploads TEXT NOT NULL,
            settings TEXT NOT NULL, fingerprint TEXT NOT NULL, used REAL NOT NULL
        )""",
        """CREATE TABLE decisions (
            id INTEGER PRIMARY KEY, study TEXT NOT NULL, batch TEXT NOT NULL,
            gene_id TEXT NOT NULL, symbol TEXT NOT NULL,
            term_id TEXT NOT NULL, verdict TEXT NOT NULL, note TEXT NOT NULL,
            basis TEXT NOT NULL, decided TEXT NOT NULL
        )""",
    ],
]
"""The statements that lead to each schema version from the one before. Only ever append."""


class StoreError(InputError):
    """The workspace could not be read or written. Nothing was changed."""


@contextmanager
def transaction(folder: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """All or nothing. Until its first write, a workspace is empty and leaves nothing on disk."""
    path = folder / "workspace.sqlite"
    try:
        if write:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        target = path if write or path.exists() else ":memory:"
        with closing(sqlite3.connect(target, timeout=20, isolation_level=None)) as database:
            database.execute("PRAGMA synchronous = EXTRA")
            database.execute("PRAGMA secure_delete = ON")
            current = _version(database) == len(MIGRATIONS)
            database.execute("BEGIN" if current and not write else "BEGIN IMMEDIATE")
            _migrate(database)
            yield database
            database.execute("COMMIT")
    except (sqlite3.Error, OSError) as error:
        raise failure(error, write=write) from error


def failure(error: Exception, *, write: bool = True) -> StoreError:
    cause = getattr(error, "strerror", None) or error
    if write:
        return StoreError(f"Not saved: {cause}. Free some disk space and try again.")
    return StoreError(f"The workspace cannot be opened: {cause}.")


def _version(database: sqlite3.Connection) -> int:
    return database.execute("PRAGMA user_version").fetchone()[0]


def _migrate(database: sqlite3.Connection) -> None:
    version = _version(database)
    if version > len(MIGRATIONS):
        raise StoreError("A newer goanalysis saved this workspace. Upgrade to open it.")
    for number, statements in enumerate(MIGRATIONS[version:], start=version + 1):
        for statement in statements:
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {number}")
