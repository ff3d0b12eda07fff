"""A user's file: its name, its content digest, and its text in blocks of bounded size."""

import hashlib
import io
import json
import shutil
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from xopen import xopen

from goanalysis.formats import limits
from goanalysis.model.errors import InputError
from goanalysis.model.report import FileReport, Note

BLOCK = 2**22


@dataclass(frozen=True)
class Source:
    """Messages use `name`. The format is recognised by content, never by `name` or `path`."""

    name: str
    path: Path
    digest: str
    sheet: str = ""
    """Which worksheet, if this is the text of one."""

    @classmethod
    def of(cls, file: "Source | Path | str") -> "Source":
        """The file at a path, which may be a pipe."""
        if isinstance(file, Source):
            return file
        path = Path(file)
        try:
            with path.open("rb") as stream:
                if not path.is_file():
                    return cls.of_stream(stream, path.name)
                return cls(path.name, path, hashlib.file_digest(stream, "sha256").hexdigest())
        except OSError as error:
            raise InputError(f"{path.name} cannot be opened: {error.strerror}.") from error

    @classmethod
    def of_stream(cls, stream: IO[bytes], name: str, *, sheet: str = "") -> "Source":
        """A temporary copy of the stream, which lasts as long as the result."""
        with tempfile.NamedTemporaryFile(prefix="goanalysis-", delete=False) as copy:
            shutil.copyfileobj(stream, copy)
        path = Path(copy.name)
        source = cls(name, path, cls.of(path).digest, sheet)
        weakref.finalize(source, path.unlink, missing_ok=True)
        return source

    @classmethod
    def of_text(cls, text: str, name: str = "The pasted text") -> "Source":
        return cls.of_stream(io.BytesIO(text.encode(errors="replace")), name)

    def error(self, problem: str) -> InputError:
        """An error whose sentence has this file as its subject."""
        return InputError(f"{self.name} {problem}")

    def check_size(self, unpacked: int, limit: int) -> None:
        if unpacked > limit:
            raise self.error(
                f"unpacks to more than {limit / 2**30:.2g} GB, which is the limit. "
                "Cut it down to one organism or to the rows you need."
            )
        if unpacked > max(limits.ANY_PACKING, limits.PACKING * self.path.stat().st_size):
            raise self.error(
                f"unpacks to more than {limits.PACKING} times its size, which is the limit. "
                "If it is the right file, unpack it first."
            )

    def report(
        self,
        kind: str,
        kept: int,
        notes: tuple[Note, ...],
        warnings: Iterable[str] = (),
        *,
        release: str = "",
    ) -> FileReport:
        """The role is left for the loader to fill in."""
        kind += f" (xlsx sheet {self.sheet})" if self.sheet else ""
        return FileReport("", self.name, kind, self.digest, release, kept, notes, tuple(warnings))

    @contextmanager
    def unpacked(self) -> Iterator[IO[bytes]]:
        try:
            # Given a descriptor, xopen has no file name to go by and looks at the content.
            with (
                self.path.open("rb") as file,
                open(file.fileno(), "rb", closefd=False) as nameless,
                xopen(nameless, "rb", threads=0) as stream,
            ):
                yield stream
        except InputError:
            raise
        except FileNotFoundError as error:
            raise self.error("is no longer there. Load it again.") from error
        except Exception as error:  # Each decompressor that xopen may pick has its own error class.
            raise self.error("is incomplete or damaged. Download or copy it again.") from error

    def start(self) -> bytes:
        with self.unpacked() as stream:
            return stream.read(4096)

    @contextmanager
    def opened(self) -> Iterator[IO[str]]:
        """As UTF-8 or UTF-16 text, with `\\n` for every kind of line end."""
        encoding = json.detect_encoding(self.start())
        with self.unpacked() as stream:
            yield io.TextIOWrapper(stream, encoding, errors="replace")

    def opening(self) -> str:
        with self.opened() as text:
            return text.read(4096)

    def text(self, *, limit: int | None = None) -> Iterator[str]:
        """The text in blocks of whole lines."""
        with self.opened() as text:
            for at, block in enumerate(iter(lambda: text.read(BLOCK), "")):
                rest = text.readline(limits.LINE)
                if len(rest) == limits.LINE:
                    raise self.error(
                        f"has a line of over {limits.LINE:,} characters, which is the limit. "
                        "Check that it is a text file with one record on each line."
                    )
                if at == 1:  # Not before: the first block tells the format, and so the limit.
                    self.measure(limit or limits.UNPACKED)
                yield block + rest

    def measure(self, limit: int) -> None:
        """Unpacking alone is far quicker than parsing, so a refusal need not wait for that."""
        with self.unpacked() as stream:
            size = 0
            while block := stream.read(BLOCK):
                size += len(block)
                self.check_size(size, limit)
