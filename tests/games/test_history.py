from tests.support.times import HOUR, TODAY


def get_ids(games):
    return [game["id"] for game in games]


def test_history_lists_only_own_games_newest_first(player, other, clock):
    other.start()
    first = player.start()
    clock.shift(HOUR)
    second = player.start_custom()
    assert player.get("/games") == {"next": None, "results": [second, first]}


def test_pagination_returns_each_game_once_during_inserts(player, clock):
    # All games have the same `started_at`, so page boundaries fall between equal sort keys.
    games = [player.start_custom() for _ in range(5)]
    listed = []
    for page in player.iter_pages("/games?limit=2"):
        listed += page
        clock.shift(HOUR)
        player.start_custom()
    assert sorted(get_ids(listed)) == sorted(get_ids(games))


def test_filters_apply_to_every_page(player):
    daily = player.start()
    resigned = [player.resign(player.start_custom()) for _ in range(3)]
    listed = [game for page in player.iter_pages("/games?status=resigned&limit=1") for game in page]
    assert sorted(get_ids(listed)) == sorted(get_ids(resigned))
    for query in ("mode=daily", f"date={TODAY}", "status=playing&mode=&cursor=&_=1"):
        assert player.get(f"/games?{query}")["results"] == [daily]


def test_invalid_parameter_error_names_the_field(player):
    for field, value in (("limit", 0), ("limit", 101), ("mode", "x"), ("date", "2.1.2027"), ("cursor", "abc")):
        assert player.get(f"/games?{field}={value}", expect=400)["errors"][0]["field"] == field


def test_modified_cursor_or_cursor_of_another_list_is_rejected(player):
    player.start_custom(), player.start_custom()
    cursor = player.get("/games?limit=1")["next"].partition("cursor=")[2]
    assert len(player.get(f"/games?cursor={cursor}")["results"]) == 1
    for path in (f"/games?cursor=A{cursor}", f"/duels?cursor={cursor}", f"/leaderboards/all-time?cursor={cursor}"):
        assert player.get_error("GET", path) == (400, "invalid_request")
