"""Database connection checks and migration, for management commands."""

from contextlib import closing, nullcontext

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from filelock import FileLock

from accounts.models import Player
from common.availability import require_accurate_clock
from common.clock_steps import ClockSkewError
from operations.queries import lock_migrations


def connect_database() -> None:
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        name = "DATABASE_URL" if connection.vendor == "postgresql" else connection.settings_dict["NAME"]
        raise CommandError(f"Cannot open the database ({name}): {str(error).splitlines()[0]}") from None


def require_tables() -> None:
    connect_database()
    if Player._meta.db_table not in connection.introspection.table_names():
        raise CommandError("The database is empty. Are DATABASE_URL and TRIPEAKS_DATA_DIR as the server has them?")


def check_clock() -> None:
    """For commands whose results depend on the date."""
    connect_database()
    try:
        require_accurate_clock()
    except ClockSkewError as error:
        raise CommandError(f"{error} Correct the clock first.") from None


def migrate_database() -> None:
    """Apply migrations under a lock, because concurrent runs of Django's `migrate` fail."""
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        connect_database()
        # The second lock excludes processes on other machines.
        with closing(connection), lock_migrations() if connection.vendor == "postgresql" else nullcontext():
            call_command("migrate", verbosity=0)
