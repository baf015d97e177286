import pytest

from tests.servers import run_postgres, run_redis
from tests.support.disks import mount_disk
from tests.support.programs import require_mount_privilege


@pytest.fixture
def postgres():
    """A PostgreSQL instance per test, so the test may kill it."""
    with run_postgres(durable=False) as server:
        yield server


@pytest.fixture
def redis():
    with run_redis() as server:
        yield server


@pytest.fixture
def servers(postgres, redis):
    return {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}


@pytest.fixture(
    params=[pytest.param("embedded", marks=pytest.mark.once), pytest.param("servers", marks=pytest.mark.servers)]
)
def deployment_settings(request):
    """The environment variables of each deployment mode: embedded, or PostgreSQL and Redis."""
    return request.getfixturevalue("servers") if request.param == "servers" else {}


@pytest.fixture
def disk():
    """A small file system that the test may fill."""
    require_mount_privilege()
    with mount_disk(megabytes=32) as mounted_disk:
        yield mounted_disk
