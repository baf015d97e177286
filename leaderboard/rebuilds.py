"""Rebuilding a board's Redis cache without blocking new wins.

A rebuild claims the board, which makes the outbox retain applied changes, and streams the standings into a staging
key. It then locks the board, applies the retained changes to the staging key and swaps the key in.
"""

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress
from itertools import batched

from django.db import transaction

from common.leases import Lease
from common.redis_client import RedisUnavailableError
from leaderboard.backends.redis_board import StagingBoard, StaleCacheError
from leaderboard.models import Board, Change, Standing, new_stamp
from leaderboard.outbox import BATCH_SIZE, get_current_scores, lock_board

ROWS_PER_WRITE = 5000
WRITES_PER_HEARTBEAT = 20
BUILD_LEASE = Lease("build_expires_at", dt.timedelta(seconds=30))
"""A rebuild that does not renew the lease within this time is presumed dead."""


def rebuild_cache(board_id: int, *, take_over: bool = False) -> bool:
    """Rebuild the cache and return whether it was replaced. `take_over` preempts a running rebuild.

    Return False, with the old cache unchanged, if another rebuild holds the board or Redis lost staged rows.
    """
    build_id = _claim_board(board_id, take_over)
    if build_id is None:
        return False
    staging = StagingBoard(board_id, build_id)
    claimed_board = Board.objects.filter(id=board_id, build_id=build_id)
    try:
        for write_count, rows in enumerate(stream_standings(board_id), 1):
            staging.add_rows(rows)
            if write_count % WRITES_PER_HEARTBEAT == 0 and not BUILD_LEASE.renew(claimed_board):
                return False
        return _finish_rebuild(board_id, build_id, staging)
    except StaleCacheError:
        return False
    finally:
        claimed_board.update(build_id=None, build_expires_at=None)
        with suppress(RedisUnavailableError):
            staging.drop()


def stream_standings(board_id: int) -> Iterator[tuple[tuple[int, int], ...]]:
    """Return batches of `(player_id, score)` from one snapshot, in sorted-set order, which Redis inserts fastest."""
    standings = Standing.objects.filter(board=board_id).order_by("-score", "player_id")
    rows = standings.values_list("player_id", "score").iterator(ROWS_PER_WRITE)
    return batched(rows, ROWS_PER_WRITE, strict=False)


@transaction.atomic
def _claim_board(board_id: int, take_over: bool) -> int | None:
    lock_board(board_id)
    board = Board.objects.filter(id=board_id)
    if not (BUILD_LEASE.renew(board) if take_over else BUILD_LEASE.acquire(board)):
        return None
    build_id = new_stamp()
    board.update(build_id=build_id)
    return build_id


@transaction.atomic
def _finish_rebuild(board_id: int, build_id: int, staging: StagingBoard) -> bool:
    board = lock_board(board_id)
    if board.build_id != build_id:
        return False
    while True:
        changes = dict(Change.objects.filter(board=board_id).values_list("id", "player_id")[:BATCH_SIZE])
        if changes:
            staging.update_scores(get_current_scores(board_id, set(changes.values())))
            Change.objects.filter(id__in=changes).delete()
        if len(changes) < BATCH_SIZE:
            break
    board.version, board.in_redis, board.build_id, board.build_expires_at = new_stamp(), True, None, None
    staging.swap_in(board.version)
    board.save()
    return True
