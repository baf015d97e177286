"""Invariants of matches, events and ratings. Each simulated player has played exactly one match."""

from collections import defaultdict

from benchmarks.chaos.invariants import read_board
from multiplayer.models import Rating
from multiplayer.ratings import compute_changes


def check_matches(records, client):
    seats_by_match = defaultdict(list)
    for record in records:
        seats_by_match[record.match_id].append(record)
    expected_ratings = {}
    for match_id, seats in seats_by_match.items():
        seats.sort(key=lambda record: record.role)
        if [record.role for record in seats] not in (["challenger"], ["challenger", "opponent"]):
            yield f"match {match_id} has a seat that was given twice or lost"
        elif len(seats) == 1:
            yield from _check_events(seats[0], [], client)
        else:
            yield from _check_events(seats[0], ["match.joined", "match.finished"], client)
            yield from _check_events(seats[1], ["match.finished"], client)
            expected_ratings |= _compute_ratings(*(record.game for record in seats))
    if not expected_ratings:
        yield "no match was finished, so the ratings were not tested"
    stored = Rating.objects.filter(match_count=1).values_list("player__public_id", "rating")
    if {str(player_id): rating for player_id, rating in stored} != expected_ratings:
        yield "the stored ratings differ from the acknowledged results"
    if {row["player"]["id"]: row["score"] for row in read_board(client, "/ratings")} != expected_ratings:
        yield "the rating board differs from the acknowledged results"


def _check_events(record, expected_types, client):
    """The events from the player's sockets, and then those after its last cursor, must be the expected ones."""
    remaining = client.call("GET", f"/me/events?after={record.cursor or ''}", token=record.token)["results"]
    if (types := [event["type"] for event in record.events + remaining]) != expected_types:
        yield f"the {record.role} of match {record.match_id} got the events {types}, not {expected_types}"


def _compute_ratings(first, second):
    outcome = "won" if first.score > second.score else "lost" if first.score < second.score else "tied"
    changes = compute_changes([Rating(), Rating()], outcome)
    return {
        game.player_id: Rating().rating + change.points for game, change in zip((first, second), changes, strict=True)
    }
