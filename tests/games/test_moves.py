import datetime as dt

import pytest

from games.expiry import find_game
from games.models import Game
from games.moves import make_moves
from tests.support.api_client import build_move_request, find_winning_moves
from tests.support.times import DAY, MILLISECOND, TODAY
from tripeaks.moves import DRAW


@pytest.fixture
def game(player):
    return player.start_custom()


def send_moves(player, game, seq, moves, expect=200):
    return player.post(f"/games/{game['id']}/moves", build_move_request(seq, moves), expect=expect)


def test_worked_example_opening_scores_36(player, game):
    assert game["playable"] == [18, 21, 26]
    after_reveal = send_moves(player, game, 0, [18, 20, 26, 24, 21, 23])
    assert (after_reveal["tableau"][11], after_reveal["tableau"][14], after_reveal["tableau"][18]) == ("AS", "KD", None)
    game = send_moves(player, game, 6, [14, 11])
    assert (game["seq"], game["score"], game["streak"], game["waste"]) == (8, 36, 8, "AS")
    assert player.get(f"/games/{game['id']}") == game


def test_without_wrap_an_ace_does_not_play_on_a_king(player):
    assert send_moves(player, player.start_custom(wrap=False), 0, [21, 23], 422)["code"] == "card_does_not_fit"


def test_daily_win_is_on_the_leaderboard_when_the_response_returns(player):
    won = player.win_game()
    assert (won["status"], won["peaks_cleared"], won["tableau"]) == ("won", 3, [None] * 28)
    assert won["points"] == {"streaks": won["score"] - 110, "peaks": 60, "clear": 50, "penalty": 0}
    assert player.get(f"/leaderboards/daily/{TODAY}")["results"] == [
        {"rank": 1, "score": won["score"], "player": {"id": player.id, "name": player.name}, "game_id": won["id"]}
    ]


@pytest.mark.parametrize(
    ("moves", "code", "index"),
    [
        ([18, 19], "card_does_not_fit", 1),
        ([18, 18], "card_gone", 1),
        ([0], "card_face_down", 0),
        ([18, 20, 26, 24, 21, 23, 14], "card_face_down", 6),
        ([DRAW, DRAW], "draw_not_last", 0),
    ],
)
def test_move_list_is_applied_atomically(player, game, moves, code, index):
    problem = send_moves(player, game, 0, moves, 422)
    assert (problem["code"], problem["move_index"]) == (code, index)
    assert player.get(f"/games/{game['id']}") == game


def test_retry_of_stored_moves_is_idempotent_even_after_the_game_ends(player, game):
    send_moves(player, game, 0, [18, 20])
    current_game = send_moves(player, game, 2, [DRAW])
    for seq, moves in ((0, [18, 20]), (0, [18]), (1, [20, DRAW]), (2, [DRAW])):
        assert send_moves(player, game, seq, moves) == current_game
    ended = player.resign(game)
    assert send_moves(player, game, 0, [18, 20]) == ended


@pytest.mark.parametrize(("seq", "moves"), [(0, [21]), (0, [18, 20]), (2, [20]), (2**31 - 1, [DRAW])])
def test_conflicting_moves_return_stale_seq(player, game, seq, moves):
    current_game = send_moves(player, game, 0, [18])
    problem = send_moves(player, game, seq, moves, 409)
    assert (problem["code"], problem["game"]) == ("stale_seq", current_game)


def test_resigning_costs_5_points_per_card_and_is_idempotent(player, game, clock):
    ended = player.resign(send_moves(player, game, 0, [21, 23]))
    assert (ended["status"], ended["score"], ended["playable"]) == ("resigned", 3 - 130, [])
    clock.shift(DAY)
    assert player.resign(game) == ended
    problem = send_moves(player, game, 2, [DRAW], 409)
    assert (problem["code"], problem["game"]) == ("game_over", ended)


