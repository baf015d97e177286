"""Names and usernames share one namespace: each excludes its spellings and look-alikes for every other account."""

from django.db.models import Q

from accounts import names, queries
from accounts.models import Player
from common.problems import Problem


def require_available_name(name: str, *, owner_id: int | None = None) -> None:
    """Raise `name_taken` if an account other than `owner_id` has `name` as its name or username. Takes no lock."""
    case_key, look_key = names.get_case_key(name), names.get_confusable_key(name)
    candidates = Player.objects.filter(
        Q(name_case_key=case_key) | Q(name_look_key=look_key) | Q(username_key=case_key) | Q(username_look_key=look_key)
    )
    for player_id, *taken_names in candidates.values_list("id", "name", "username"):
        if player_id != owner_id and any(taken and names.is_same_name(name, taken) for taken in taken_names):
            raise Problem("name_taken")


def claim_name(name: str, *, owner_id: int | None = None) -> None:
    """Raise `name_taken`, or keep `name` available until the transaction ends. Save the player in that transaction.

    Any two conflicting names share one of the two keys, so their claims are serialized.
    """
    queries.lock_name_keys(case_key=names.get_case_key(name), look_key=names.get_confusable_key(name))
    require_available_name(name, owner_id=owner_id)
