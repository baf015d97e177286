import datetime as dt

import pytest

from tests.support.api_client import ApiClient, build_move_request, find_winning_moves
from tests.support.boards import (
    BOARDS,
    DAILY,
    TODAY,
    create_winner,
    get_player_ids,
    get_player_pk,
    get_ranks,
    record_win,
)


def fetch_all_pages(reader, url, between_pages=lambda: None):
    entries = []
    while url:
        page = reader.get(url)
        entries += page["results"]
        url = page["next"]
        between_pages()
    return {"results": entries}


def test_acknowledged_win_is_on_every_board(player, anonymous_client, disable_sql_fallback):
    disable_sql_fallback()
    assert [anonymous_client.get(board)["count"] for board in BOARDS] == [0] * 4
    game = player.win_game()
    entry = {"rank": 1, "score": game["score"], "player": {"id": player.id, "name": player.name}}
    assert anonymous_client.get(DAILY) == {"count": 1, "next": None, "results": [{**entry, "game_id": game["id"]}]}
    assert [anonymous_client.get(board)["results"] for board in BOARDS[1:]] == [[entry]] * 3


def test_retried_winning_move_counts_once(player):
    game = player.start()
    moves = find_winning_moves(game)
    won = player.play(game, moves)
    player.post(f"/games/{game['id']}/moves", build_move_request(len(moves) - 1, moves[-1:]))
    assert get_ranks(player.get("/leaderboards/all-time")) == [(1, won["score"])]


def test_only_a_ranked_win_is_on_a_board(player, clock):
    player.resign(player.start())
    assert player.win_game(player.start_custom())["status"] == "won"
    clock.shift(dt.timedelta(days=1))
    assert player.win_game(player.start("archive", date=str(TODAY)))["status"] == "won"
    assert [player.get(board)["count"] for board in BOARDS] == [0] * 4


def test_a_win_after_midnight_counts_for_its_own_date(player, clock):
    game = player.start()
    clock.move_to(dt.datetime(2027, 1, 3, 0, 14, 59, tzinfo=dt.UTC))
    player.win_game(game)
    assert player.get(DAILY)["count"] == 1
    assert player.get("/leaderboards/daily/2027-01-03")["count"] == 0


def test_multi_day_boards_sum_daily_scores(player):
    for day, score in (("2026-12-27", 140), ("2026-12-28", 200), ("2027-01-01", 300), ("2027-01-02", 400)):
        record_win(get_player_pk(player), score, dt.date.fromisoformat(day))
    totals = {"weekly/2026-W52": 140, "weekly/2026-W53": 900, "monthly/2026-12": 340, "monthly/2027-01": 700}
    for board, total in {**totals, "all-time": 1040}.items():
        assert get_ranks(player.get(f"/leaderboards/{board}")) == [(1, total)]


@pytest.mark.parametrize("limit", [1, 2, 3, 100])
def test_ties_share_a_rank_on_every_page_and_endpoint(anonymous_client, limit, disable_sql_fallback):
    disable_sql_fallback()
    players = [create_winner(score) for score in (200, 300, 200, 150, 200, 150)]
    board = fetch_all_pages(anonymous_client, f"{DAILY}?limit={limit}")
    assert get_ranks(board) == [(1, 300), (2, 200), (2, 200), (2, 200), (5, 150), (5, 150)]
    assert get_player_ids(board) == [players[index].id for index in (1, 0, 2, 4, 3, 5)]
    assert [player.get(f"{DAILY}/me?reach=0")["rank"] for player in players] == [2, 1, 2, 5, 2, 5]


def test_later_tie_does_not_lower_rank():
    late_winner = ApiClient.create_guest()
    early_winner = create_winner(200)
    record_win(get_player_pk(late_winner), 200)
    assert early_winner.get(f"{DAILY}/me")["rank"] == 1


@pytest.mark.parametrize(
    ("player_index", "expected_ranks", "percentile"),
    [(0, [1, 2, 3], 83.33), (1, [1, 2, 3, 4], 66.67), (5, [4, 5, 6], 0)],
)
def test_rank_window_is_truncated_at_board_edges(player_index, expected_ranks, percentile, disable_sql_fallback):
    disable_sql_fallback()
    players = [create_winner(300 - index) for index in range(6)]
    standing = players[player_index].get(f"{DAILY}/me?reach=2")
    assert [rank for rank, _ in get_ranks(standing)] == expected_ranks
    assert (standing["rank"], standing["percentile"], standing["count"]) == (player_index + 1, percentile, 6)


def test_a_player_who_is_not_on_the_board_has_no_rank(player):
    create_winner(200)
    assert player.get(f"{DAILY}/me") == {"rank": None, "percentile": None, "count": 1, "results": []}


