"""The limits of the machine and of the database."""

import resource
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from server.resources import raise_open_file_limit
from tests.servers import run_postgres
from tests.support.processes import TRIPEAKS, Process, build_environment, find_free_port, is_ready
from tests.support.programs import require_mount_privilege, require_program

pytestmark = pytest.mark.slow

IDLE_CONNECTION_COUNT = 2300


def get_default_worker_count(data_dir, cpu_quota, **settings):
    """Return the count for a machine with 64 CPUs, in a private mount namespace whose cgroup has `cpu_quota`."""
    require_mount_privilege()
    shell_script = 'mount -t tmpfs tmpfs /sys/fs/cgroup && echo "$0 100000" > /sys/fs/cgroup/cpu.max && exec "$@"'
    python_script = (
        "import os, django; os.cpu_count = lambda: 64; os.sched_getaffinity = lambda _: range(64); django.setup();"
        "from server.resources import get_default_worker_count; print(get_default_worker_count())"
    )
    command = [require_program("unshare"), "--mount", "sh", "-c", shell_script, str(cpu_quota * 100_000)]
    command += [sys.executable, "-c", python_script]
    return int(subprocess.check_output(command, env=build_environment(data_dir, **settings)))


@pytest.mark.once
def test_the_default_worker_count_follows_the_cpu_quota(tmp_path):
    assert get_default_worker_count(tmp_path, cpu_quota=3) == 3


@pytest.mark.servers
def test_the_default_worker_count_uses_at_most_half_of_the_free_connections(tmp_path):
    with run_postgres(durable=False, max_connections=50) as postgres:
        assert get_default_worker_count(tmp_path, cpu_quota=16, DATABASE_URL=postgres.url) == 3
    assert get_default_worker_count(tmp_path, cpu_quota=16, DATABASE_URL=postgres.url) == 2


@pytest.mark.once
def test_more_idle_connections_than_the_soft_limit_of_open_files_block_nothing(tmp_path):
    raise_open_file_limit()
    if resource.getrlimit(resource.RLIMIT_NOFILE)[0] < 2 * IDLE_CONNECTION_COUNT:
        pytest.skip("the hard limit of open files is too low")
    port = find_free_port()
    command = ["sh", "-c", 'ulimit -Sn 1024 && exec "$@"', "sh", TRIPEAKS, "web", "--port", port, "--workers", 1]
    with Process(command, build_environment(tmp_path), tmp_path / "log") as web, ExitStack() as stack:
        web.wait_for(lambda: is_ready(f"http://127.0.0.1:{port}", "/healthz"))
        for _ in range(IDLE_CONNECTION_COUNT):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=30))
            client.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert client.recv(4096).startswith(b"HTTP/1.1 200")
        assert max(process.num_fds() for process in web.list_descendants()) > IDLE_CONNECTION_COUNT
