"""The authenticated sockets of one web process, and the background tasks that feed them."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from itertools import batched, islice
from typing import Any
from uuid import UUID

import orjson
from cachetools import TTLCache
from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis

from common.error_handlers import to_problem
from events.registrations import Registration, delete_registrations
from events.schemas import serialize_event
from events.wakeups import WakeupPoller, WakeupRows, get_channel_name
from multiplayer.progress import Progress
from server.thread_pool import PoolTimeoutError, ThreadPool
from server.websocket.connection import Connection
from server.websocket.updates import Updates, read_updates

POLL_INTERVAL_SECONDS = 0.5
HEARTBEAT_INTERVAL_SECONDS = 25
BATCH_INTERVAL_SECONDS = 0.01
"""The pause after each refresh. It lets wakeups accumulate, so that a busy process runs few, large queries."""
SOCKETS_PER_BATCH = 100
RETRY_SECONDS = 1

logger = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class Subscriber:
    connection: Connection
    registration: Registration
    cursor: int
    sent_progress: dict[UUID, Progress] = field(default_factory=dict)
    is_refreshing: bool = False
    """While true, nothing more is read for it. So a slow client holds at most one batch in memory."""
    is_stale: bool = False


class Hub:
    def __init__(self, pool: ThreadPool) -> None:
        self.pool = pool
        self.subscribers: defaultdict[int, set[Subscriber]] = defaultdict(set)
        self.refresh_queue: dict[Subscriber, None] = {}
        self.has_queued_work = asyncio.Event()
        self.closed_registration_ids: list[int] = []
        self.poller = WakeupPoller()
        # A wakeup arrives twice, from Redis and from the poll.
        self.handled_wakeups: TTLCache[tuple[int, int], None] = TTLCache(maxsize=100_000, ttl=5)
        self.tasks: set[asyncio.Task[None]] = set()

    def add_subscriber(self, subscriber: Subscriber) -> None:
        if not self.tasks:
            steps = [self._refresh_batch, self._poll_wakeups, self._send_heartbeats]
            for step in [*steps, self._listen_to_redis] if settings.REDIS_URL else steps:
                self._start_task(self._repeat_step(step))
        self.subscribers[subscriber.registration.player_id].add(subscriber)
        self._queue_refresh(subscriber)

    def remove_subscriber(self, subscriber: Subscriber) -> None:
        player_id = subscriber.registration.player_id
        self.subscribers[player_id].discard(subscriber)
        if not self.subscribers[player_id]:
            del self.subscribers[player_id]
        self.refresh_queue.pop(subscriber, None)
        self.closed_registration_ids.append(subscriber.registration.id)

    async def delete_closed_registrations(self) -> None:
        while registration_ids := self.closed_registration_ids[:500]:
            await self.pool.run(delete_registrations, registration_ids)
            del self.closed_registration_ids[: len(registration_ids)]

    def _list_subscribers(self) -> list[Subscriber]:
        return [subscriber for subscribers in self.subscribers.values() for subscriber in subscribers]

    def _start_task(self, coroutine: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(coroutine)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _repeat_step(self, step: Callable[[], Coroutine[Any, Any, None]]) -> None:
        while True:
            try:
                await step()
            except Exception as error:
                if isinstance(error, PoolTimeoutError | RedisError) or to_problem(error):
                    logger.warning("socket delivery delayed", extra={"cause": type(error).__name__})
                else:
                    logger.exception("socket delivery failed")
                await asyncio.sleep(RETRY_SECONDS)

    def _queue_refresh(self, subscriber: Subscriber) -> None:
        subscriber.is_stale = True
        if not subscriber.is_refreshing and not subscriber.connection.is_closed:
            self.refresh_queue[subscriber] = None
            self.has_queued_work.set()

    def _handle_wakeups(self, rows: WakeupRows) -> None:
        for wakeup_id, player_id in rows:
            if player_id in self.subscribers and (wakeup_id, player_id) not in self.handled_wakeups:
                self.handled_wakeups[wakeup_id, player_id] = None
                for subscriber in self.subscribers[player_id]:
                    self._queue_refresh(subscriber)

    async def _listen_to_redis(self) -> None:
        async with Redis.from_url(settings.REDIS_URL, health_check_interval=15) as client, client.pubsub() as pubsub:
            await pubsub.subscribe(get_channel_name())
            while True:
                if message := await pubsub.get_message(ignore_subscribe_messages=True, timeout=15):
                    self._handle_wakeups(orjson.loads(message["data"]))

    async def _poll_wakeups(self) -> None:
        await asyncio.sleep(POLL_INTERVAL_SECONDS)
        try:
            self._handle_wakeups(await self.pool.run(self.poller.poll_wakeups))
        except Exception:
            # The failed poll may have consumed wakeups, and a failover may assign their ids again.
            self.poller = WakeupPoller()
            for subscriber in self._list_subscribers():
                self._queue_refresh(subscriber)
            raise
        await self.delete_closed_registrations()

    async def _refresh_batch(self) -> None:
        while not self.refresh_queue:
            self.has_queued_work.clear()
            await self.has_queued_work.wait()
        batch = list(islice(self.refresh_queue, SOCKETS_PER_BATCH))
        for subscriber in batch:
            del self.refresh_queue[subscriber]
            subscriber.is_refreshing, subscriber.is_stale = True, False
        try:
            updates = await self.pool.run(read_updates, {one.registration: one.cursor for one in batch})
        except Exception:
            for subscriber in batch:
                subscriber.is_refreshing = False
                self._queue_refresh(subscriber)
            raise
        for subscriber in batch:
            self._start_task(self._deliver_updates(subscriber, updates))
        await asyncio.sleep(0 if len(batch) == SOCKETS_PER_BATCH else BATCH_INTERVAL_SECONDS)

    async def _deliver_updates(self, subscriber: Subscriber, updates: Updates) -> None:
        connection, player_id = subscriber.connection, subscriber.registration.player_id
        if problem := updates.problems.get(subscriber.registration):
            await connection.close_with_problem(problem)
            return
        progress_by_match = updates.progress.get(player_id, {})
        for match_id, progress in progress_by_match.items():
            if progress != subscriber.sent_progress.get(match_id):
                await connection.send_message({"type": "progress", "match_id": match_id, "progress": progress})
        subscriber.sent_progress = progress_by_match
        for event in updates.events.get(player_id, ()):
            if event.sequence > subscriber.cursor:
                subscriber.cursor = event.sequence
                message = {"type": "event", "event": serialize_event(event), "cursor": str(event.sequence)}
                await connection.send_message(message)
        subscriber.is_refreshing = False
        if subscriber.is_stale or updates.has_more_events:
            self._queue_refresh(subscriber)

    async def _send_heartbeats(self) -> None:
        """They keep proxies from closing an idle socket, and reveal a dead connection to both ends."""
        batches = list(batched(self._list_subscribers(), SOCKETS_PER_BATCH, strict=False)) or [()]
        for batch in batches:
            await asyncio.sleep(HEARTBEAT_INTERVAL_SECONDS / len(batches))
            for subscriber in batch:
                self._start_task(subscriber.connection.send_message({"type": "heartbeat"}))
