"""`--settings`, `--pythonpath` and `DJANGO_SETTINGS_MODULE`."""

import pytest

from tests.support.processes import TRIPEAKS, Process, build_environment, find_free_port, run_command

pytestmark = [pytest.mark.once, pytest.mark.slow]

CUSTOM_SETTINGS = """
import sys
from config.settings import *
(DATA_DIR / f"loaded-by-{sys.argv[1]}").touch()
"""


@pytest.mark.parametrize(
    ("options", "variables"),
    [
        (["--settings", "custom", "--pythonpath", "modules"], {}),
        ([], {"DJANGO_SETTINGS_MODULE": "custom", "PYTHONPATH": "modules"}),
    ],
)
def test_a_settings_module_reaches_every_child_of_serve(tmp_path, options, variables):
    (tmp_path / "modules").mkdir()
    (tmp_path / "modules" / "custom.py").write_text(CUSTOM_SETTINGS)
    command = [TRIPEAKS, "serve", "--port", find_free_port(), "--workers", 1, *options]
    with Process(command, build_environment(tmp_path, **variables), tmp_path / "log", cwd=tmp_path) as serve:
        names = ("prepare", "web", "worker", "beat")
        serve.wait_for(lambda: all((tmp_path / f"loaded-by-{name}").exists() for name in names))


@pytest.mark.parametrize(
    ("module_name", "expected_message"),
    [
        ("missing", "cannot be imported"),
        ("./custom.py", "cannot be imported"),
        ("", "cannot be imported"),
        ("json", "from config.settings import *"),
    ],
)
def test_a_bad_settings_module_is_reported(tmp_path, module_name, expected_message):
    result = run_command(tmp_path, "serve", "--port", find_free_port(), "--settings", module_name)
    assert result.returncode == 1 and result.stderr.startswith("Bad setting DJANGO_SETTINGS_MODULE or --settings: ")
    assert expected_message in result.stderr
