"""A workspace's studies and uploaded files."""

import hashlib
import json
import os
import shutil
import threading
import time
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from goanalysis.examples import EXAMPLES
from goanalysis.formats.settings import read_settings, write_settings
from goanalysis.formats.source import Source
from goanalysis.model.annotations import Annotations
from goanalysis.model.settings import Settings
from goanalysis.workspace.database import StoreError, failure, transaction
from goanalysis.workspace.fingerprint import ALIKE, fingerprint, likeness
from goanalysis.workspace.home import MB, bytes_in, common_cache, quotas

GRACE = 3600
"""Seconds for which a file that no study uses is kept: another tab may be about to load it."""

_admitting = threading.Lock()
_bundled = cache(Source.of)


@dataclass(frozen=True)
class Study:
    """One data set as it is kept: its files and settings, and the ID that its decisions carry.

    It outlives its files, which newer releases replace. An example's ID is the example's name.
    """

    id: str
    name: str
    uploads: Mapping[str, Source] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)

    @property
    def is_example(self) -> bool:
        return self.id in EXAMPLES

    @property
    def title(self) -> str:
        return f"{self.name}, with your files" if self.is_example and self.uploads else self.name

    @property
    def files(self) -> dict[str, Source]:
        bundled = {role: _bundled(path) for role, path in EXAMPLES.get(self.id, {}).items()}
        return {**bundled, **self.uploads}


@dataclass(frozen=True)
class Workspace:
    folder: Path

    def studies(self) -> dict[str, Study]:
        """By ID, the last used first. The examples are always among them."""
        with transaction(self.folder) as database:
            rows = database.execute(
                "SELECT id, name, uploads, settings FROM studies ORDER BY used DESC"
            ).fetchall()
        studies = {}
        for key, name, uploads, settings in rows:
            sources = {role: self._source(*file) for role, file in json.loads(uploads).items()}
            studies[key] = Study(key, name, sources, read_settings(settings))
        for key in EXAMPLES:
            studies.setdefault(key, Study(key, f"{key.capitalize()} example"))
        return studies

    def save(self, study: Study, annotations: Annotations | None = None) -> None:
        """Keep the study as the last used. Given its `annotations`, its files are changed too."""
        uploads = {role: (source.name, source.digest) for role, source in study.uploads.items()}
        marks = fingerprint(annotations) if annotations and not study.is_example else None
        changed = ["settings", "used"] + (["name", "uploads", "fingerprint"] if annotations else [])
        row = json.dumps(uploads), write_settings(study.settings), json.dumps(marks), time.time()
        if not self.folder.exists():
            self.make_room(0)
        with transaction(self.folder, write=True) as database:
            database.execute(
                "INSERT INTO studies VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET "
                + ", ".join(f"{column} = excluded.{column}" for column in changed),
                (study.id, study.name, *row),
            )

    def study_for(self, annotations: Annotations, name: str, *, apart: bool = False) -> Study:
        """The user's own study of which these annotations are a newer release, or a new one."""
        with transaction(self.folder) as database:
            rows = database.execute("SELECT id, fingerprint FROM studies ORDER BY used DESC")
            stored = {key: json.loads(marks) for key, marks in rows}
        alike = {
            key: likeness(marks, annotations)
            for key, marks in stored.items()
            if marks and not "" < annotations.release < marks.get("release", "")
        }
        # Among equally good matches, such as two that were kept apart, the last used wins.
        best = max(alike, key=lambda key: round(alike[key], 1), default=None)
        if apart or best is None or alike[best] < ALIKE:
            return Study(uuid.uuid4().hex, name)
        return replace(self.studies()[best], name=name)

    def add_file(self, name: str, content: bytes) -> Source:
        source = self._source(name, hashlib.sha256(content).hexdigest())
        partial = source.path.with_suffix(".part")
        with _admitting:
            try:
                if not source.path.exists():
                    self.make_room(len(content))
                    self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                    source.path.parent.mkdir(exist_ok=True)
                    with partial.open("wb") as file:
                        file.write(content)
                        file.flush()
                        os.fsync(file.fileno())
                    partial.replace(source.path)
                source.path.touch()
            except OSError as error:
                partial.unlink(missing_ok=True)
                raise failure(error) from error
        return source

    def tidy(self, *dropped: Source) -> None:
        """Remove the files that no study uses: the `dropped` ones, and any that are long idle."""
        used = {s.path for study in self.studies().values() for s in study.uploads.values()}
        now = {source.path for source in dropped}
        with _admitting:
            for path in set(self.folder.glob("files/*")) - used:
                if path in now or path.stat().st_mtime < time.time() - GRACE:
                    path.unlink()

    def cache(self, study: Study) -> Path | None:
        """Where results derived from the study's files may go. Visitors' uploads have no cache."""
        if not study.uploads:
            return common_cache()
        return None if quotas(self.folder) else self.folder / "cache"

    def make_room(self, size: int) -> None:
        """Refuse to grow by `size` bytes past a quota."""
        for folder, quota in quotas(self.folder).items():
            if bytes_in(folder) + size > quota:
                whose = "Your workspace" if folder == self.folder else "This server"
                raise StoreError(
                    f"Not saved: {whose.lower()} may hold {quota / MB:,.4g} MB. Compress the file, "
                    "delete a data set, or ask whoever runs the server for more room."
                )

    def delete_study(self, study: Study) -> None:
        with transaction(self.folder, write=True) as database:
            database.execute("DELETE FROM decisions WHERE study = ?", (study.id,))
            database.execute("DELETE FROM studies WHERE id = ?", (study.id,))
        self.tidy(*study.uploads.values())
        shutil.rmtree(self.folder / "cache", ignore_errors=True)

    def delete(self) -> None:
        """Every file, setting and decision, and all that was derived from them."""
        try:
            if self.folder.exists():
                shutil.rmtree(self.folder)
        except OSError as error:
            raise StoreError(f"The workspace was not fully deleted: {error.strerror}.") from error

    def _source(self, name: str, digest: str) -> Source:
        return Source(name, self.folder / "files" / digest, digest)
