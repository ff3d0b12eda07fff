import pytest
from hypothesis import settings

from goanalysis.examples import EXAMPLES
from goanalysis.formats.load import load

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own workspace."""
    monkeypatch.setenv("GOANALYSIS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def yeast():
    return load(EXAMPLES["yeast"])


@pytest.fixture(scope="session")
def human():
    return load(EXAMPLES["human"])
