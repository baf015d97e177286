import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.request import ProxyHandler, build_opener

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from server.resources import validate_worker_count
from server.sockets import get_host_names, get_reachable_hosts, reserve_port
from server.supervisor import ChildProcess, stop_children


class Command(BaseCommand):
    help = "Migrates, makes sure of the dailies, and serves with a Celery worker and beat."
    # The child processes run the system checks, which import every view. This process needs no views.
    requires_system_checks = []
    stopping = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole network (default: loopback)")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=2, help="web processes (default: 2)")

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        validate_worker_count(workers)
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_number, lambda *_: setattr(self, "stopping", True))
        with reserve_port(host, port) as reservation:
            address = reservation.getsockname()[0]
            hosts = get_reachable_hosts(address)
            self.environment = build_child_environment(address, hosts, port)
            self.children: list[ChildProcess] = []
            try:
                self._run_prepare()
                if not self.stopping:
                    self._serve(address, hosts, port, workers)
            finally:
                stop_children(self.children)

    def _run_prepare(self) -> None:
        prepare = self._start_child("prepare").process
        self._wait_until(lambda: prepare.poll() is not None)
        if prepare.returncode:
            # `prepare` has already printed the error.
            raise SystemExit(1)

    def _serve(self, address: str, hosts: list[str], port: int, workers: int) -> None:
        web = self._start_child("web", "--host", address, "--port", str(port), "--workers", str(workers))
        self._wait_until(lambda: web.process.poll() is not None or is_responding(f"http://{hosts[-1]}:{port}/healthz"))
        if self.stopping:
            return
        if web.process.returncode is not None:
            raise CommandError("The web server did not start.")
        services = [web, self._start_child("worker"), self._start_child("beat")]
        self._print_startup_banner([f"http://{host}:{port}" for host in hosts])
        while not self.stopping:
            for service in services:
                service.restart_if_exited()
            time.sleep(0.2)

    def _start_child(self, name: str, *arguments: str) -> ChildProcess:
        # Celery and granian import from the working directory, so use one that contains no Python modules.
        command = [sys.executable, os.path.abspath(sys.argv[0]), name, *arguments]
        self.children.append(ChildProcess(name, command, settings.RUN_DIR, self.environment))
        return self.children[-1]

    def _wait_until(self, predicate: Callable[[], bool]) -> None:
        while not (self.stopping or predicate()):
            time.sleep(0.05)

    def _print_startup_banner(self, urls: list[str]) -> None:
        url = self.environment["TRIPEAKS_PUBLIC_URL"].rstrip("/")
        other_urls = [other_url for other_url in urls if other_url != url]
        database = "PostgreSQL" if os.environ.get("DATABASE_URL", "").strip() else settings.DATA_DIR
        self.stdout.write("Tri-Peaks is ready. Stop it with Ctrl-C.")
        lines = [("Play", f"{url}/"), ("API", f"{url}/api/docs"), ("Admin", f"{url}/admin/")]
        for label, text in [*lines, *(("Also", f"{other_url}/") for other_url in other_urls), ("Data", database)]:
            self.stdout.write(f"  {label:6} {text}")
        self.stdout.flush()


def build_child_environment(address: str, hosts: list[str], port: int) -> dict[str, str]:
    names = [] if ip_address(address).is_loopback else get_host_names()
    return os.environ | {
        "TRIPEAKS_DATA_DIR": str(settings.DATA_DIR),
        "TRIPEAKS_PUBLIC_URL": os.environ.get("TRIPEAKS_PUBLIC_URL", "").strip() or f"http://{hosts[0]}:{port}",
        "TRIPEAKS_ALLOWED_HOSTS": " ".join([os.environ.get("TRIPEAKS_ALLOWED_HOSTS", ""), *hosts, *names]),
    }


def is_responding(url: str) -> bool:
    with suppress(OSError), build_opener(ProxyHandler({})).open(url, timeout=1):
        return True
    return False
