"""Duels: a player sends a deal to a friend, and their first games on it are compared.

Every write locks both players in id order, then reads the duel again, and only then changes duel or deal rows. Rate
limits are consumed before the transaction, so that it holds no lock on a counter.
"""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import friends, rate_limits
from accounts.models import Relation
from accounts.players import lock_players
from challenges.models import Deal
from challenges.practice import create_practice_deal
from challenges.reveals import reveal_if_due
from common.problems import Problem, build_not_found_problem
from events.feed import emit_event
from games.factory import GameFactory
from games.models import Game
from games.records import GameRecord
from games.visibility import require_ended, require_shareable
from multiplayer.models import INVITATION_LIFETIME, Duel
from multiplayer.outcomes import is_finished, load_first_games
from multiplayer.settlement import announce_finished_duels

ROLES = ("challenger", "opponent")


class _RematchExistsError(Exception):
    """Rolls back a new deal when a concurrent request has created `rematch`."""

    def __init__(self, rematch: Duel) -> None:
        self.rematch = rematch


def match_active() -> Q:
    """Match the duels that are accepted or can be accepted.

    A pending duel is active until `expires_at`, and only during the friendship in which it was sent. An inactive row
    is kept, so that a delayed retry with its idempotency key finds it and does not send it again.
    """
    friendship = Relation.objects.filter(
        player=OuterRef("challenger"),
        other=OuterRef("opponent"),
        state=Relation.State.FRIEND,
        since__lte=OuterRef("created_at"),
    )
    return Q(status="accepted") | Q(Exists(friendship), status="pending", expires_at__gt=timezone.now())


def get_duels(player_id: int) -> QuerySet[Duel]:
    """Return the duels that the player can see: the active and declined ones, unless the other player is banned."""
    return Duel.objects.filter(
        Q(Q(opponent=None) | Q(opponent__is_banned=False), challenger_id=player_id)
        | Q(Q(challenger=None) | Q(challenger__is_banned=False), opponent_id=player_id),
        Q(status="declined") | match_active(),
    )


def select_related_rows(duels: QuerySet[Duel]) -> QuerySet[Duel]:
    return duels.select_related("deal", *ROLES)


def get_duel(player_id: int, duel_id: UUID) -> Duel:
    if duel := select_related_rows(get_duels(player_id)).filter(id=duel_id).first():
        return duel
    raise build_not_found_problem("duel")


def create_duel(game: GameRecord, friend_id: int) -> tuple[Duel, bool]:
    """Return the duel between the player of `game` and `friend_id` on that deal, and whether it is new."""
    require_ended(game)
    require_shareable(game)
    if not game.first or game.commitment is None:
        raise Problem("unfair_duel")
    duels_on_deal = Duel.objects.filter(Duel.match_pair(game.player_id, friend_id), deal_id=game.deal_id)
    visible_duels = duels_on_deal.filter(Q(status="declined") | match_active())
    if not visible_duels.exists():
        rate_limits.INVITATIONS.consume(game.player_id)
    with transaction.atomic():
        friends.lock_friends(game.player_id, friend_id)
        if duel := visible_duels.first():
            return duel, False
        # A withdrawn rematch becomes an ordinary duel, because its deal may have been shared since.
        duel = _save_invitation(
            duels_on_deal, deal_id=game.deal_id, challenger_id=game.player_id, opponent_id=friend_id, rematch_of=None
        )
        return duel, True


def accept_duel(duel: Duel, factory: GameFactory) -> None:
    """Accept `duel` and start the opponent's game, unless they already have one on this deal."""
    _require_answerable(duel, factory.player_id, "accepted")
    is_ranked = duel.deal.date is not None and not reveal_if_due(duel.deal.date)
    if not is_ranked and not Game.objects.filter(player_id=factory.player_id, deal=duel.deal, first=True).exists():
        factory.consume_rate_limits()
    with transaction.atomic():
        factory.start_shared(_answer_duel(duel, factory.player_id, "accepted").deal)
        # Both games may have ended before the duel began.
        announce_finished_duels(Duel.objects.filter(id=duel.id))


