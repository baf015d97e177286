"""The `tripeaks` command."""

import os
import signal
import sys
import tempfile
from argparse import ArgumentParser
from importlib import import_module

import platformdirs
from django.core.management import execute_from_command_line, load_command_class

OFFLINE_COMMANDS = frozenset({"deal", "solve", "study", "verify"})
"""These run without settings, so they start quickly and create neither a database nor a secret key."""


def main() -> None:
    # By default Numba caches next to the source files, which may be read-only in an installed package.
    os.environ.setdefault("NUMBA_CACHE_DIR", str(platformdirs.user_cache_path("tripeaks") / "numba"))
    command_name = sys.argv[1] if len(sys.argv) > 1 else ""
    if command_name in OFFLINE_COMMANDS:
        _run_offline(command_name)
        return
    _select_settings()
    if command_name != "web":
        execute_from_command_line()
        return
    # The web processes aggregate their metrics through files. prometheus_client reads this when it is imported.
    with tempfile.TemporaryDirectory(prefix="tripeaks-metrics-") as metrics_directory:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics_directory
        execute_from_command_line()


def _select_settings() -> None:
    """Apply `--settings` and `--pythonpath` through the environment, so that child processes inherit them."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--settings", default=os.environ.get("DJANGO_SETTINGS_MODULE") or "config.settings")
    parser.add_argument("--pythonpath")
    options, _ = parser.parse_known_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = options.settings
    # Absolute, because child processes run in another directory.
    directories = [options.pythonpath, *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    if python_path := [os.path.abspath(directory) for directory in directories if directory]:
        os.environ["PYTHONPATH"] = os.pathsep.join(python_path)
        sys.path[:0] = python_path
    error_prefix = f"Bad setting DJANGO_SETTINGS_MODULE or --settings: {options.settings}"
    if not options.settings or options.settings.startswith("."):
        sys.exit(f"{error_prefix} cannot be imported. Give a module's name, not a path.")
    try:
        settings_module = import_module(options.settings)
    except ImportError as error:
        sys.exit(f"{error_prefix} cannot be imported ({error}). Name its directory with --pythonpath.")
    if not hasattr(settings_module, "RSGI_APPLICATION_FACTORY"):
        sys.exit(f"{error_prefix} must start with `from config.settings import *`.")


def _run_offline(command_name: str) -> None:
    os.environ.pop("DJANGO_SETTINGS_MODULE", None)
    try:
        load_command_class("operations", command_name).run_from_argv(sys.argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except OSError as error:
        # Python would fail again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A broken pipe only means that a reader such as `head` has exited, so print no message.
        sys.exit(1 if isinstance(error, BrokenPipeError) else f"tripeaks {command_name}: {error}")
