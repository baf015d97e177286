from collections import Counter
from functools import partial

import pytest

from events.models import Event
from multiplayer import tasks
from multiplayer.models import Match, Rating
from tests.support.concurrency import run_concurrently
from tests.support.matches import create_invite, create_player, get_game, seek_match
from tests.support.times import HOUR

pytestmark = [pytest.mark.usefixtures("transactional_db", "clock"), pytest.mark.slow]


def test_concurrent_seekers_each_get_one_seat():
    players = [create_player() for _ in range(12)]
    matches = run_concurrently(*(partial(seek_match, player) for player in players))
    seats = [player_id for match in Match.objects.all() for player_id in match.player_ids]
    assert Counter(seats) == Counter(player.load_player().id for player in players)
    assert len({match["game_id"] for match in matches}) == len(players)


def test_concurrent_joins_seat_one_player():
    code = {"code": create_invite(create_player())["code"]}
    responses = run_concurrently(*(partial(create_player().send, "POST", "/matches/join", code) for _ in range(6)))
    assert Counter(response.status_code for response in responses) == {200: 1, 409: 5}


@pytest.mark.parametrize("ending", ["resign", "expire"])
def test_a_rating_is_applied_once_however_the_match_ends(clock, ending):
    for round_count in range(1, 5):
        players = create_player(), create_player()
        games = [get_game(player, seek_match(player)) for player in players]
        calls = [partial(player.resign, game) for player, game in zip(players, games, strict=True)]
        if ending == "expire":
            clock.shift(HOUR)
        run_concurrently(*calls, tasks.settle_matches, *(partial(player.get, "/me/events") for player in players))
        assert list(Rating.objects.values_list("match_count", flat=True)) == [1, 1] * round_count
        assert Event.objects.filter(type="match.finished").count() == 2 * round_count


def test_deleting_an_account_during_its_match_gives_no_server_error():
    for _ in range(6):
        ada, bea, cy = (create_player() for _ in range(3))
        match = seek_match(ada)
        game = get_game(bea, seek_match(bea))
        seek_match(ada)
        responses = run_concurrently(
            partial(ada.send, "DELETE", "/me"),
            partial(bea.send, "POST", f"/games/{game['id']}/resign"),
            partial(cy.send, "POST", "/matches", {"kind": "rated"}),
        )
        assert [response.status_code for response in responses] == [204, 200, 201]
        assert bea.get(f"/matches/{match['id']}")["outcome"] == "tied"
        cy.call("DELETE", "/me", expect=204)
