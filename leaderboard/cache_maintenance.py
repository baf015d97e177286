"""Automatic maintenance of the Redis caches: draining the outbox, rebuilding and evicting."""

from django.conf import settings
from django.db import transaction

from challenges import days
from common.redis_client import get_client
from leaderboard.backends.redis_board import RedisBoard, StagingBoard, StaleCacheError
from leaderboard.boards import get_cached_boards
from leaderboard.models import Board, Change
from leaderboard.outbox import drain_outbox, invalidate_cache, lock_board
from leaderboard.rebuilds import BUILD_LEASE, rebuild_cache


def sync_board_caches() -> None:
    """Drain the outbox, evict old boards from Redis, and rebuild recent boards that are missing or stale.

    Raise `RedisUnavailableError` if Redis fails. A later call completes the remaining work.
    """
    for board_id in Change.objects.filter(applied=False).values_list("board", flat=True).distinct():
        drain_outbox(board_id)
    if not settings.REDIS_URL:
        return
    recent_ids = {board.id for board in get_cached_boards(days.get_today())}
    boards = Board.objects.filter(in_redis=True).in_bulk()
    # Scan Redis too, because restoring a snapshot can bring back an evicted board.
    for board_id in (boards.keys() | get_client().scan_ids(RedisBoard.PREFIX)) - recent_ids:
        _evict_cache(board_id)
    for board_id in sorted(recent_ids):
        if board_id not in boards or not (_is_cache_current(boards[board_id]) or _verify_cache_under_lock(board_id)):
            rebuild_cache(board_id)


def _is_cache_current(board: Board) -> bool:
    try:
        RedisBoard(board.id, board.version).check_version()
    except StaleCacheError:
        return False
    return True


@transaction.atomic
def _verify_cache_under_lock(board_id: int) -> bool:
    """Return whether the cache is current, and invalidate it if it is stale.

    The first check took no lock, so it may have run between a drain's Redis write and its commit.
    """
    board = lock_board(board_id)
    if board.in_redis and not _is_cache_current(board):
        invalidate_cache(board_id)
        return False
    return board.in_redis


@transaction.atomic
def _evict_cache(board_id: int) -> None:
    board = lock_board(board_id)
    RedisBoard(board.id, board.version).drop()
    Board.objects.filter(id=board_id).update(in_redis=False)


def clear_abandoned_rebuilds() -> None:
    redis_client = get_client()
    # List the keys before reading the builds: a build is always claimed before its staging key exists.
    abandoned_ids = redis_client.scan_ids(StagingBoard.PREFIX)
    building_boards = Board.objects.filter(build_id__isnull=False)
    building_boards.filter(BUILD_LEASE.match_free()).update(build_id=None)
    abandoned_ids -= set(building_boards.values_list("build_id", flat=True))
    for build_id in abandoned_ids:
        redis_client.call(redis_client.client.unlink, f"{StagingBoard.PREFIX}{build_id}")
    for board_id in Change.objects.filter(applied=True).values_list("board", flat=True).distinct():
        with transaction.atomic():
            if lock_board(board_id).build_id is None:
                Change.objects.filter(board=board_id, applied=True).delete()
