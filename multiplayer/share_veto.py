"""The veto on sharing the deal of an undecided duel: a second account could resign the deal and read its deck."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from common.problems import Problem
from games.signals import deal_sharing
from multiplayer import duels
from multiplayer.models import Duel
from multiplayer.outcomes import is_finished, load_first_games


@receiver(deal_sharing)
def reject_undecided_deal(deal_id: int, sharer_id: int | None, recipient_id: int | None, **_: Any) -> None:
    """Raise `duel_undecided` if `sharer_id` has an unfinished duel on the deal, unless `recipient_id` plays in one.

    Duels between other players do not count, or any player of a deal could disable every code for it. A `sharer_id`
    of None matches the duels of deleted players.
    """
    sharer_duels = Duel.objects.filter(Q(challenger_id=sharer_id) | Q(opponent_id=sharer_id), deal_id=deal_id)
    active_duels = list(sharer_duels.filter(duels.match_active()))
    games = load_first_games(active_duels)
    undecided_duels = [duel for duel in active_duels if not is_finished(duel, games)]
    if undecided_duels and not any(recipient_id in duel.player_ids for duel in undecided_duels):
        raise Problem("duel_undecided")
