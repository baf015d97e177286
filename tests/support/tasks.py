"""A worker and beat as subprocesses."""

from contextlib import contextmanager

from config.schedule import TASK_INTERVAL_SECONDS
from tests.support.overrides import FREQUENT_TASKS
from tests.support.processes import build_process
from tests.support.remote import query_database


@contextmanager
def run_worker_and_beat(data_dir, settings):
    """Yield both processes. Every task is due twice a second."""
    with (
        build_process(data_dir, "worker", **settings) as worker,
        build_process(data_dir, "beat", **settings | FREQUENT_TASKS) as beat,
    ):
        yield worker, beat
        for process in (worker, beat):
            assert process.popen.poll() is None and "task failed" not in process.read_log(), process.read_log()


def wait_for_every_task(worker, data_dir, settings):
    """Wait until every task has succeeded twice more, so that a run that was already in progress does not count."""
    count_query = "SELECT count(*) FROM config_taskrun"
    for _ in range(2):
        query_database(data_dir, settings, "DELETE FROM config_taskrun")
        worker.wait_for(lambda: query_database(data_dir, settings, count_query) == [(len(TASK_INTERVAL_SECONDS),)])
