"""The client's IP address."""

import logging
import re
from functools import cache
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from rest_framework.throttling import BaseThrottle

UNKNOWN_ADDRESS = "unknown"

# Some proxies add the port: 192.0.2.1:50123 or [2001:db8::1]:50123.
_PORT_PATTERN = re.compile(r"^(?:([\d.]+)|\[(.+)\]):\d+$")

logger = logging.getLogger(__name__)


def get_client_address(request: HttpRequest) -> str:
    """Return the client's IPv4 address or IPv6 /64, the prefix that one subscriber is typically assigned."""
    entry = request.META.get("REMOTE_ADDR", "")
    if settings.TRUST_PUBLIC_PROXY or not _is_public(entry):
        # DRF reads only the `NUM_PROXIES` entries of X-Forwarded-For that our own proxies added.
        entry = BaseThrottle().get_ident(request) or entry  # type: ignore[arg-type]
    elif settings.PROXY_COUNT and "HTTP_X_FORWARDED_FOR" in request.META:
        _warn_of_untrusted_proxy()
    try:
        address = ip_address(_PORT_PATTERN.sub(r"\1\2", entry))
    except ValueError:
        return UNKNOWN_ADDRESS
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def hash_address(address: str, *, scope: object) -> int:
    """Return a keyed hash to store in place of `address`. Hashes with a different `scope` cannot be linked."""
    hmac = salted_hmac("audit origin", f"{scope} {address}", algorithm="sha256")
    return int.from_bytes(hmac.digest()[:8], signed=True)


def _is_public(peer_address: str) -> bool:
    # The address is empty on a Unix socket.
    return bool(peer_address) and ip_address(peer_address).is_global


@cache
def _warn_of_untrusted_proxy() -> None:
    logger.warning("X-Forwarded-For ignored: the peer has a public address, and TRIPEAKS_PROXY_COUNT is not set")
