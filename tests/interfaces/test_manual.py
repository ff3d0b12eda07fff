"""The manual's `sh` and `python` blocks run as they stand, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCKS = [
    pytest.param(*block, id=f"{page.stem}-{at}")
    for page in PAGES
    for at, block in enumerate(
        re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text(), re.S | re.M)
    )
]
SHELL = f'goanalysis() {{ "{sys.executable}" -m goanalysis "$@"; }}\n'


@pytest.mark.parametrize(("language", "code"), BLOCKS)
def test_block_runs(language, code, tmp_path):
    command = ["bash", "-ec", SHELL + code] if language == "sh" else [sys.executable, "-c", code]
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert result.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
