"""Reading what a batch of sockets should be sent. It runs in a thread pool."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID

from common.availability import require_accurate_clock
from common.problems import Problem
from events.feed import read_events
from events.models import Event
from events.registrations import Registration, find_revoked
from multiplayer.progress import Progress, load_progress

MAX_EVENTS_PER_BATCH = 500


class Updates(NamedTuple):
    problems: dict[Registration, Problem]
    events: dict[int, list[Event]]
    """By player id, like `progress`."""
    progress: dict[int, dict[UUID, Progress]]
    has_more_events: bool


def read_updates(cursors: Mapping[Registration, int]) -> Updates:
    require_accurate_clock()
    player_cursors: dict[int, int] = {}
    for registration, cursor in cursors.items():
        player_cursors[registration.player_id] = min(cursor, player_cursors.get(registration.player_id, cursor))
    events = read_events(player_cursors, MAX_EVENTS_PER_BATCH)
    events_by_player = defaultdict(list)
    for event in events:
        events_by_player[event.player_id].append(event)
    progress = load_progress(player_cursors)
    # Last, so that a socket gets nothing that was committed after its token was revoked.
    return Updates(find_revoked(cursors), events_by_player, progress, len(events) == MAX_EVENTS_PER_BATCH)
