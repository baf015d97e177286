import os
import re
import subprocess
from pathlib import Path

import orjson
import pytest

from tests.support.processes import run_server
from tests.support.programs import require_program

pytestmark = pytest.mark.once

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_the_walk_through_plays_a_game(tmp_path):
    require_program("curl")
    [script] = re.findall(r"<!-- walk-through -->\n```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    with run_server(tmp_path) as url:
        env = {**os.environ, "API": f"{url}/api/v1", "no_proxy": "127.0.0.1"}
        result = subprocess.run(["sh", "-e", "-c", script], env=env, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stderr
    result_line, board = result.stdout.splitlines()
    status, score, move_count = re.fullmatch(r"(won|stuck) with (-?\d+) points after (\d+) moves", result_line).groups()
    assert int(move_count) >= 23
    assert [row["score"] for row in orjson.loads(board)["results"]] == ([int(score)] if status == "won" else [])


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda page: page.name)
def test_relative_links_resolve(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
