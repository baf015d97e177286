"""Temporary PostgreSQL, PgBouncer and Redis servers on free loopback ports.

`python -m tests.servers [PYTEST ARGUMENTS]` runs the server-backed pass of the tests on new instances.
"""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import redis

from tests.support.processes import find_free_port, find_program, wait_until


def find_postgres_program(name):
    """Search PATH for `name`, then Debian's per-version bin directories, newest first."""
    directories = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda directory: -float(directory.parent.name))
    return shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, directories)]))


def has_server_programs():
    return bool(find_postgres_program("initdb") and shutil.which("redis-server"))


class Server:
    """A server process whose port and data directory persist across restarts."""

    stop_signal = signal.SIGTERM

    def __init__(self, directory):
        self.directory, self.port, self.process = Path(directory), find_free_port(), None
        self.password = secrets.token_hex(16)
        self.command, self.user = [], None

    def _drop_privileges(self):
        """PostgreSQL and PgBouncer refuse to run as root."""
        if os.geteuid() == 0:
            self.user = "nobody"
            shutil.chown(self.directory, self.user)

    def is_ready(self):
        raise NotImplementedError

    def start(self):
        log_path = self.directory / "log"
        with log_path.open("ab") as log_file:
            self.process = subprocess.Popen(
                self.command, cwd=self.directory, user=self.user, stdout=log_file, stderr=log_file
            )
        wait_until(lambda: self.process.poll() is not None or self.is_ready())
        assert self.process.poll() is None, log_path.read_text()

    def stop(self):
        if self.process and self.process.poll() is None:
            self.resume()
            self.process.send_signal(self.stop_signal)
            self.process.wait()

    def kill(self):
        """Send SIGKILL to the server and all its descendants."""
        self._send_signal_to_tree(signal.SIGKILL)
        self.process.wait()

    def restart(self):
        self.stop()
        self.start()

    def suspend(self):
        """Send SIGSTOP. Connections stay open, but get no response until `resume`."""
        self._send_signal_to_tree(signal.SIGSTOP)

    def resume(self):
        self._send_signal_to_tree(signal.SIGCONT)

    def _send_signal_to_tree(self, signal_number):
        parent = psutil.Process(self.process.pid)
        # Suspend the parent first, so that it cannot fork after its children are listed.
        parent.suspend()
        for process in [*parent.children(recursive=True), parent]:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal_number)


