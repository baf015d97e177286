"""One WebSocket connection, with its limits."""

import asyncio
import math
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from granian.rsgi.types import RSGIProtocolClosed, RSGIProtocolError, WebsocketMessageType

from common.error_handlers import build_too_large_problem, serialize_problem
from common.problems import Problem
from common.responses import to_json

MAX_MESSAGES, MESSAGE_WINDOW_SECONDS = 600, 10
WRITE_TIMEOUT_SECONDS = 10
"""A write blocks once the kernel's send buffer is full, so this is how long a client may leave it unread."""
GOING_AWAY = 1001
PROBLEM_CLOSE_CODE_BASE = 4000
"""A socket that is closed for a problem gets this plus the problem's HTTP status as its close code."""


class ConnectionClosedError(Exception):
    pass


class Connection:
    def __init__(self, reader: Any, writer: Any) -> None:
        self.reader, self.writer = reader, writer
        self.task = asyncio.current_task()
        self.is_closed = False
        self.window_ends_at, self.message_count = 0.0, 0

    async def receive_message(self) -> str | bytes:
        try:
            message = await self.reader.read()
        except RSGIProtocolClosed, RSGIProtocolError:
            raise ConnectionClosedError from None
        if message.kind == WebsocketMessageType.close:
            raise ConnectionClosedError
        content: str | bytes = message.data
        if len(content.encode() if isinstance(content, str) else content) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise build_too_large_problem()
        self._count_message()
        return content

    async def send_message(self, message: dict[str, Any]) -> None:
        """A client that has gone, or does not read, is disconnected."""
        if self.is_closed:
            return
        try:
            async with asyncio.timeout(WRITE_TIMEOUT_SECONDS):
                await self.writer.write_str(to_json(message).decode())
        except TimeoutError, RSGIProtocolClosed, RSGIProtocolError:
            self.close(PROBLEM_CLOSE_CODE_BASE + Problem("request_timeout").status)

    async def send_problem(self, problem: Problem) -> None:
        await self.send_message({"type": "error", "body": serialize_problem(problem)})

    async def close_with_problem(self, problem: Problem) -> None:
        await self.send_problem(problem)
        self.close(PROBLEM_CLOSE_CODE_BASE + problem.status)

    def close(self, code: int) -> None:
        if self.is_closed:
            return
        self.is_closed = True
        with suppress(RSGIProtocolClosed, RSGIProtocolError):
            self.writer.close(code)
        # The client may never answer the close frame, so its handler must not wait for that.
        if self.task and self.task is not asyncio.current_task():
            self.task.cancel()

    def release(self) -> None:
        """granian closes the TCP connection only when its reader and writer are no longer referenced."""
        self.is_closed = True
        self.reader = self.writer = self.task = None

    def _count_message(self) -> None:
        if (now := time.monotonic()) >= self.window_ends_at:
            self.window_ends_at, self.message_count = now + MESSAGE_WINDOW_SECONDS, 0
        self.message_count += 1
        if self.message_count > MAX_MESSAGES * settings.RATE_LIMIT_SCALE:
            retry_after = math.ceil(self.window_ends_at - now)
            raise Problem("rate_limited", f"Too many messages. Connect again in {retry_after} s.")
