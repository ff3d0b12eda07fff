"""A bounded folder of derived arrays and tables. Losing any of it only costs time."""

import hashlib
import json
import os
import tempfile
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd
import pyarrow as pa

SUFFIX = ".cached"
DAMAGE = (
    OSError,
    ValueError,
    KeyError,
    EOFError,
    RuntimeError,
    zipfile.BadZipFile,
    pa.ArrowException,
)


@dataclass(frozen=True)
class Cache:
    """An entry maps names to arrays, data frames or JSON values. A key is any JSON value.

    Each entry is one uncompressed ZIP file, whose checksums reveal damage. With no folder,
    nothing is kept.
    """

    folder: Path | None
    max_bytes: int = 2**31

    def get(self, key: object) -> dict[str, Any] | None:
        if self.folder is None:
            return None
        path = self.folder / _file_name(key)
        try:
            with zipfile.ZipFile(path) as archive:
                members = json.loads(archive.read("contents"))
                entry = {name: _read(archive, name, kind) for name, kind in members.items()}
        except DAMAGE:
            return None
        with suppress(OSError):
            os.utime(path)
        return entry

    def put(self, key: object, entry: Mapping[str, Any]) -> None:
        if self.folder is None:
            return
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            handle, draft = tempfile.mkstemp(SUFFIX, dir=self.folder)
            try:
                with open(handle, "wb") as file, zipfile.ZipFile(file, "w") as archive:
                    members = {}
                    for name, value in entry.items():
                        with archive.open(name, "w", force_zip64=True) as member:
                            members[name] = _write(member, value)
                    archive.writestr("contents", json.dumps(members))
                os.replace(draft, self.folder / _file_name(key))
            finally:
                Path(draft).unlink(missing_ok=True)
            self._trim(self.folder)

    def _trim(self, folder: Path) -> None:
        """The entries that have gone unused for longest go first."""
        entries = [(path.stat(), path) for path in folder.glob(f"*{SUFFIX}")]
        total = 0
        for stat, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
            total += stat.st_size
            if total > self.max_bytes:
                path.unlink(missing_ok=True)


def _file_name(key: object) -> str:
    return hashlib.sha256(json.dumps(key).encode()).hexdigest() + SUFFIX


def _write(member: IO[bytes], value: Any) -> str:
    if isinstance(value, np.ndarray):
        np.save(member, value, allow_pickle=False)
        return "array"
    if isinstance(value, pd.DataFrame):
        table = pa.Table.from_pandas(value, nthreads=1)
        with pa.ipc.new_stream(member, table.schema) as writer:
            writer.write_table(table)
        return "frame"
    member.write(json.dumps(value).encode())
    return "json"


def _read(archive: zipfile.ZipFile, name: str, kind: str) -> Any:
    if kind == "array":
        with archive.open(name) as member:
            while member.read(2**24):  # The checksum, before numpy trusts the header.
                pass
            member.seek(0)
            return np.load(member, allow_pickle=False)
    if kind == "frame":
        return pa.ipc.open_stream(archive.read(name)).read_all().to_pandas(use_threads=False)
    return json.loads(archive.read(name))
