"""The nginx recipe of docs/production.md, with TLS and gzip."""

import re
import ssl
from pathlib import Path

import httpx
import pytest

from accounts.rate_limits import NEW_ACCOUNTS
from tests.support.certificates import create_certificate
from tests.support.processes import Process, find_free_port, run_checked_command, run_web_server
from tests.support.programs import require_program
from tests.support.sockets import Socket

pytestmark = [pytest.mark.once, pytest.mark.slow]

GUESTS_PER_ADDRESS = 3
CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    {temporary_paths}
    gzip on;
    gzip_types *;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate {certificate};
        ssl_certificate_key {key};
        {recipe}
    }}
}}
"""


@pytest.fixture(scope="module")
def create_client(tmp_path_factory):
    """A function that returns a client of the proxy, which connects from the given loopback address."""
    nginx, directory, port = require_program("nginx"), tmp_path_factory.mktemp("nginx"), find_free_port()
    certificate, key = create_certificate(directory)
    manual = (Path(__file__).parents[2] / "docs" / "production.md").read_text()
    [recipe] = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    public_url = f"https://127.0.0.1:{port}"
    scale = (GUESTS_PER_ADDRESS - 0.5) / NEW_ACCOUNTS.allowed

    def create_client(address="127.0.0.1"):
        transport = httpx.HTTPTransport(local_address=address, verify=ssl.create_default_context(cafile=certificate))
        return httpx.Client(base_url=public_url, transport=transport, trust_env=False, timeout=60)

    def is_proxy_ready():
        with create_client() as client:
            try:
                return client.get("/readyz").is_success
            except httpx.TransportError:
                return False

    run_checked_command(directory, "migrate")
    with run_web_server(directory, {"TRIPEAKS_PUBLIC_URL": public_url, "TRIPEAKS_RATE_LIMIT_SCALE": str(scale)}) as url:
        modules = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        configuration = CONFIGURATION.format(
            temporary_paths=" ".join(f"{module}_temp_path {module};" for module in modules),
            port=port,
            certificate=certificate,
            key=key,
            recipe=recipe.replace("http://127.0.0.1:8000", url),
        )
        (directory / "nginx.conf").write_text(configuration)
        command = [nginx, "-p", directory, "-c", "nginx.conf", "-e", "stderr"]
        with Process(command, None, directory / "nginx.log") as proxy:
            proxy.wait_for(is_proxy_ready)
            create_client.socket_options = {"url": public_url, "ssl": ssl.create_default_context(cafile=certificate)}
            yield create_client


@pytest.mark.parametrize("path", ["/", "/static/admin/css/base.css", "/api/v1/leaderboards/all-time"])
def test_a_compressed_response_is_revalidated(create_client, path):
    with create_client() as client:
        response = client.get(path)
        assert response.headers["Content-Encoding"] == "gzip" and response.headers["ETag"].startswith("W/")
        assert client.get(path, headers={"If-None-Match": response.headers["ETag"]}).status_code == 304
        assert client.get(path, headers={"If-None-Match": 'W/"other"'}).status_code == 200


def test_each_client_has_its_own_rate_limit_and_cannot_spoof_its_address(create_client):
    for address in ("127.0.0.2", "127.0.0.3"):
        with create_client(address) as client:
            statuses = [
                client.post("/api/v1/auth/guest", headers={"X-Forwarded-For": f"192.0.2.{index}"}).status_code
                for index in range(GUESTS_PER_ADDRESS + 1)
            ]
        assert statuses == [201] * GUESTS_PER_ADDRESS + [429]


def test_a_socket_works_through_the_proxy(create_client):
    with create_client("127.0.0.4") as client, Socket(**create_client.socket_options) as socket:
        socket.send_message(type="auth", token=client.post("/api/v1/auth/guest").json()["token"])
        assert socket.receive_message("ready") == {"type": "ready"}
