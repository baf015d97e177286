"""Temporary PostgreSQL and Redis servers with production settings, for benchmarks that need a database."""

import os
import secrets
import tempfile
from contextlib import contextmanager

import django
from django.core.management import call_command

from tests.servers import run_postgres, run_redis

PROXY_HEADERS = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}
"""Production runs behind a proxy that terminates TLS."""


@contextmanager
def run_production_stack(**settings):
    """Set up Django in this process on a migrated database. Yield (postgres, redis, settings)."""
    with (
        run_postgres(shared_buffers="2GB", max_wal_size="8GB") as postgres,
        run_redis() as redis,
        tempfile.TemporaryDirectory() as data_dir,
    ):
        settings = {
            "DATABASE_URL": postgres.create_database("tripeaks"),
            "REDIS_URL": redis.url,
            "TRIPEAKS_DATA_DIR": data_dir,
            "TRIPEAKS_PUBLIC_URL": "https://peaks.example",
            "TRIPEAKS_PROXY_COUNT": "1",
            "TRIPEAKS_SECRET_KEY": secrets.token_urlsafe(48),
            **settings,
        }
        os.environ.update(settings, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        yield postgres, redis, settings
