"""How well ratings order simulated players of known skill. It uses the rating and dealing code, without the API."""

import random
from itertools import batched, combinations
from statistics import correlation, mean

from multiplayer.models import Rating
from multiplayer.ratings import compute_changes
from tripeaks.bots import honest_games
from tripeaks.bots.honest import HONEST_PLAYERS
from tripeaks.fairness.dealing import generate_match_deal
from tripeaks.rules import replay_moves

PLAYERS_PER_POLICY, DEAL_COUNT = 50, 500
REPORTED_MATCH_COUNTS = (10, 30, 100)


def play_deal(rng):
    """Return each policy's scores in two games on a new match deal."""
    deck, _ = generate_match_deal(rng.randbytes(32))
    scores = {policy: [] for policy in HONEST_PLAYERS}
    for game in honest_games(deck, 2 * len(scores), rng.getrandbits(32)):
        scores[game.player].append(replay_moves(deck, True, game.moves).points(ended=True).total)
    return scores


def play_match(deal, players):
    first_score, second_score = (deal[policy][seat] for seat, (policy, _) in enumerate(players))
    outcome = "won" if first_score > second_score else "lost" if first_score < second_score else "tied"
    ratings = [rating for _, rating in players]
    for rating, change in zip(ratings, compute_changes(ratings, outcome), strict=True):
        rating.rating += change.points
        rating.deviation *= change.deviation_factor


def measure_rating_order():
    rng = random.Random(0)
    deals = [play_deal(rng) for _ in range(DEAL_COUNT)]
    skills = {policy: mean(score for deal in deals for score in deal[policy]) for policy in HONEST_PLAYERS}
    print("Mean score of each policy:", ", ".join(f"{policy} {skill:.0f}" for policy, skill in skills.items()))
    players = [(policy, Rating()) for policy in skills for _ in range(PLAYERS_PER_POLICY)]
    for match_count in range(1, max(REPORTED_MATCH_COUNTS) + 1):
        # Neighbours within the narrowest rating window meet.
        players.sort(key=lambda player: player[1].rating + rng.uniform(-100, 100))
        for pair in batched(players, 2, strict=True):
            play_match(rng.choice(deals), pair)
        if match_count in REPORTED_MATCH_COUNTS:
            points = [(skills[policy], rating.rating) for policy, rating in players]
            is_ordered = [(a[0] - b[0]) * (a[1] - b[1]) > 0 for a, b in combinations(points, 2) if a[0] != b[0]]
            spearman = correlation(*zip(*points, strict=True), method="ranked")
            print(
                f"{len(players)} simulated players after {match_count} matches: rank correlation {spearman:.2f}, "
                f"{mean(is_ordered):.0%} of pairs with different policies in the right order"
            )
