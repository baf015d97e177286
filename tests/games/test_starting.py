import pytest

from tests.support.api_client import SORTED_DECK, WORKED_DECK
from tests.support.times import REVEAL_TIME, TODAY
from tripeaks.cards import get_card_names
from tripeaks.moves import DRAW

CARD_NAMES = get_card_names(WORKED_DECK)


def test_daily_game_starts_from_the_published_opening(player):
    daily, game = player.get("/daily"), player.start()
    for field in ("date", "commitment", "wrap", "tableau", "waste", "stock_left"):
        assert game[field] == daily[field]
    assert (game["mode"], game["ranked"], game["status"], game["seq"]) == ("daily", True, "playing", 0)
    assert (game["score"], game["started_at"], game["ended_at"]) == (0, "2027-01-02T12:00:00.000000Z", None)


def test_second_daily_start_returns_the_existing_game(player):
    game = player.play(player.start(), [DRAW])
    assert player.start(expect=200) == game
    ended = player.resign(game)
    assert player.start(date=TODAY, expect=200) == ended


def test_archive_games_are_unranked_and_can_be_repeated(player, other, clock):
    other.get("/daily")
    clock.move_to(REVEAL_TIME)
    first = player.win_game(player.start("archive", date=TODAY))
    replay_game = player.start("archive", date=TODAY)
    assert [(game["ranked"], game["replay"]) for game in (first, replay_game)] == [(False, False), (False, True)]
    assert player.get("/leaderboards/all-time")["count"] == 0


def test_replay_requires_the_first_game_to_have_ended(player, other):
    game = player.start("practice", wrap=False)
    body = {"mode": "replay", "game_id": game["id"]}
    assert player.get_error("POST", "/games", body) == (409, "not_revealed")
    player.resign(game)
    replay_game = player.post("/games", body, expect=201)
    assert (replay_game["tableau"], replay_game["wrap"], replay_game["replay"], replay_game["ranked"]) == (
        game["tableau"],
        False,
        True,
        False,
    )
    assert other.get_error("POST", "/games", body) == (404, "not_found")


@pytest.mark.parametrize(
    "deck",
    [CARD_NAMES, " ".join(CARD_NAMES), ", ".join(CARD_NAMES).lower(), [name.replace("T", "10") for name in CARD_NAMES]],
)
def test_custom_deck_accepts_common_notations(player, deck):
    game = player.resign(player.start("custom", deck=deck))
    assert game["commitment"] is None
    assert player.get(f"/games/{game['id']}/proof") == {"kind": "custom", "deck": CARD_NAMES}


@pytest.mark.parametrize(
    ("body", "field", "expected_detail"),
    [
        ({}, "mode", "required"),
        ({"mode": "ranked"}, "mode", "'daily'"),
        ({"mode": "archive"}, "date", "required"),
        ({"mode": "daily", "wrap": False}, "wrap", "not permitted"),
        ({"mode": "daily", "date": "02/01/2027"}, "date", "YYYY-MM-DD"),
        ({"mode": "daily", "date": "2027-01-02T00:00:00Z"}, "date", "YYYY-MM-DD"),
        ({"mode": "daily", "date": "2027-02-30"}, "date", "no 2027-02-30"),
        ({"mode": "practice", "wrap": "no"}, "wrap", "boolean"),
        ({"mode": "practice", "client_seed": "x" * 65}, "client_seed", "64"),
        ({"mode": "custom", "deck": SORTED_DECK[1:]}, "deck", "missing: AC"),
        ({"mode": "custom", "deck": ["KS", *SORTED_DECK[1:]]}, "deck", "repeated: KS"),
        ({"mode": "custom", "deck": ["1X", *SORTED_DECK[1:]]}, "deck", "'1X' is not a card"),
        ({"mode": "custom", "deck": list(range(52))}, "deck", "list of 52 cards"),
        ({"mode": "replay", "game_id": "7"}, "game_id", "UUID"),
    ],
)
def test_invalid_start_error_names_the_field_and_the_cause(player, body, field, expected_detail):
    [error] = player.post("/games", body, expect=400)["errors"]
    assert error["field"] == field
    assert expected_detail in error["detail"]
