import pytest

from tests.support.api_fixtures import *  # noqa: F403
from tests.support.matches import create_player


@pytest.fixture
def won_game(player):
    return player.win_game(player.start("practice", winnable=True, wrap=False))


@pytest.fixture
def duel(player, friend, won_game):
    """The path of a pending duel from `player` to `friend`."""
    return f"/duels/{player.create_duel(friend, won_game)['id']}"


@pytest.fixture
def rivals(db, clock):
    return create_player(), create_player()
