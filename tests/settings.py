"""The project settings with a temporary data directory. `DATABASE_URL` and `REDIS_URL` are never inherited.

`TEST_DATABASE_URL` and `TEST_REDIS_URL` specify temporary servers for the server-backed pass.
"""

import atexit
import os
import shutil
import tempfile

import platformdirs

for name in [name for name in os.environ if name.startswith("TRIPEAKS_") or name == "EMAIL_URL"]:
    del os.environ[name]

_data_dir = tempfile.mkdtemp(prefix="tripeaks-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
_worker_index = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_redis_url = os.environ.get("TEST_REDIS_URL")

os.environ.setdefault("NUMBA_CACHE_DIR", str(platformdirs.user_cache_path("tripeaks") / "numba"))
os.environ.update(
    TRIPEAKS_DATA_DIR=_data_dir,
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
    REDIS_URL=f"{_redis_url}/{_worker_index}" if _redis_url else "",
)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

MAX_CLOCK_SKEW_SECONDS = None

if not os.environ["DATABASE_URL"]:
    # Not in-memory: concurrency tests need SQLite's file locking.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
