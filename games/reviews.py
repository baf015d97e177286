"""The review of a game, computed on the first request and then stored."""

from django.db import transaction

from accounts import rate_limits
from accounts.players import lock_player
from common.responses import to_json
from games.models import StoredReview
from games.records import GameRecord
from games.visibility import require_ended, require_visible_deal


def get_review(game: GameRecord) -> bytes:
    """Return the `Review` of `game` as JSON."""
    require_visible_deal(game)
    require_ended(game)
    if stored := StoredReview.objects.filter(game_id=game.id).first():
        return bytes(stored.content)
    rate_limits.REVIEWS.consume(game.player_id)
    # Imported here: Numba is slow to load, and the move path never needs it.
    from tripeaks.review import review

    content = to_json(review(game.deck, game.wrap, game.moves))
    with transaction.atomic():
        # Without the lock, the row could be inserted during the account's deletion and make it roll back.
        lock_player(game.player_id)
        StoredReview.objects.bulk_create([StoredReview(game_id=game.id, content=content)], ignore_conflicts=True)
    return content
