"""Ending matches, and announcing finished duels.

A match is written only under the row locks of its players, taken in id order. Every read settles the matches whose
deadline has passed, so none waits for the task.
"""

import datetime as dt
from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.players import lock_players
from challenges.models import Deal
from events.feed import emit_event
from events.schemas import EventType
from games.models import Game
from multiplayer.models import ACTIVE_STATUSES, Duel, Match, MatchStatus
from multiplayer.outcomes import FirstGames, get_outcome, is_finished, load_first_games
from multiplayer.ratings import sync_ratings

START_TIMEOUT = dt.timedelta(days=1)
"""How long a player has to start their game once both seats are taken."""

_END_EVENTS: dict[MatchStatus, EventType] = {
    "finished": "match.finished",
    "expired": "match.expired",
    "cancelled": "match.cancelled",
}


def lock_matches(matches: QuerySet[Match], other_player_ids: Collection[int]) -> list[Match]:
    """Lock the players and invitees of `matches`, and `other_player_ids`. Return the matches as they then stand."""

    def collect_player_ids(rows: list[Match]) -> set[int]:
        return set(other_player_ids).union(*(match.recipient_ids for match in rows))

    current = list(matches.all())
    while True:
        player_ids, savepoint = collect_player_ids(current), transaction.savepoint_create()
        lock_players(player_ids)
        current = list(matches.all())
        if collect_player_ids(current) <= player_ids:
            return current
        # An open seat was taken meanwhile. Release the locks, so that all are taken in id order.
        transaction.savepoint_rollback(savepoint)


def lock_match(match_id: UUID, *other_player_ids: int) -> Match | None:
    matches = Match.objects.filter(id=match_id).select_related("deal", "challenger", "opponent")
    return next(iter(lock_matches(matches, other_player_ids)), None)


@transaction.atomic
def settle_match(match_id: UUID) -> None:
    if match := lock_match(match_id):
        settle_locked_match(match)


def settle_locked_match(match: Match) -> None:
    """End the match if it is over, or else store its next deadline."""
    if match.status not in ACTIVE_STATUSES:
        return
    now = timezone.now()
    if match.paired_at is None:
        if now >= match.expires_at:
            end_match(match, "expired")
        return
    games = load_first_games([match])
    deadlines = []
    for player_id in match.player_ids:
        game = games.get((match.deal_id, player_id))
        if game is None and now < match.paired_at + START_TIMEOUT:
            deadlines.append(match.paired_at + START_TIMEOUT)
        elif game and game.status == "playing":
            deadlines.append(game.expires_at)
    if deadlines:
        match.expires_at = max(deadlines)
        match.save(update_fields=["expires_at"])
    else:
        end_match(match, "finished" if games or match.deleted_player_status else "expired", games)


def end_match(match: Match, status: MatchStatus, games: FirstGames | None = None) -> None:
    """The caller holds the locks of `lock_match`."""
    match.status, match.expires_at, match.origin_digest = status, min(match.expires_at, timezone.now()), None
    if any(player.is_banned for player in (match.challenger, match.opponent) if player):
        match.rated = False
    sync_ratings(match, get_outcome(match, match.challenger_id, games or {}))
    match.save()
    Deal.objects.filter(id=match.deal_id).update(is_revealed=True)
    for player_id in filter(match.is_visible_to, match.recipient_ids):
        outcome = {"outcome": get_outcome(match, player_id, games or {})} if status == "finished" else {}
        emit_event(player_id, _END_EVENTS[status], match_id=match.id, **outcome)


@transaction.atomic
def recheck_ratings(match_id: UUID, *, is_reversed: bool | None = None) -> bool:
    """Follow a void or its undoing, or reverse a match's rating changes or undo that. Return whether they changed."""
    match = lock_match(match_id)
    if match is None or match.status != "finished":
        return False
    was_reversed = match.is_rating_reversed
    match.is_rating_reversed = was_reversed if is_reversed is None else is_reversed
    has_changed = sync_ratings(match, get_outcome(match, match.challenger_id, load_first_games([match])))
    match.save(update_fields=["is_rating_reversed", "is_rating_applied", "rating_changes"])
    if has_changed:
        for player_id in match.player_ids:
            emit_event(player_id, "rating.changed", match_id=match.id)
    return has_changed or match.is_rating_reversed != was_reversed


def settle_overdue_matches(matches: QuerySet[Match]) -> None:
    overdue = matches.filter(status__in=ACTIVE_STATUSES, expires_at__lte=timezone.now())
    for match_id in list(overdue.values_list("id", flat=True)):
        settle_match(match_id)


def announce_finished_duels(duels: QuerySet[Duel]) -> None:
    """Emit `duel.finished` once for each of `duels` in which both games have ended."""
    unannounced = duels.filter(status="accepted", is_finish_announced=False)
    games_in_play = Game.objects.filter(
        Q(player=OuterRef("challenger")) | Q(player=OuterRef("opponent")),
        deal=OuterRef("deal"),
        first=True,
        ended_at__isnull=True,
        expires_at__gt=timezone.now(),
    )
    for duel in list(unannounced.filter(~Exists(games_in_play))):
        with transaction.atomic():
            lock_players(duel.player_ids)
            # Read again, because a player may have been deleted meanwhile.
            if current := unannounced.filter(id=duel.id).first():
                _announce_duel(current)


def _announce_duel(duel: Duel) -> None:
    games = load_first_games([duel])
    if is_finished(duel, games):
        Duel.objects.filter(id=duel.id).update(is_finish_announced=True)
        for player_id in duel.player_ids:
            emit_event(player_id, "duel.finished", duel_id=duel.id, outcome=get_outcome(duel, player_id, games))
