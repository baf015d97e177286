import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from operations.management.commands.solve import Command
from tests.tripeaks.solver.known_deals import KNOWN_DEALS_PATH, load_known_deals
from tripeaks.cards import NAMES, get_card_names
from tripeaks.moves import DRAW, deserialize_move

pytestmark = pytest.mark.once

OPENING = load_known_deals(wrap=True)[0].opening
DEAL = " ".join(get_card_names(OPENING.deck))
UNWINNABLE_DEAL = " ".join(get_card_names(load_known_deals(wrap=True)[2].opening.deck))
TRIPEAKS = [sys.executable, str(Path(__file__).parents[3] / "manage.py")]


@pytest.fixture
def run_solve(tmp_path):
    def run_command(content, *options, stdout=None, stderr=None):
        file, stdout = tmp_path / "deals.txt", stdout or StringIO()
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        call_command(Command(), str(file), *options, stdout=stdout, stderr=stderr)
        return stdout.getvalue()

    return run_command


@pytest.mark.parametrize("wrap", [True, False])
@pytest.mark.parametrize("goal", ["winnable", "draws", "score"])
def test_json_output_matches_known_results_and_replays(run_solve, goal, wrap):
    lines = run_solve(
        KNOWN_DEALS_PATH.read_bytes(), "--json", "--goal", goal, *([] if wrap else ["--no-wrap"])
    ).splitlines()
    for deal, result in zip(load_known_deals(wrap), map(json.loads, lines), strict=True):
        if deal.best_score is None:
            assert result == {"winnable": False, "draws": None, "score": None, "moves": None}
            continue
        final_position = deal.opening.after(map(deserialize_move, result.pop("moves")))
        assert final_position.outcome() == "won"
        assert result == {
            "winnable": True,
            "draws": final_position.drawn,
            "score": final_position.points(ended=True).total,
        }
        assert goal != "draws" or result["draws"] == deal.fewest_draws
        assert goal != "score" or result["score"] == deal.best_score


def test_text_solution_replays_to_a_win(run_solve):
    summary, *steps, lost = run_solve(f"# Two deals\n{DEAL}\n\n{UNWINNABLE_DEAL}\n", "--goal", "score").splitlines()
    assert summary == "Line 2: winnable with a best score of 296. This win has 9 draws."
    assert lost == "Line 4: cannot be won."
    position = OPENING
    for step in steps:
        verb, waste = step.replace(",", "").split()[:2]
        position = position.after([DRAW] if verb == "Draw" else [])
        assert waste == NAMES[position.waste]
        plays = re.findall(r"(\w\w)\((\d+)\)", step)
        assert step.endswith("leave what fits") == bool(position.playable_slots() and not plays)
        for card, slot in plays:
            assert position.tableau()[int(slot)] == card
            position = position.after([int(slot)])
    assert (position.outcome(), position.points(ended=True).total) == ("won", 296)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(DEAL.lower(), id="lower case"),
        pytest.param(DEAL.replace("T", "10"), id="10"),
        pytest.param(DEAL.translate(str.maketrans("CDHS", "♣♦♥♠")), id="suit symbols"),
        pytest.param(DEAL.replace("H", "♥\ufe0f"), id="emoji suits"),
        pytest.param(DEAL.replace(" ", ","), id="commas"),
        pytest.param(DEAL.replace(" ", ", ") + ".", id="a sentence"),
        pytest.param(DEAL.replace(" ", "\t"), id="tabs"),
        pytest.param(DEAL.replace(" ", "\xa0\u200b"), id="pasted spaces"),
        pytest.param(DEAL.replace("KD ", "ＫＤ，"), id="full width"),
        pytest.param(json.dumps(DEAL.split()), id="a JSON list"),
        pytest.param(f"\ufeff{DEAL}\r\n\r\n", id="Notepad"),
        pytest.param(f"# One\r{DEAL}\r", id="carriage returns"),
        pytest.param(f"\n  \n,,,\n# AS\n\ufeff {DEAL} # KS\n", id="blank rows and comments"),
    ],
)
def test_alternative_deal_formats_are_parsed(run_solve, text):
    assert run_solve(text, "--json") == run_solve(DEAL, "--json") != ""


@pytest.mark.parametrize(
    ("invalid_deal", "message"),
    [
        (DEAL.replace("4H", "8D"), "line 3: repeated: 8D; missing: 4H"),
        (DEAL.replace("4H ", ""), "line 3: 51 cards instead of 52; missing: 4H"),
        (f"{DEAL} 4h", "line 3: 53 cards instead of 52; repeated: 4H"),
        (DEAL.replace("4H", "1H"), "line 3: '1H' is not a card"),
        ("AS", "line 3: 1 card instead of 52"),
    ],
)
def test_invalid_deal_stops_the_run_and_reports_its_line(run_solve, invalid_deal, message):
    stdout = StringIO()
    with pytest.raises(CommandError, match=f"deals.txt, {message}"):
        run_solve(f"{DEAL}\n\n{invalid_deal}\n{DEAL}\n", "--json", stdout=stdout)
    assert len(stdout.getvalue().splitlines()) == 1


def test_non_utf8_file_is_rejected(run_solve):
    with pytest.raises(CommandError, match="is not UTF-8 text"):
        run_solve(DEAL.encode("utf-16"))


def test_unreadable_file_error_names_the_path(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*absent\.txt: No such file"):
        call_command(Command(), str(tmp_path / "absent.txt"))


def test_a_file_with_no_deal_gets_a_warning(run_solve):
    stderr = StringIO()
    assert run_solve("# Nothing yet\n", stderr=stderr) == ""
    assert "no deal" in stderr.getvalue()


@pytest.mark.slow
def test_standard_input_is_processed_line_by_line_and_no_data_is_created(tmp_path):
    environment = os.environ | {"TRIPEAKS_DATA_DIR": str(tmp_path / "data"), "PYTHONUNBUFFERED": ""}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        ThreadPoolExecutor(1) as reader,
        subprocess.Popen([*TRIPEAKS, "solve", "--json", "-"], cwd=tmp_path, env=environment, **pipes) as process,
    ):
        try:
            for deal, winnable in ((DEAL, True), (UNWINNABLE_DEAL, False)):
                print(deal, file=process.stdin, flush=True)
                assert json.loads(reader.submit(process.stdout.readline).result(timeout=120))["winnable"] is winnable
        finally:
            process.stdin.close()
    assert process.returncode == 0
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_full_disk_error_is_reported():
    with open("/dev/full", "w") as full:
        process = subprocess.run([*TRIPEAKS, "solve", KNOWN_DEALS_PATH], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (process.returncode, process.stderr) == (1, "tripeaks solve: [Errno 28] No space left on device\n")


@pytest.mark.parametrize("command", [["solve", "--json", KNOWN_DEALS_PATH], ["deal", "--date", "2027-01-02"]])
@pytest.mark.slow
def test_broken_pipe_causes_no_traceback(command):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*TRIPEAKS, *command], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 1
