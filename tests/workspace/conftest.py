import pandas as pd
import pytest

from goanalysis.formats.load import load
from goanalysis.workspace.decisions import DecisionLog
from goanalysis.workspace.home import workspace_folder
from goanalysis.workspace.intake import take_in
from goanalysis.workspace.store import Workspace
from tests.builders import MINI, TERMS


def pairs(*rows):
    """Each row is "ID symbol term", as for `gaf`."""
    fields = [(f"UniProtKB:{g}", s, TERMS.get(t, t), "test") for g, s, t in map(str.split, rows)]
    return pd.DataFrame(fields, columns=["gene_id", "symbol", "term_id", "basis"])


def upload(workspace, annotations=None, *, apart=False, **others):
    texts = {"ontology": MINI.read_text(), "annotations": annotations} if annotations else {}
    files = {
        role: workspace.add_file(f"{role}.txt", text.encode())
        for role, text in (texts | others).items()
    }
    current = next(iter(workspace.studies().values()))
    return take_in(
        workspace,
        current,
        files,
        {},
        load=lambda s: load(s.files, s.settings.reading, cache=workspace.cache(s)),
        apart=apart,
    )


@pytest.fixture
def workspace():
    return Workspace(workspace_folder(None))


@pytest.fixture
def log(workspace):
    return DecisionLog(workspace, "study")
