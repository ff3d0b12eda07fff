"""Where things are kept, and how much room they may take."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

MB = 2**20


def home() -> Path:
    return Path(os.environ.get("GOANALYSIS_HOME") or user_data_path("goanalysis")).absolute()


def common_cache() -> Path:
    """For what is derived from the examples, and by the command line."""
    return home() / "cache"


def workspace_folder(token: str | None) -> Path:
    """A visitor's folder, whose name does not give the token away; the owner's for None."""
    if token is None:
        return home() / "workspace"
    return home() / "visitors" / hashlib.sha256(token.encode()).hexdigest()


def quotas(folder: Path) -> dict[Path, int]:
    """The bytes allowed in a workspace's folder and in the one above. The owner has no limit."""
    if folder.parent != home() / "visitors":
        return {}
    return {
        folder: int(float(os.environ.get("GOANALYSIS_QUOTA_MB", 2000)) * MB),
        folder.parent: int(float(os.environ.get("GOANALYSIS_TOTAL_QUOTA_MB", 20000)) * MB),
    }


def bytes_in(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):
                total += os.stat(os.path.join(parent, name)).st_size
    return total