@transaction.atomic
def decline_duel(duel: Duel, player_id: int) -> None:
    _answer_duel(duel, player_id, "declined")


@transaction.atomic
def withdraw_duel(player_id: int, duel_id: UUID) -> None:
    """Expire a pending duel that `player_id` sent. One that is already inactive is not an error."""
    sent_duels = Duel.objects.filter(id=duel_id, challenger_id=player_id)
    if duel := sent_duels.first():
        lock_players(duel.player_ids)
    for opponent_id in sent_duels.filter(match_active(), status="pending").values_list("opponent_id", flat=True):
        emit_event(opponent_id, "duel.withdrawn", duel_id=duel_id)
    # `created_at`, not the current time, so that a process with a slower clock also reads it as expired.
    if sent_duels.filter(status="pending").update(expires_at=F("created_at")):
        return
    if duel := sent_duels.first():
        raise Problem("duel_answered", f"The duel was already {duel.status}.")
    raise Problem("not_found", "No such duel was sent by you.")


def request_rematch(duel: Duel, factory: GameFactory) -> tuple[Duel, bool]:
    """Return the active rematch of `duel` and whether it is new.

    If there is none, create one and start the requester's game. Its deal is always new, because the deal of an earlier
    request may have been shared since.
    """
    player_id = factory.player_id
    other_id = duel.get_other_id(player_id)
    if other_id is None:
        raise Problem("not_friends", "The other player has deleted their account.")
    friends.require_friends(player_id, other_id)
    rematches = Duel.objects.filter(rematch_of=duel)
    if rematch := rematches.filter(match_active()).first():
        return rematch, False
    if duel.status != "accepted" or not is_finished(duel, load_first_games([duel])):
        raise Problem("duel_not_over")
    rate_limits.INVITATIONS.consume(player_id)
    factory.consume_rate_limits()

    def create_rematch(deal: Deal) -> Duel:
        friends.require_friends(player_id, other_id)
        if rematch := rematches.filter(match_active()).first():
            raise _RematchExistsError(rematch)
        factory.insert_game(deal, "shared", first=True)
        return _save_invitation(rematches, deal=deal, challenger_id=player_id, opponent_id=other_id, rematch_of=duel)

    try:
        rematch = create_practice_deal(
            player_id, create_rematch, wrap=duel.deal.wrap, winnable=True, other_player_ids=[other_id]
        )
    except _RematchExistsError as error:
        return error.rematch, False
    return rematch, True


def _save_invitation(inactive_duels: QuerySet[Duel], **fields: Any) -> Duel:
    """Save a pending duel with `fields`, reusing the row of a withdrawn or expired one in `inactive_duels`."""
    now = timezone.now()
    fields |= {"created_at": now, "expires_at": now + INVITATION_LIFETIME}
    duel, _ = inactive_duels.update_or_create(status="pending", defaults=fields)
    emit_event(fields["opponent_id"], "duel.invited", duel_id=duel.id)
    return duel


def _answer_duel(duel: Duel, player_id: int, new_status: str) -> Duel:
    """Lock both players, set `new_status`, and return the reloaded duel. Call this in a transaction."""
    lock_players(duel.player_ids)
    duel = get_duel(player_id, duel.id)
    _require_answerable(duel, player_id, new_status)
    if Duel.objects.filter(id=duel.id, status="pending").update(status=new_status) and duel.challenger_id:
        emit_event(
            duel.challenger_id, "duel.accepted" if new_status == "accepted" else "duel.declined", duel_id=duel.id
        )
    return duel


def _require_answerable(duel: Duel, player_id: int, new_status: str) -> None:
    if duel.opponent_id != player_id:
        raise Problem("not_found", "No such duel was sent to you.")
    if duel.status not in ("pending", new_status):
        raise Problem("duel_answered", f"The duel was already {duel.status}.")
