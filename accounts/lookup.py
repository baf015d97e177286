"""Finding accounts by a typed name, username or email address."""

from typing import Literal

from django.db.models import QuerySet

from accounts import names
from accounts.models import Player

MAX_LOGIN_CANDIDATES = 5
"""Each candidate costs one password hash."""


def find_login_candidates(identifier: str, *, is_staff: bool) -> list[Player]:
    """Return the accounts that `identifier` may mean, banned ones included.

    Matches by username come first, closest spelling first. Then, for players only, come matches by confirmed email
    address, oldest account first.
    """
    candidates = _find_matches(Player.objects.filter(is_staff=is_staff), "username", identifier)
    if not is_staff and "@" in names.normalize_text(identifier):
        owners = Player.objects.filter_by_confirmed_email(identifier).order_by("id")[:MAX_LOGIN_CANDIDATES]
        candidates += [owner for owner in owners if owner not in candidates]
    return candidates[:MAX_LOGIN_CANDIDATES]


def find_active_player(name: str) -> Player | None:
    """Return the player with this username, or else this name. In data from 0.1.0, those can be two players."""
    players = Player.objects.filter(is_banned=False, is_staff=False)
    return next(iter(_find_matches(players, "username", name) or _find_matches(players, "name", name)), None)


def find_audited_account(name: str) -> Player | None:
    """Return the account with this name, or else this username. The name comes first, because boards show it."""
    accounts = Player.objects.all()
    return next(iter(_find_matches(accounts, "name", name) or _find_matches(accounts, "username", name)), None)


def _find_matches(players: QuerySet[Player], field: Literal["name", "username"], text: str) -> list[Player]:
    """Return the players whose `field` is a spelling of `text`, closest first. Only accounts from 0.1.0 share a key."""

    def get_sort_key(player: Player) -> tuple[bool, int]:
        # `fold_case` was the unique key in 0.1.0, so at most one stored account matches by it.
        return names.fold_case(getattr(player, field)) != names.fold_case(text), player.id

    key_field = "name_case_key" if field == "name" else "username_key"
    return sorted(players.filter(**{key_field: names.get_case_key(text)}), key=get_sort_key)
