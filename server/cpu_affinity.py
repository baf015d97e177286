"""Pinning a web process to one CPU.

The GIL serializes its threads anyway. On one CPU, a thread switch does not have to wake another CPU, and the CPU
caches stay warm.
"""

import os
import sys
from contextlib import suppress

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout

WORKER_COUNT_VARIABLE = "GRANIAN_WORKERS"
"""The environment variable that `tripeaks web` sets to its number of worker processes."""

_cpu_locks: list[BaseFileLock] = []


def get_usable_cpus() -> list[int]:
    return sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else list(range(os.cpu_count() or 1))


def pin_to_one_cpu() -> None:
    """Pin this thread, and the threads that it starts later, to one CPU.

    Do so only if there is one process per CPU. With fewer processes, the OS scheduler distributes them better.
    """
    cpus = get_usable_cpus()
    if sys.platform != "linux" or os.environ.get(WORKER_COUNT_VARIABLE) != str(len(cpus)):
        return
    for cpu in cpus:
        # Held until the process exits, so a replacement process gets the same CPU.
        cpu_lock = FileLock(settings.RUN_DIR / f"core-{cpu}.lock", blocking=False)
        with suppress(Timeout):
            cpu_lock.acquire()
            _cpu_locks.append(cpu_lock)
            os.sched_setaffinity(0, {cpu})
            # A thread that wakes must wait for the GIL, so it should not preempt the thread that holds it.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
            return
