"""The open, close and reveal times of a daily. A day is a UTC date."""

import datetime as dt

from django.utils import timezone

DAY = dt.timedelta(days=1)
GRACE_PERIOD = dt.timedelta(minutes=15)


def get_today() -> dt.date:
    return timezone.now().date()


def get_open_time(date: dt.date) -> dt.datetime:
    return dt.datetime.combine(date, dt.time(), dt.UTC)


def get_close_time(date: dt.date) -> dt.datetime:
    return get_open_time(date) + DAY


def get_reveal_time(date: dt.date) -> dt.datetime:
    return get_close_time(date) + GRACE_PERIOD


def is_revealed(date: dt.date) -> bool:
    """Check the clock only. Before serving a secret, call `reveals.reveal_if_due` instead."""
    return timezone.now() >= get_reveal_time(date)
