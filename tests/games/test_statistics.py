from tests.support.api_client import find_winning_moves
from tests.support.times import CLOSE_TIME, DAY, REVEAL_TIME, TODAY
from tripeaks.moves import DRAW

EMPTY_TOTALS = {"games": 0, "wins": 0, "win_rate": None, "best_score": None, "mean_score": None, "longest_streak": 0}


def get_daily_streaks(player):
    daily = player.get("/me/stats")["daily"]
    return tuple((daily[kind]["current"], daily[kind]["longest"]) for kind in ("played", "won"))


def test_totals_are_separate_for_wrap_and_no_wrap(player):
    won = player.win_game()
    player.lose_game(player.start("practice"))
    player.lose_game(player.start("practice", wrap=False))
    streak = max(move["streak"] for move in player.get(f"/games/{won['id']}/moves")["moves"])
    statistics = player.get("/me/stats")
    assert statistics["wrap"] == {
        "games": 2,
        "wins": 1,
        "win_rate": 0.5,
        "longest_streak": streak,
        "best_score": won["score"],
        "mean_score": (won["score"] - 140) / 2,
    }
    assert statistics["no_wrap"] == {**EMPTY_TOTALS, "games": 1, "win_rate": 0, "best_score": -140, "mean_score": -140}


def test_replays_custom_deals_open_games_and_games_with_no_move_do_not_count(player, other):
    unplayed = player.resign(player.start("practice", winnable=True))
    player.win_game(player.start("replay", game_id=unplayed["id"]))
    player.lose_game(player.start_custom())
    player.lose_game(player.start("shared", code=other.share(other.start_custom())))
    player.play(player.start("practice"), [DRAW])
    player.resign(player.start())
    statistics = player.get("/me/stats")
    assert statistics["wrap"] == statistics["no_wrap"] == EMPTY_TOTALS
    assert get_daily_streaks(player) == ((0, 0), (0, 0))


def test_an_abandoned_game_counts_as_a_loss(player, clock):
    player.play(player.start(), [DRAW])
    clock.move_to(REVEAL_TIME)
    assert player.get("/me/stats")["wrap"]["mean_score"] == -140


def test_daily_streak_resets_only_after_a_missed_day(player, clock):
    for _ in range(2):
        player.win_game()
        clock.shift(DAY)
    assert get_daily_streaks(player) == ((2, 2), (2, 2))
    clock.shift(DAY)
    assert get_daily_streaks(player) == ((0, 2), (0, 2))
    player.win_game()
    assert get_daily_streaks(player) == ((1, 2), (1, 2))


def test_loss_extends_the_played_streak(player, clock):
    player.win_game()
    clock.shift(DAY)
    game = player.play(player.start(), [DRAW])
    assert get_daily_streaks(player) == ((2, 2), (1, 1))
    player.resign(game)
    assert get_daily_streaks(player) == ((2, 2), (0, 1))


def test_daily_streak_persists_while_yesterdays_game_is_playable(player, clock):
    player.win_game()
    clock.shift(DAY)
    game = player.start()
    clock.move_to(CLOSE_TIME + DAY)
    assert get_daily_streaks(player) == ((1, 1), (1, 1))
    first, *rest = find_winning_moves(game)
    game = player.play(game, [first])
    assert get_daily_streaks(player) == ((2, 2), (1, 1))
    player.play(game, rest)
    assert get_daily_streaks(player) == ((2, 2), (2, 2))


def test_archive_win_does_not_extend_a_daily_streak(player, clock):
    player.get("/daily")
    clock.move_to(REVEAL_TIME)
    player.win_game(player.start("archive", date=TODAY))
    assert get_daily_streaks(player) == ((0, 0), (0, 0))


def test_win_streak_is_unchanged_until_yesterdays_open_game_ends(player, clock):
    for _ in range(2):
        player.win_game()
        clock.shift(DAY)
    player.play(player.start(), [DRAW])
    clock.move_to(CLOSE_TIME + 2 * DAY)
    player.win_game()
    assert get_daily_streaks(player)[1] == (2, 2)
    clock.move_to(REVEAL_TIME + 2 * DAY)
    assert get_daily_streaks(player)[1] == (1, 2)
