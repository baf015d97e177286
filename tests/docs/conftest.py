import httpx
import pytest


@pytest.fixture(scope="session")
def schema_file(api_server, tmp_path_factory):
    """The OpenAPI schema, downloaded from a running server."""
    file = tmp_path_factory.mktemp("schema") / "openapi.json"
    response = httpx.get(f"{api_server}/api/schema?format=json", trust_env=False, timeout=120)
    file.write_bytes(response.raise_for_status().content)
    return file
