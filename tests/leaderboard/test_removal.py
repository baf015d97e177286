import datetime as dt
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.players import set_banned
from leaderboard.models import Standing
from leaderboard.standings import set_voided
from tests.support.boards import BOARDS, DAILY, TODAY, create_winner, get_player_pk, get_ranks, record_win

ALL_RANKS, RANKS_AFTER_REMOVAL = [(1, 300), (2, 200), (3, 150)], [(1, 300), (2, 150)]


@pytest.fixture
def runner_up(anonymous_client):
    players = [create_winner(score) for score in (300, 200, 150)]
    assert get_ranks_by_board(anonymous_client) == [ALL_RANKS] * 4
    return players[1]


def get_ranks_by_board(reader):
    return [get_ranks(reader.get(board)) for board in BOARDS]


def test_ban_removes_player_from_every_board_and_unban_restores(runner_up, anonymous_client):
    before = anonymous_client.get(DAILY)
    assert set_banned(get_player_pk(runner_up), True)
    assert get_ranks_by_board(anonymous_client) == [RANKS_AFTER_REMOVAL] * 4
    assert set_banned(get_player_pk(runner_up), False)
    assert get_ranks_by_board(anonymous_client) == [ALL_RANKS] * 4
    assert anonymous_client.get(DAILY) == before


def test_void_removes_score_from_every_board_and_restore_adds_it_back(runner_up, anonymous_client):
    assert set_voided(runner_up.game, True)
    assert not set_voided(runner_up.game, True)
    assert get_ranks_by_board(anonymous_client) == [RANKS_AFTER_REMOVAL] * 4
    assert set_voided(runner_up.game, False)
    assert get_ranks_by_board(anonymous_client) == [ALL_RANKS] * 4


def test_account_deletion_removes_player_from_every_board(runner_up, anonymous_client):
    runner_up.call("DELETE", "/me", expect=204)
    assert get_ranks_by_board(anonymous_client) == [RANKS_AFTER_REMOVAL] * 4


def test_void_keeps_other_days_and_persists_after_unban(anonymous_client):
    player = create_winner(200)
    record_win(get_player_pk(player), 150, TODAY - dt.timedelta(days=1))
    set_voided(player.game, True)
    set_banned(get_player_pk(player), True)
    set_banned(get_player_pk(player), False)
    assert get_ranks_by_board(anonymous_client) == [[], *[[(1, 150)]] * 3]


def test_win_committed_after_ban_counts_only_after_unban(player, anonymous_client):
    set_banned(get_player_pk(player), True)
    record_win(get_player_pk(player), 200)
    assert get_ranks_by_board(anonymous_client) == [[]] * 4
    set_banned(get_player_pk(player), False)
    assert get_ranks_by_board(anonymous_client) == [[(1, 200)]] * 4


def test_rebuild_boards_corrects_standings_from_the_wins(runner_up, anonymous_client):
    Standing.objects.filter(score=200).update(score=500)
    Standing.objects.filter(score=150).delete()
    output = StringIO()
    call_command("rebuild_boards", stdout=output)
    assert "corrected 2" in output.getvalue()
    assert get_ranks_by_board(anonymous_client) == [ALL_RANKS] * 4


def test_rebuild_boards_rejects_malformed_board_name():
    with pytest.raises(CommandError, match="Write a board as"):
        call_command("rebuild_boards", "today")
