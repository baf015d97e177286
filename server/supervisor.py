"""Supervision of child processes: restart those that exit, and leave no orphans."""

import logging
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

SHUTDOWN_TIMEOUT_SECONDS = 20
MAX_BACKOFF_SECONDS = 30
"""A child that ran for less than this is restarted with exponential backoff, capped at this value."""

logger = logging.getLogger(__name__)


class ChildProcess:
    """A command in its own process group, so that its descendants can be killed with it."""

    def __init__(
        self, name: str, command: Sequence[str], working_directory: Path, environment: Mapping[str, str]
    ) -> None:
        self.name, self.command, self.working_directory, self.environment = (
            name,
            command,
            working_directory,
            environment,
        )
        self.backoff_seconds = 0.0
        self.restart_at: float | None = None
        self._start()

    def _start(self) -> None:
        # The watchdog kills the group when its stdin closes. The OS closes it even if this process gets SIGKILL.
        self.watchdog = subprocess.Popen(["/bin/sh", "-c", "read _; kill -9 0"], stdin=subprocess.PIPE, process_group=0)
        self.process = subprocess.Popen(
            self.command,
            cwd=self.working_directory,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            process_group=self.watchdog.pid,
        )
        self.started_at, self.restart_at = time.monotonic(), None

    def kill(self) -> None:
        assert self.watchdog.stdin
        self.watchdog.stdin.close()
        self.watchdog.wait()
        self.process.kill()
        self.process.wait()

    def restart_if_exited(self) -> None:
        now = time.monotonic()
        if self.restart_at is None and self.process.poll() is not None:
            self.kill()
            was_stable = now - self.started_at > MAX_BACKOFF_SECONDS
            self.backoff_seconds = 0.0 if was_stable else min(2 * self.backoff_seconds or 0.5, MAX_BACKOFF_SECONDS)
            self.restart_at = now + self.backoff_seconds
            logger.error("process died", extra={"command": self.name, "exit_code": self.process.returncode})
        if self.restart_at is not None and now >= self.restart_at:
            self._start()


def stop_children(children: Sequence[ChildProcess]) -> None:
    """Terminate `children`, allowing up to `SHUTDOWN_TIMEOUT_SECONDS` for requests and tasks to finish."""
    deadline = time.monotonic() + SHUTDOWN_TIMEOUT_SECONDS
    for child in children:
        child.process.terminate()
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.process.wait(max(deadline - time.monotonic(), 0))
        child.kill()