def test_won_game_rejects_a_draw_ignores_resignation_and_scores_once(player):
    game = player.start()
    *moves, last_move = find_winning_moves(game)
    seq = player.play(game, moves)["seq"]
    assert send_moves(player, game, seq, [last_move, DRAW], 422)["code"] == "already_won"
    won = send_moves(player, game, seq, [last_move])
    assert send_moves(player, game, seq, [last_move]) == player.resign(game) == won
    assert [row["score"] for row in player.get("/leaderboards/all-time")["results"]] == [won["score"]]


def test_status_is_stuck_when_no_legal_move_remains(player, game):
    game = player.play(game, [DRAW] * 23)
    assert (game["status"], game["waste"], game["playable"]) == ("playing", "5H", [25])
    assert send_moves(player, game, 23, [DRAW], 422)["code"] == "stock_empty"
    game = send_moves(player, game, 23, [25, 19])
    assert (game["status"], game["score"], game["ended_at"]) == ("stuck", 3 - 130, "2027-01-02T12:00:00.000000Z")


def test_an_unranked_game_expires_30_days_after_its_last_move(player, game, clock):
    clock.shift(29 * DAY)
    send_moves(player, game, 0, [18])
    clock.shift(30 * DAY - MILLISECOND)
    assert player.get(f"/games/{game['id']}")["status"] == "playing"
    clock.shift(MILLISECOND)
    assert player.get(f"/games/{game['id']}")["status"] == "expired"


def test_move_history_has_each_move_with_its_server_timestamp(player, game, clock):
    clock.shift(dt.timedelta(seconds=2))
    send_moves(player, game, 0, [18, 20, 26, 24, 21])
    clock.shift(dt.timedelta(seconds=3))
    send_moves(player, game, 5, [DRAW])
    history = player.get(f"/games/{game['id']}/moves")
    assert history["opening"]["tableau"] == game["tableau"]
    assert history["moves"][4:] == [
        {
            "seq": 4,
            "type": "play",
            "slot": 21,
            "card": "KH",
            "score": 15,
            "streak": 5,
            "turned_up": [{"slot": 11, "card": "AS"}],
            "at": "2027-01-02T12:00:02.000000Z",
        },
        {
            "seq": 5,
            "type": "draw",
            "slot": None,
            "card": "TD",
            "score": 15,
            "streak": 0,
            "turned_up": [],
            "at": "2027-01-02T12:00:05.000000Z",
        },
    ]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"seq": 0, "moves": []}, "moves"),
        ({"seq": 0, "moves": [{"type": "draw"}] * 52}, "moves"),
        ({"moves": [{"type": "draw"}]}, "seq"),
        ({"seq": -1, "moves": [{"type": "draw"}]}, "seq"),
        ({"seq": "0", "moves": [{"type": "draw"}]}, "seq"),
        ({"seq": 0, "moves": [{"type": "undo"}]}, "moves.0.type"),
        ({"seq": 0, "moves": [{"type": "play"}]}, "moves.0.slot"),
        ({"seq": 0, "moves": [{"type": "play", "slot": 28}]}, "moves.0.slot"),
        ({"seq": 0, "moves": [{"type": "play", "slot": True}]}, "moves.0.slot"),
        ({"seq": 0, "moves": [{"type": "play", "slot": 18.5}]}, "moves.0.slot"),
        ({"seq": 0, "moves": [{"type": "draw", "slot": 18}]}, "moves.0.slot"),
        ({"seq": 0, "moves": [{"type": "draw"}], "score": 516}, "score"),
    ],
)
def test_malformed_move_list_error_names_the_field(player, game, body, field):
    problem = player.post(f"/games/{game['id']}/moves", body, expect=400)
    assert [error["field"] for error in problem["errors"]] == [field]


def test_corrupt_seq_raises_instead_of_retrying_forever(player):
    game = player.start_custom()
    Game.objects.update(seq=5)
    with pytest.raises(RuntimeError, match="seq"):
        make_moves(find_game(id=game["id"]), 0, bytes([18]))
