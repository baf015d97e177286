"""Detection of drift that versions do not reveal: a manual edit of a Redis cache or of a standing."""

import logging
from contextlib import suppress

from django.db import transaction

from leaderboard.backends.redis_board import RedisBoard, StaleCacheError
from leaderboard.boards import get_board
from leaderboard.models import Board, Change, Standing
from leaderboard.outbox import BATCH_SIZE, drain_outbox, get_current_scores, invalidate_cache, lock_board
from leaderboard.rebuilds import rebuild_cache
from leaderboard.recounts import recount_board

BATCHES_PER_CHECK = 20


logger = logging.getLogger(__name__)


def repair_drift() -> None:
    """Check the size and the next range of rows of each cached board, and repair it on a mismatch.

    Boards that are not in Redis are skipped.
    """
    for board_id in Board.objects.filter(in_redis=True).values_list("id", flat=True):
        drain_outbox(board_id)
        with suppress(StaleCacheError):
            if _check_next_rows(board_id) and _check_sizes(board_id):
                continue
            # Either the cache or the standings may be wrong, so recount from the games.
            recount_board(get_board(board_id))
        logger.warning("board drifted", extra={"board": str(get_board(board_id))})
        invalidate_cache(board_id)
        rebuild_cache(board_id)


def _check_next_rows(board_id: int) -> bool:
    for _ in range(BATCHES_PER_CHECK):
        is_consistent, at_end = _compare_next_batch(board_id)
        if not is_consistent or at_end:
            break
    return is_consistent


@transaction.atomic
def _compare_next_batch(board_id: int) -> tuple[bool, bool]:
    """Return `(is_consistent, at_end)` for the next batch of cached rows.

    The board lock blocks draining, so every legitimate difference has a pending change in the outbox.
    """
    board = lock_board(board_id)
    cached = RedisBoard(board_id, board.version).read_range(board.checked_up_to, BATCH_SIZE)
    scores = get_current_scores(board_id, [row.player_id for row in cached.rows]) if cached.rows else {}
    mismatched_ids = {row.player_id for row in cached.rows if scores[row.player_id] != row.score}
    pending = Change.objects.filter(board=board_id, applied=False, player_id__in=mismatched_ids)
    end = cached.start + len(cached.rows)
    at_end = end >= cached.total
    Board.objects.filter(id=board_id).update(checked_up_to=0 if at_end else end)
    return mismatched_ids <= set(pending.values_list("player_id", flat=True)), at_end


@transaction.atomic
def _check_sizes(board_id: int) -> bool:
    board = lock_board(board_id)
    standing_count = Standing.objects.filter(board=board_id).count()
    # Count the changes last: the lock blocks draining, so each counted standing that Redis lacks has one.
    pending_count = Change.objects.filter(board=board_id, applied=False).count()
    # Each pending change accounts for a size difference of at most one.
    return bool(abs(RedisBoard(board_id, board.version).read_score_rank(0).total - standing_count) <= pending_count)
