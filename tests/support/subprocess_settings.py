"""The project settings for a subprocess, with overrides from the `TEST_*` variables that `overrides.py` sets."""

import datetime as dt
import json
import os
import sqlite3
from pathlib import Path

import time_machine

if _version := os.environ.get("TEST_SQLITE_VERSION"):
    sqlite3.sqlite_version_info = tuple(map(int, _version.split(".")))

from config.settings import *  # noqa: F403

globals().update(json.loads(os.environ.get("TEST_DJANGO_SETTINGS", "{}")))


def _read_clock_ns():
    clock = json.loads(Path(os.environ["TEST_CLOCK_FILE"]).read_bytes())
    base_ns = 0 if clock["is_frozen"] else time_machine.escape_hatch.time.time_ns()
    return base_ns + int(clock["seconds"] * 10**9)


if "TEST_CLOCK_FILE" in os.environ:
    # Every reading of the wall clock reads the file, so a step takes effect at once, even in mid-request.
    time_machine.travel(dt.datetime.now(dt.UTC)).start().time_ns = _read_clock_ns
