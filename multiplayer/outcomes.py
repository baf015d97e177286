"""Sides, outcomes and head-to-head records, of duels and matches alike."""

import math
from collections import Counter
from collections.abc import Collection
from typing import Literal, NamedTuple, cast

from games.expiry import select_games
from games.models import Game, Status
from games.records import GameRecord
from games.results import get_counted_score
from multiplayer.models import Contest, Duel, Match

# A plain assignment, which the OpenAPI document inlines.
Outcome = Literal["won", "lost", "tied"]


class Side(NamedTuple):
    """The state of one player's first game on the deal."""

    status: Status | None = None
    """None until the game starts."""
    score: int | None = None
    """None until the game ends, and while it is voided."""

    @property
    def has_ended(self) -> bool:
        return self.status not in (None, "playing")


class Record(NamedTuple):
    wins: int
    losses: int
    ties: int


type FirstGames = dict[tuple[int, int | None], Game]
"""Keyed by deal id and player id. A deleted player's id is None, and has no entry."""


def load_first_games(contests: Collection[Duel | Match]) -> FirstGames:
    games = select_games(
        first=True,
        deal_id__in={contest.deal_id for contest in contests},
        player_id__in={player_id for contest in contests for player_id in contest.player_ids},
    )
    games = games.only("deal_id", "player_id", "mode", "status", "score", "voided", "moves", "expires_at")
    return {(game.deal_id, game.player_id): game for game in games}


def get_game(contest: Duel | Match, player_id: int | None, games: FirstGames) -> Game | None:
    game = games.get((contest.deal_id, player_id))
    # A player who forfeited a match may play its deal later, from a share.
    return game if game and (isinstance(contest, Duel) or game.mode == "match") else None


def get_side(contest: Duel | Match, player_id: int | None, games: FirstGames) -> Side:
    """Return the side of `player_id`, which is None for the deleted player."""
    if player_id is None:
        return Side(cast(Status | None, contest.deleted_player_status), contest.deleted_player_score)
    game = get_game(contest, player_id, games)
    return Side(cast(Status, game.status), get_counted_score(game)) if game else Side()


def is_finished(contest: Duel | Match, games: FirstGames) -> bool:
    return all(get_side(contest, player_id, games).has_ended for player_id in contest.player_ids)


def build_final_side(game: GameRecord) -> Side:
    """Return the side to store when the player of `game` is deleted. An unfinished game counts as resigned."""
    score = None if game.voided else game.replay().points(ended=True).total
    return Side("resigned" if game.status == "playing" else game.status, score)


def get_outcome(contest: Duel | Match, player_id: int | None, games: FirstGames) -> Outcome | None:
    """Return the outcome for `player_id`, or None while a game has no score. A player with no game forfeits."""
    if contest.status not in ("accepted", "finished"):
        return None
    sides = [get_side(contest, side_id, games) for side_id in (player_id, contest.get_other_id(player_id))]
    own_score, other_score = (side.score if side.status else -math.inf for side in sides)
    if own_score is None or other_score is None:
        return None
    return "won" if own_score > other_score else "lost" if own_score < other_score else "tied"


def count_record(*, player_id: int, other_id: int) -> Record:
    """Count the outcomes of `player_id` in duels and matches against `other_id`."""
    is_pair = Contest.match_pair(player_id, other_id)
    contests: list[Duel | Match] = [
        *Duel.objects.filter(is_pair, status="accepted"),
        *Match.objects.filter(is_pair, status="finished"),
    ]
    games = load_first_games(contests)
    counts = Counter(get_outcome(contest, player_id, games) for contest in contests)
    return Record(wins=counts["won"], losses=counts["lost"], ties=counts["tied"])
