import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import require_node_file, require_program

pytestmark = [pytest.mark.once, pytest.mark.slow]


def test_the_generated_types_accept_valid_and_reject_invalid_usage(schema_file, tmp_path):
    shutil.copy(Path(__file__).with_name("usage.ts"), tmp_path)
    for script, *arguments in (
        ["openapi-typescript/bin/cli.js", schema_file, "--output", "schema.ts"],
        ["typescript/bin/tsc", "--strict", "--noEmit", "--lib", "es2020", "usage.ts"],
    ):
        command = [require_program("node"), require_node_file(script), *arguments]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
