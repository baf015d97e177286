import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from pathlib import Path

import httpx
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.processes import Process, build_environment, find_free_port, is_ready
from tests.support.remote import call_api

pytestmark = pytest.mark.once

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PACKAGES = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]


def test_every_dependency_is_pinned_by_name_and_version_alone():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    assert [line for line in lines if not re.fullmatch(r"[\w.-]+==[\w.]+", line)] == []
    pins = {canonicalize_name(name): version for name, version in (line.split("==") for line in lines)}
    project = PROJECT["project"]
    for text in project["dependencies"] + project["optional-dependencies"]["dev"] + PROJECT["build-system"]["requires"]:
        requirement = Requirement(text)
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier


@pytest.mark.slow
def test_a_wheel_built_from_the_docker_context_serves_from_any_directory(tmp_path):
    source, prefix, working_directory = tmp_path / "source", tmp_path / "venv", tmp_path / "elsewhere"
    source.mkdir()
    working_directory.mkdir()
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    subprocess.run([sys.executable, "-m", "hatchling", "build", "--target", "wheel"], cwd=source, check=True)
    [wheel] = (source / "dist").iterdir()
    files = [path for package in PACKAGES for path in (source / package).rglob("*") if path.is_file()]
    expected_files = {str(path.relative_to(source)) for path in files if "__pycache__" not in path.parts}
    assert expected_files - set(zipfile.ZipFile(wheel).namelist()) == set()

    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--python", sys.executable, prefix], check=True)
    subprocess.run([*uv, "pip", "install", "--python", prefix, "--no-deps", "--no-index", wheel], check=True)
    # Reuse the installed dependencies. Nested .pth files are not processed, so the checkout stays off sys.path.
    [site_packages] = prefix.glob("lib/*/site-packages")
    (site_packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    port = find_free_port()
    url, command = f"http://127.0.0.1:{port}", [prefix / "bin" / "tripeaks", "serve", "--port", port, "--workers", 1]
    env = build_environment("data", NUMBA_CACHE_DIR=str(tmp_path / "numba"))
    with Process(command, env, tmp_path / "log", cwd=working_directory) as server:
        server.wait_for(lambda: is_ready(url))
        assert call_api(url, "GET", "/daily")["stock_left"] == 23
        for path in ("/", "/api/docs", "/admin/login/", "/static/admin/css/base.css"):
            assert httpx.get(url + path, trust_env=False).is_success, path


def test_import_linter_and_mypy_cover_every_package():
    packages = sorted(path.parent.name for path in ROOT.glob("*/__init__.py") if path.parent.name != "tests")
    linter = PROJECT["tool"]["importlinter"]
    assert sorted(linter["contracts"][0]["layers"]) == sorted(linter["root_packages"]) == packages
    assert PROJECT["tool"]["mypy"]["packages"] == PACKAGES == packages
