"""Split times: what a player sees of the opponent's game during a match."""

from collections import defaultdict
from collections.abc import Collection
from typing import TypedDict
from uuid import UUID

from django.db.models import Q

from multiplayer.models import Match
from multiplayer.outcomes import FirstGames, get_game, load_first_games
from tripeaks.moves import DRAW
from tripeaks.rules import replay_moves


class Progress(TypedDict):
    """The opponent's totals before their n-th draw, where n is my number of draws. After my game, their latest."""

    draws: int
    score: int
    cards_left: int


def compute_progress(match: Match, player_id: int, games: FirstGames) -> Progress | None:
    own_game = get_game(match, player_id, games)
    other_game = get_game(match, match.get_other_id(player_id), games)
    if own_game is None or other_game is None or other_game.voided:
        return None
    moves = bytes(other_game.moves)
    if own_game.status == "playing":
        draw_count = bytes(own_game.moves).count(DRAW)
        if not draw_count:
            return None
        moves = bytes([DRAW]).join(moves.split(bytes([DRAW]))[:draw_count])
    position = replay_moves(bytes(match.deal.deck), match.deal.wrap, moves)
    return {"draws": position.drawn, "score": position.points(ended=False).total, "cards_left": position.cards_left}


def load_progress(player_ids: Collection[int]) -> dict[int, dict[UUID, Progress]]:
    """Return the progress in the matches that are being played, by player id and match id."""
    playing = Match.objects.filter(Q(challenger__in=player_ids) | Q(opponent__in=player_ids), status="playing")
    matches = list(playing.select_related("deal"))
    games = load_first_games(matches)
    progress: dict[int, dict[UUID, Progress]] = defaultdict(dict)
    for match in matches:
        for player_id in match.player_ids:
            if player_id in player_ids and (split := compute_progress(match, player_id, games)):
                progress[player_id][match.id] = split
    return progress
