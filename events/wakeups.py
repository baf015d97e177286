"""Telling web processes that a player's sockets have something to read.

A wakeup carries no data: the process reads the database. It is a row, written in the transaction of its cause, which
every process with sockets polls for. Redis pub/sub only delivers it sooner.
"""

import datetime as dt
import time
from collections.abc import Collection
from contextlib import suppress
from functools import partial

import orjson
from django.conf import settings
from django.db import transaction
from django.db.models import Max, Q

from common.redis_client import RedisUnavailableError, get_client
from events.models import Wakeup

WAKEUP_LIFETIME = dt.timedelta(minutes=5)
MAX_GAP_COUNT = 1000
GAP_LIFETIME_SECONDS = 60
"""Longer than any transaction that wakes a socket. An id that is still missing then was rolled back."""

type WakeupRows = list[tuple[int, int]]
"""Pairs of a wakeup's id and its player's id."""


def wake_sockets(player_ids: Collection[int]) -> None:
    wakeups = Wakeup.objects.bulk_create(Wakeup(player_id=player_id) for player_id in player_ids)
    if settings.REDIS_URL:
        transaction.on_commit(partial(_publish_wakeups, [(wakeup.id, wakeup.player_id) for wakeup in wakeups]))


def get_channel_name() -> str:
    # Channels are common to all of a Redis server's databases.
    return f"tripeaks:wakeups:{get_client().client.get_connection_kwargs().get('db', 0)}"


def _publish_wakeups(rows: WakeupRows) -> None:
    client = get_client()
    with suppress(RedisUnavailableError):
        client.call(client.client.publish, get_channel_name(), orjson.dumps(rows))


class WakeupPoller:
    """Returns each wakeup once. Ids commit out of order, so it asks again for those that it has skipped."""

    def __init__(self) -> None:
        self.last_id: int | None = None
        self.gap_deadlines: dict[int, float] = {}

    def poll_wakeups(self) -> WakeupRows:
        if self.last_id is None:
            self.last_id = max(Wakeup.objects.aggregate(last=Max("id", default=0))["last"] - MAX_GAP_COUNT, 0)
        now = time.monotonic()
        wakeups = Wakeup.objects.filter(Q(id__gt=self.last_id) | Q(id__in=list(self.gap_deadlines)))
        rows = dict(wakeups.values_list("id", "player_id"))
        last_id = max([self.last_id, *rows])
        new_gaps = range(max(self.last_id, last_id - MAX_GAP_COUNT) + 1, last_id)
        gaps = self.gap_deadlines | dict.fromkeys(new_gaps, now + GAP_LIFETIME_SECONDS)
        self.gap_deadlines = {gap: deadline for gap, deadline in gaps.items() if gap not in rows and deadline > now}
        self.last_id = last_id
        return list(rows.items())
