import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.support.api_client import WORKED_DECK
from tripeaks.cards import get_card_names
from tripeaks.moves import DRAW
from tripeaks.rules import Position
from tripeaks.solver import solve

pytestmark = [pytest.mark.once, pytest.mark.slow]


def test_a_generated_client_plays_a_whole_game(api_server, schema_file, tmp_path, monkeypatch):
    scripts = Path(sys.executable).parent
    command = [scripts / "openapi-python-client", "generate", "--meta", "none", "--fail-on-warning"]
    result = subprocess.run(
        [*command, "--path", schema_file, "--output-path", tmp_path / "generated"],
        env={**os.environ, "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    monkeypatch.syspath_prepend(tmp_path)
    generated, models = import_module("generated"), import_module("generated.models")
    options = {"raise_on_unexpected_status": True, "httpx_args": {"trust_env": False}}

    def call_operation(operation, *arguments, **keyword_arguments):
        return import_module(f"generated.api.{operation}").sync(*arguments, client=client, **keyword_arguments)

    with generated.Client(api_server, **options) as client:
        token = call_operation("auth.create_guest").token
    with generated.AuthenticatedClient(api_server, token, **options) as client:
        game = call_operation(
            "games.start_game", body=models.StartCustom(mode="custom", deck=get_card_names(WORKED_DECK))
        )
        for move in solve(Position.opening(WORKED_DECK), "score").moves:
            move_model = models.DrawMove(type_="draw") if move == DRAW else models.PlayMove(type_="play", slot=move)
            game = call_operation("games.make_moves", game.id, body=models.MoveList(seq=game.seq, moves=[move_model]))
        assert (game.status, game.score) == (models.GameStatus.WON, 296)

        problem = call_operation("games.make_moves", game.id, body=models.MoveList(seq=game.seq, moves=[move_model]))
        assert (problem.code, problem.game) == (models.ErrorCode.GAME_OVER, game)
        assert call_operation("games.list_games", status=models.GameStatus.WON).results == [game]
        assert call_operation("games.get_game_proof", game.id).deck == get_card_names(WORKED_DECK)
        # The client escapes the slash in a board's name.
        assert (
            call_operation("leaderboards.get_my_standing", f"daily/{call_operation('daily.get_today').date}").rank
            is None
        )
