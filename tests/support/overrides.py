"""Environment variables that change the Django settings or the wall clock of a `tripeaks` subprocess."""

import json
from pathlib import Path

from config.schedule import TASK_INTERVAL_SECONDS

SETTINGS_MODULE = {
    "DJANGO_SETTINGS_MODULE": "tests.support.subprocess_settings",
    "PYTHONPATH": str(Path(__file__).parents[2]),
}


def build_overrides(**django_settings):
    return SETTINGS_MODULE | {"TEST_DJANGO_SETTINGS": json.dumps(django_settings)}


FREQUENT_TASKS = build_overrides(TASK_INTERVAL_SECONDS=dict.fromkeys(TASK_INTERVAL_SECONDS, 0.5))


class ProcessClock:
    """The wall clock of the subprocesses that have `settings` in their environment."""

    def __init__(self, path):
        self.path = path
        self.settings = SETTINGS_MODULE | {"TEST_CLOCK_FILE": str(path)}
        self.set_offset(0)

    def set_offset(self, seconds):
        self._write_state(is_frozen=False, seconds=seconds)

    def freeze(self, time):
        self._write_state(is_frozen=True, seconds=time.timestamp())

    def _write_state(self, **state):
        temporary_path = self.path.with_suffix(".tmp")
        temporary_path.write_text(json.dumps(state))
        temporary_path.rename(self.path)
