"""Board reads in SQL: the only backend in embedded mode, and the fallback when Redis is unavailable or stale.

One statement reads the rows and counts them, so rows and ranks come from the same snapshot.
"""

from leaderboard import queries
from leaderboard.models import Standing
from leaderboard.slices import BoardRow, BoardSlice, RankWindow, ScoreRank

_TOP_ANCHOR = BoardRow(score=2**31 - 1, player_id=0)


def read_page(board_id: int, after: BoardRow | None, size: int) -> BoardSlice:
    return _read_around(board_id, after or _TOP_ANCHOR, 0, size)[0]


def read_rank_window(board_id: int, player_id: int, radius: int) -> RankWindow:
    scores = Standing.objects.filter(board=board_id, player_id=player_id).values_list("score", flat=True)
    while (score := scores.first()) is not None:
        row = BoardRow(score, player_id)
        window, score_rank = _read_around(board_id, row, radius + 1, radius)
        # If the row is missing, the score changed between the two statements, so retry.
        if row in window.rows:
            return RankWindow(window, score_rank)
    return RankWindow(BoardSlice(read_score_rank(board_id, 0).total, 0, 0, []), None)


def read_score_rank(board_id: int, score: int) -> ScoreRank:
    counts = queries.count_around_score(board=board_id, score=score)
    return ScoreRank(sum(counts), counts[0], counts[-1])


def _read_around(board_id: int, anchor: BoardRow, before: int, after: int) -> tuple[BoardSlice, ScoreRank]:
    """Return up to `before` rows ending at `anchor` and up to `after` rows following it, and the rank of its score.

    `anchor` does not have to exist on the board.
    """
    result_rows = queries.fetch_rows_around(board_id, anchor, before=before, after=after)
    above, tied_up_to_anchor, tied_after_anchor, below, *_, above_up_to_first = result_rows[0]
    rows = [BoardRow(score, player_id) for *_, score, player_id, _ in result_rows if player_id is not None]
    rows_up_to_anchor = sum((-row.score, row.player_id) <= (-anchor.score, anchor.player_id) for row in rows)
    start = above + tied_up_to_anchor - rows_up_to_anchor
    above_first = start if rows and rows[0].score < anchor.score else above - above_up_to_first
    total = above + tied_up_to_anchor + tied_after_anchor + below
    return BoardSlice(total, start, above_first, rows), ScoreRank(total, above, below)
