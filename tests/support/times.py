"""The start date of the `clock` fixture, with its close and reveal times."""

import datetime as dt

TODAY, TOMORROW = "2027-01-02", "2027-01-03"
CLOSE_TIME = dt.datetime(2027, 1, 3, tzinfo=dt.UTC)
REVEAL_TIME = CLOSE_TIME + dt.timedelta(minutes=15)
MILLISECOND = dt.timedelta(milliseconds=1)
HOUR, DAY = dt.timedelta(hours=1), dt.timedelta(days=1)
