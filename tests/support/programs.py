"""External programs that tests depend on. A missing program skips the test, or fails it in CI."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.support.disks import can_mount
from tests.support.processes import find_program

NODE_MODULES = Path(__file__).parents[1] / "node_modules"


def _skip_or_fail(requirement):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {requirement}")


def require_program(name):
    return find_program(name) or _skip_or_fail(name)


def require_mount_privilege():
    if not can_mount():
        _skip_or_fail("the privilege to mount a tmpfs")


def require_node_file(path):
    file = NODE_MODULES / path
    return file if file.exists() else _skip_or_fail("`npm install --no-package-lock` in tests/")


@contextmanager
def launch_chromium():
    """Playwright runs an event loop in this thread, so Django's ORM cannot be used while the browser is open."""
    path = require_program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()
