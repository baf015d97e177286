"""The address that `tripeaks serve` listens on, and the host names by which clients reach it."""

import errno
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address
from typing import Any

import psutil
from django.core.management import CommandError


def require_free_port(host: str, port: int) -> tuple[socket.AddressFamily, Any]:
    """Return the address family and socket address, or raise `CommandError` if `port` cannot be bound.

    The web server binds with SO_REUSEPORT, so without this check it would silently share a port with another server.
    """
    if not 0 < port < 65536:
        raise CommandError(f"--port must be from 1 to 65535, not {port}.")
    with _translate_bind_errors(host, port):
        # IPv4 first: most clients resolve localhost to it.
        family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        socket.create_server(address, family=family).close()
    return family, address


def reserve_port(host: str, port: int) -> socket.socket:
    """Return a socket to keep open while serving. Its `getsockname` gives the host as a numeric address."""
    family, address = require_free_port(host, port)
    # Binding the same UDP port number makes a second `serve` fail in the seconds before the web server binds.
    with _translate_bind_errors(host, port):
        reservation = socket.socket(family, socket.SOCK_DGRAM)
        reservation.bind(address)
    return reservation


@contextmanager
def _translate_bind_errors(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Stop what uses it, or choose another with --port.") from None
        raise CommandError(f"Cannot listen on {host} port {port}: {error}") from None


def get_reachable_hosts(address: str) -> list[str]:
    """Return the hosts at which `address` is reachable, in URL format. The first is the preferred public one."""
    if not ip_address(address).is_unspecified:
        return [format_url_host(address)]
    active_interfaces = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    addresses = [
        ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in active_interfaces and entry.family in (socket.AF_INET, socket.AF_INET6 if ":" in address else None)
    ]
    usable = sorted((ip for ip in addresses if not ip.is_link_local), key=lambda ip: (ip.is_loopback, ip.version))
    return [format_url_host(str(ip)) for ip in usable]


def get_host_names() -> list[str]:
    name = socket.gethostname()
    return [name, f"{name.partition('.')[0]}.local"]


def format_url_host(address: str) -> str:
    return f"[{address}]" if ":" in address else address
