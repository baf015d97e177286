"""kombu's Redis transport, which here refuses to connect to a replica."""

from typing import Any

from kombu.transport import redis
from redis import ConnectionError, ReadOnlyError


class Channel(redis.Channel):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """A failed connection is retried with backoff. A later error restarts the consumer, which leaks sockets."""
        super().__init__(*args, **kwargs)
        try:
            self.client.delete("write-check")
        except ReadOnlyError:
            self._disconnect_pools()  # type: ignore[attr-defined]
            raise ConnectionError("Redis is a read-only replica") from None


class Transport(redis.Transport):
    Channel = Channel
