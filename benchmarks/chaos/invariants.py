"""Invariants that must hold after the faults. Each check yields one message per violation."""

import datetime as dt
import json
from collections import Counter, defaultdict

from django.conf import settings

from accounts.models import Player
from challenges import days
from challenges.dailies import DAYS_AHEAD
from challenges.models import Deal
from common.redis_client import RedisUnavailableError
from config.schedule import TASK_INTERVAL_SECONDS
from games.models import Game
from leaderboard.backends.redis_board import RedisBoard, StaleCacheError
from leaderboard.models import Board, Change, Standing
from leaderboard.periods import get_periods
from multiplayer.ratings import RATING_BOARD
from operations.models import TaskRun
from tripeaks.rules import replay_moves

FREQUENT_TASKS = [task for task, seconds in TASK_INTERVAL_SECONDS.items() if seconds <= 10]


def check_stored_games(records):
    stored = {str(game.id): game for game in Game.objects.select_related("deal")}
    for record in records:
        game = stored.pop(record.game_id, None)
        if game is None:
            yield f"game {record.game_id} is missing from the database"
        elif bytes(game.moves) != record.moves or game.seq != len(record.moves):
            yield f"the stored moves of game {record.game_id} differ from the acknowledged moves"
        else:
            final_position = replay_moves(bytes(game.deal.deck), game.deal.wrap, record.moves)
            replayed = (final_position.outcome(), final_position.points(ended=True).total)
            if not (game.status, game.score) == (record.status, record.score) == replayed:
                yield f"game {record.game_id} differs from its replay"
    for game_id in stored:
        yield f"game {game_id} was never acknowledged"


def compute_expected_boards(records):
    """Return {period: {public player id: score}} from the acknowledged wins in `records`."""
    boards = defaultdict(Counter)
    for record in records:
        if record.status == "won":
            for period in get_periods(dt.date.fromisoformat(record.date)):
                boards[period][record.player_id] += record.score
    return boards


def check_standings(boards):
    stored = Standing.objects.exclude(board=RATING_BOARD.id).values_list("board", "player__public_id", "score")
    expected = {(period.id, player, score) for period, scores in boards.items() for player, score in scores.items()}
    if mismatches := expected ^ {(board, str(player), score) for board, player, score in stored}:
        yield f"{len(mismatches)} standings differ from the acknowledged wins"


def read_board(client, path):
    path += "?limit=100"
    while path:
        page = client.call("GET", path)
        yield from page["results"]
        path = page["next"] and page["next"].partition("/api/v1")[2]


def check_served_boards(boards, client):
    for period, scores in boards.items():
        served_rows = read_board(client, f"/leaderboards/{period}")
        rows = [(row["rank"], row["player"]["id"], row["score"]) for row in served_rows]
        expected = [
            (1 + sum(other > score for other in scores.values()), player_id, score)
            for player_id, score in scores.items()
        ]
        if sorted(rows) != sorted(expected):
            yield f"the API rows of {period} differ from the acknowledged wins"


def check_recovery(boards, since):
    """Check the state that periodic tasks restore asynchronously. Poll until no violation is yielded."""
    upcoming_dates = [days.get_today() + day_offset * days.DAY for day_offset in range(DAYS_AHEAD + 1)]
    if (
        list(Deal.objects.filter(date__gte=upcoming_dates[0]).order_by("date").values_list("date", flat=True))
        != upcoming_dates
    ):
        yield "there is not exactly one deal for each upcoming date"
    if Deal.objects.filter(date__gte=upcoming_dates[0], is_revealed=True).exists():
        yield "an upcoming deal is revealed"
    for task in {*FREQUENT_TASKS} - {*TaskRun.objects.filter(succeeded_at__gt=since).values_list("task", flat=True)}:
        yield f"{task} has not run since the last fault"
    if Change.objects.filter(applied=False).exists():
        yield "the outbox has unapplied changes"
    if settings.REDIS_URL:
        for period, scores in boards.items():
            if _read_redis_scores(period.id) != scores:
                yield f"the Redis cache of {period} is missing or incorrect"


def _read_redis_scores(board_id):
    board = Board.objects.filter(id=board_id, in_redis=True).first()
    try:
        rows = RedisBoard(board_id, board.version).read_range(0, 10**9).rows if board else []
    except StaleCacheError, RedisUnavailableError:
        return None
    public_ids = dict(Player.objects.values_list("id", "public_id"))
    return {str(public_ids.get(row.player_id)): row.score for row in rows}


def check_logs(logs):
    """Yield each logged HTTP 500 or task failure. Outage warnings are allowed."""
    lines = [json.loads(line) for log in logs for line in log.splitlines() if line.startswith("{")]
    for line in lines:
        if line["message"] == "task failed" or line.get("status_code") == 500:
            yield f"logged: {line}"