def test_pagination_during_wins_has_no_duplicates_and_skips_no_unchanged_row(anonymous_client):
    players = [create_winner(score) for score in (200, 200, 200, 180, 180, 160, 160, 140)]
    yesterday = TODAY - dt.timedelta(days=1)
    # The first player is the cursor's row. The second is on a later page.
    improving_players, new_scores = [players[1], players[7]], [400, 200, 180, 150]

    def record_more_wins():
        if improving_players:
            record_win(get_player_pk(improving_players.pop(0)), 300, yesterday)
        if new_scores:
            create_winner(new_scores.pop(0))

    seen_ids = get_player_ids(fetch_all_pages(anonymous_client, "/leaderboards/all-time?limit=2", record_more_wins))
    assert len(seen_ids) == len(set(seen_ids))
    assert {player.id for player in players[:7]} <= set(seen_ids)


def test_friends_are_ranked_among_themselves():
    me, friend, tied, pending_friend, _non_friend = (create_winner(score) for score in (200, 250, 200, 300, 400))
    for other in (friend, tied, pending_friend):
        me.post("/friend-requests", {"player_id": other.id}, expect=201)
    for other in (friend, tied):
        other.post(f"/friend-requests/{me.id}/accept")
    standing = me.get(f"{DAILY}/friends")
    assert get_ranks(standing) == [(1, 250), (2, 200), (2, 200)]
    assert (standing["rank"], standing["percentile"], standing["count"]) == (2, 0, 3)


def test_a_board_is_revalidated_by_etag_until_it_changes(anonymous_client):
    player = create_winner(200)
    first = anonymous_client.send("GET", DAILY)
    assert first["Cache-Control"] == "public, no-cache"
    conditional_headers = {"If-None-Match": f"W/{first['ETag']}"}
    assert anonymous_client.send("GET", DAILY, headers=conditional_headers).status_code == 304
    player.call("PATCH", "/me", {"name": "José"})
    assert anonymous_client.get(DAILY, headers=conditional_headers)["results"][0]["player"]["name"] == "José"
    assert player.send("GET", f"{DAILY}/me")["Cache-Control"] == "no-store"


def test_cached_next_link_omits_unknown_parameters(anonymous_client):
    create_winner(200), create_winner(190)
    anonymous_client.get(f"{DAILY}?limit=1&tracking=mine")
    assert "tracking" not in anonymous_client.get(f"{DAILY}?limit=1")["next"]


def test_slash_in_board_name_may_be_percent_encoded(anonymous_client):
    create_winner(200)
    assert anonymous_client.get("/leaderboards/daily%2F2027-01-02") == anonymous_client.get(DAILY)


@pytest.mark.parametrize(
    ("path", "expected_error"),
    [
        ("daily/2027-01-03", (404, "not_found")),
        ("weekly/9999-W52", (404, "not_found")),
        ("daily/2027-1-2", (400, "invalid_request")),
        ("daily/0000-01-01", (400, "invalid_request")),
        ("weekly/2025-W53", (400, "invalid_request")),
        ("monthly/2026-13", (400, "invalid_request")),
        ("yearly/2026", (400, "invalid_request")),
        ("all-time?limit=101", (400, "invalid_request")),
        ("all-time?cursor=forged", (400, "invalid_request")),
        ("all-time/me", (401, "not_authenticated")),
        ("all-time/friends", (401, "not_authenticated")),
    ],
)
def test_invalid_requests_return_client_errors(anonymous_client, path, expected_error):
    assert anonymous_client.get_error("GET", f"/leaderboards/{path}") == expected_error


def test_cursor_from_another_board_is_rejected(anonymous_client):
    create_winner(200), create_winner(190)
    query = anonymous_client.get(f"{DAILY}?limit=1")["next"].partition("?")[2]
    assert anonymous_client.get_error("GET", f"/leaderboards/all-time?{query}") == (400, "invalid_request")


def test_cached_page_takes_one_query(anonymous_client, django_assert_num_queries):
    create_winner(200)
    page = anonymous_client.get(DAILY)
    with django_assert_num_queries(1):
        assert anonymous_client.get(DAILY) == page


@pytest.mark.servers
def test_own_rank_takes_two_queries(django_assert_num_queries):
    player = create_winner(200)
    player.get(DAILY)
    with django_assert_num_queries(2):
        assert player.get(f"{DAILY}/me")["rank"] == 1


def test_cached_next_link_omits_overridden_parameter_values(anonymous_client):
    create_winner(200), create_winner(190)
    anonymous_client.get(f"{DAILY}?limit=bogus&other=bogus&limit=1")
    link = anonymous_client.get(f"{DAILY}?limit=1")["next"]
    assert "bogus" not in link
    assert get_ranks(anonymous_client.get(link)) == [(2, 190)]


def test_tied_and_non_adjacent_rows_have_correct_game_ids():
    players = [create_winner(score) for score in (300, 200, 200, 200, 200, 100)]
    players[1].add_friend(players[4])
    games = {player.id: str(player.game.id) for player in players}
    for path, expected_players in (
        (f"{DAILY}/me?reach=2", players[:4]),
        (f"{DAILY}/friends", [players[1], players[4]]),
    ):
        rows = players[1].get(path)["results"]
        assert [(row["player"]["id"], row["game_id"]) for row in rows] == [
            (player.id, games[player.id]) for player in expected_players
        ]
