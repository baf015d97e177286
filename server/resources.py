"""Sizing a web server to the limits of its machine and its database."""

import resource

import loky
from django.core.management import CommandError
from django.db import DatabaseError, connection

from common.pools import THREAD_COUNTS
from server.queries import count_free_connections

MAX_OPEN_FILES = 2**20
WORKERS_WITHOUT_DATABASE = 2


def validate_worker_count(workers: int) -> None:
    if workers < 1:
        raise CommandError(f"--workers must be 1 or more, not {workers}.")


def get_default_worker_count() -> int:
    """Return one for each CPU of the container's quota, within half of PostgreSQL's free connections.

    The other half is left for Celery workers and other instances.
    """
    cpu_count: int = loky.cpu_count()
    if connection.vendor != "postgresql":
        return cpu_count
    try:
        worker_limit = count_free_connections() // 2 // sum(THREAD_COUNTS.values())
    except DatabaseError:
        worker_limit = WORKERS_WITHOUT_DATABASE
    finally:
        connection.close()
    return max(min(cpu_count, worker_limit), 1)


def raise_open_file_limit() -> None:
    """Raise the soft limit, often 1,024, to the hard one. Each client connection takes a file descriptor."""
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft_limit = MAX_OPEN_FILES if hard_limit == resource.RLIM_INFINITY else hard_limit
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft_limit, hard_limit))