class DatabaseServer(Server):
    @property
    def url(self):
        return self.build_url("postgres")

    def build_url(self, database):
        return f"postgres://tripeaks:{self.password}@127.0.0.1:{self.port}/{database}"

    def fetch_value(self, sql, *parameters):
        """Run `sql` on a new connection. Return the first column of its first row, or None."""
        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(sql, parameters or None)
            return cursor.fetchone()[0] if cursor.description and cursor.rowcount else None

    def is_ready(self):
        try:
            psycopg.connect(self.url, connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True


class Postgres(DatabaseServer):
    # A fast shutdown: SIGTERM would wait for every client to disconnect.
    stop_signal = signal.SIGINT

    def __init__(self, directory, settings, primary):
        super().__init__(directory)
        self._drop_privileges()
        if primary:
            self.password = primary.password
            program = "pg_basebackup"
            options = [f"--dbname={primary.url}", "--write-recovery-conf", "--checkpoint=fast"]
        else:
            (self.directory / "password").write_text(self.password)
            program = "initdb"
            options = ["--username=tripeaks", "--encoding=UTF8", "--no-locale"]
            options += ["--auth=scram-sha-256", "--pwfile=password"]
        command = [find_postgres_program(program), "--pgdata=data", "--no-sync", *options]
        subprocess.run(command, cwd=directory, user=self.user, stdout=subprocess.DEVNULL, check=True)
        settings = {"port": self.port, "listen_addresses": "127.0.0.1", "unix_socket_directories": "", **settings}
        self.command = [find_postgres_program("postgres"), "-D", "data", *(f"--{k}={v}" for k, v in settings.items())]

    def build_multi_host_url(self, standby):
        return self.url.replace(f":{self.port}/", f":{self.port},127.0.0.1:{standby.port}/")

    def create_database(self, name):
        """Create the database `name` and return its URL."""
        self.fetch_value(f'CREATE DATABASE "{name}"')
        return self.build_url(name)

    def set_read_only(self, is_read_only):
        """Existing connections stay open."""
        value = "on" if is_read_only else "off"
        self.fetch_value(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
        self.fetch_value("SELECT pg_reload_conf()")
        wait_until(lambda: self.fetch_value("SHOW default_transaction_read_only") == value)

    def fail_over(self, standby):
        """Make this server read-only, and promote `standby` once it has replayed every commit."""
        self.set_read_only(True)
        read_only_since = self.fetch_value("SELECT now()")
        open_transactions = "SELECT 1 FROM pg_stat_activity WHERE backend_type = 'client backend' AND xact_start < %s"
        wait_until(lambda: not self.fetch_value(open_transactions, read_only_since))
        self.fetch_value("CHECKPOINT")
        lsn = self.fetch_value("SELECT pg_current_wal_flush_lsn()")
        wait_until(lambda: standby.fetch_value("SELECT pg_last_wal_replay_lsn() >= %s::pg_lsn", lsn))
        assert standby.fetch_value("SELECT pg_promote()")


class PgBouncer(DatabaseServer):
    def __init__(self, directory, postgres, pool_mode, settings):
        super().__init__(directory)
        self._drop_privileges()
        self.password = postgres.password
        (self.directory / "users").write_text(f'"tripeaks" "{self.password}"\n')
        settings = {
            "listen_addr": "127.0.0.1",
            "listen_port": self.port,
            "unix_socket_dir": "",
            "auth_type": "scram-sha-256",
            "auth_file": "users",
            "pool_mode": pool_mode,
            **settings,
        }
        lines = ["[databases]", f"* = host=127.0.0.1 port={postgres.port}", "[pgbouncer]"]
        lines += [f"{name} = {value}" for name, value in settings.items()]
        (self.directory / "pgbouncer.ini").write_text("\n".join(lines) + "\n")
        self.command = [find_program("pgbouncer"), "pgbouncer.ini"]

    def stop(self):
        # The signal for an immediate shutdown depends on the version, and there is no state to save.
        if self.process and self.process.poll() is None:
            self.kill()


class Redis(Server):
    """Persistence is disabled, so a restart loses all keys."""

    def __init__(self, directory, options):
        super().__init__(directory)
        self.url = f"redis://:{self.password}@127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url, socket_timeout=2)
        self.command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.command += ["--requirepass", self.password, "--databases", "256", *map(str, options)]

    def flush(self):
        self.client.flushall()

    def fail_over(self, successor):
        """Move the data and the address to `successor`. This server becomes its replica and keeps its connections."""
        old_client, new_client = (
            redis.Redis(port=server.port, host="127.0.0.1", password=server.password) for server in (self, successor)
        )
        with old_client, new_client:
            old_client.config_set("repl-diskless-sync-delay", 0, "masterauth", self.password)
            new_client.config_set("masterauth", self.password, "requirepass", self.password)
            new_client.replicaof("127.0.0.1", self.port)
            wait_until(lambda: new_client.info("replication")["master_link_status"] == "up")
            new_client.replicaof("NO", "ONE")
            old_client.config_set("port", find_free_port())
            new_client.config_set("port", self.port)
            old_client.replicaof("127.0.0.1", self.port)
        self.client.connection_pool.disconnect()

    def is_ready(self):
        try:
            return self.client.ping()
        except redis.RedisError:
            return False


@contextmanager
def _run_server(server_class, *arguments, parent_directory=None):
    prefix = f"tripeaks-{server_class.__name__.lower()}-"
    with tempfile.TemporaryDirectory(prefix=prefix, dir=parent_directory) as directory:
        server = server_class(directory, *arguments)
        try:
            server.start()
            yield server
        finally:
            server.stop()


def run_postgres(*, durable=True, primary=None, parent_directory=None, **settings):
    """Yield a `Postgres` with an empty database, or a standby of `primary`. `settings` are as in postgresql.conf."""
    if not durable:
        settings = {"fsync": "off", "synchronous_commit": "off", **settings}
    return _run_server(Postgres, settings, primary, parent_directory=parent_directory)


def run_pgbouncer(postgres, pool_mode, **settings):
    """Yield a `PgBouncer` for every database of `postgres`. `settings` are as in pgbouncer.ini."""
    return _run_server(PgBouncer, postgres, pool_mode, settings)


def run_redis(*options):
    """Yield a `Redis`. Its `url` has no database number. `options` are those of redis-server."""
    return _run_server(Redis, options)


def main():
    if not has_server_programs():
        print("Skipped the run on PostgreSQL and Redis: initdb or redis-server is not installed.")
        return 1 if os.environ.get("CI") else 0
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with run_postgres(durable=False, max_connections=200) as postgres, run_redis() as redis_server:
        urls = {"TEST_DATABASE_URL": postgres.url, "TEST_REDIS_URL": redis_server.url}
        return subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=os.environ | urls)


if __name__ == "__main__":
    sys.exit(main())
