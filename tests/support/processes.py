"""Run `tripeaks` commands as subprocesses on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil

TRIPEAKS = str(Path(sys.executable).with_name("tripeaks"))


def find_program(name):
    """Search PATH, then /usr/sbin, which Debian omits from an unprivileged user's PATH."""
    return shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))


def find_free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def build_environment(data_dir, **settings):
    """Return a subprocess environment: embedded mode, unless `settings` has `DATABASE_URL` or `REDIS_URL`."""
    embedded = {"DJANGO_SETTINGS_MODULE": "config.settings", "DATABASE_URL": "", "REDIS_URL": ""}
    return {**os.environ, **embedded, "TRIPEAKS_DATA_DIR": str(data_dir), **settings}


def build_shell_environment(data_dir, **settings):
    """Return `build_environment(...)` with `tripeaks` on PATH, for shell scripts."""
    return build_environment(
        data_dir, PATH=os.pathsep.join([str(Path(TRIPEAKS).parent), os.environ["PATH"]]), **settings
    )


def wait_until(predicate, timeout_seconds=120):
    """Poll `predicate` and return its first truthy result. Raise AssertionError after `timeout_seconds`."""
    deadline = time.monotonic() + timeout_seconds
    while not (result := predicate()):
        assert time.monotonic() < deadline, f"{predicate} timed out after {timeout_seconds} s"
        time.sleep(0.1)
    return result


def is_ready(url, path="/readyz"):
    try:
        return httpx.get(url + path, trust_env=False).is_success
    except httpx.TransportError:
        return False


def run_command(data_dir, *arguments, **settings):
    """Run `tripeaks` with `arguments` and return the `CompletedProcess`."""
    command = [TRIPEAKS, *map(str, arguments)]
    return subprocess.run(
        command, env=build_environment(data_dir, **settings), capture_output=True, text=True, timeout=300
    )


def run_checked_command(data_dir, *arguments, **settings):
    result = run_command(data_dir, *arguments, **settings)
    assert result.returncode == 0, result.stderr
    return result


class Process:
    """A long-running command, which a `with` block starts and stops. Its output goes to the file `log_path`."""

    def __init__(self, command, env, log_path, cwd=None):
        self.command, self.env, self.log_path, self.cwd = [*map(str, command)], env, Path(log_path), cwd

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        try:
            self.stop()
        finally:
            self.kill()

    def start(self):
        with self.log_path.open("ab") as log_file:
            self.popen = subprocess.Popen(
                self.command, env=self.env, cwd=self.cwd, stdout=log_file, stderr=log_file, start_new_session=True
            )

    def stop(self, signal_number=signal.SIGTERM):
        """Send `signal_number`, wait for the process to exit and return its exit code."""
        self.popen.send_signal(signal_number)
        return self.popen.wait(60)

    def kill(self):
        """Send SIGKILL to the process group."""
        with suppress(ProcessLookupError):
            os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.wait()

    def read_log(self):
        return self.log_path.read_text()

    def wait_for(self, predicate):
        wait_until(lambda: self.popen.poll() is not None or predicate(), timeout_seconds=300)
        assert self.popen.poll() is None, self.read_log()

    def list_descendants(self):
        return psutil.Process(self.popen.pid).children(recursive=True)

    def find_child(self, name):
        """Return the child process of `serve` that runs the command `name`, or None."""
        for child in psutil.Process(self.popen.pid).children():
            with suppress(psutil.Error):
                if name in child.cmdline():
                    return child
        return None

    def list_listeners(self):
        """Return the descendants that have a listening socket."""
        listeners = []
        for process in self.list_descendants():
            with suppress(psutil.Error):
                if any(connection.status == psutil.CONN_LISTEN for connection in process.net_connections()):
                    listeners.append(process)
        return listeners


def build_process(data_dir, command, *options, **settings):
    """Return a `Process` for `tripeaks <command>`. Its output goes to <command>.log in `data_dir`."""
    environment = build_environment(data_dir, **settings)
    return Process([TRIPEAKS, command, *options], environment, Path(data_dir) / f"{command}.log")


@contextmanager
def run_server(data_dir, command="serve", *options, **settings):
    """Run `tripeaks <command>` on a free port and yield its URL. Its output goes to serve.log in `data_dir`."""
    port = find_free_port()
    url = f"http://127.0.0.1:{port}"
    arguments = [TRIPEAKS, command, "--port", port, *options]
    with Process(arguments, build_environment(data_dir, **settings), Path(data_dir) / "serve.log") as process:
        process.wait_for(lambda: is_ready(url))
        yield url


def run_web_server(data_dir, settings):
    return run_server(data_dir, "web", "--workers", "1", **settings)
