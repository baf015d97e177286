import re
from pathlib import Path

import jsonschema
import pytest
import yaml
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.plumbing import ComponentRegistry

from common.openapi import OperationSchema
from tests.support.processes import run_command
from tests.support.routes import list_routes

pytestmark = [pytest.mark.once, pytest.mark.slow]

SCHEMA_PATH = Path(__file__).parents[2] / "docs" / "openapi.yaml"
GENERATE_ARGUMENTS = ["spectacular", "--validate", "--fail-on-warn", "--file"]


def test_the_committed_schema_is_valid_and_current(tmp_path):
    result = run_command(tmp_path, *GENERATE_ARGUMENTS, tmp_path / "openapi.yaml")
    assert (result.returncode, result.stderr) == (0, "")
    is_current = (tmp_path / "openapi.yaml").read_text() == SCHEMA_PATH.read_text()
    assert is_current, f"docs/openapi.yaml is stale. Run: tripeaks {' '.join(GENERATE_ARGUMENTS)} docs/openapi.yaml"


def test_every_operation_has_a_readable_id_a_summary_and_typed_errors():
    assert len({route.name for route in list_routes()}) == len(list_routes())
    for route in list_routes():
        assert re.fullmatch("[a-z]+([A-Z][a-z]+)*", route.name)
        assert route.operation["summary"]
        error_responses = [response for status, response in route.operation["responses"].items() if status >= "400"]
        assert error_responses
        for error_response in error_responses:
            assert error_response["content"]["application/problem+json"]["schema"]["$ref"].endswith("/Problem")


def iter_examples(node):
    """Yield every (schema, example) pair under `node`."""
    if isinstance(node, dict):
        yield from ((node, example) for example in node.get("examples", ()))
        if "example" in node:
            yield node["schema"], node["example"]
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from iter_examples(child)


def test_every_example_validates_against_its_schema():
    document = yaml.load(SCHEMA_PATH.read_text(), yaml.CSafeLoader)
    validator = jsonschema.Draft202012Validator(document)
    examples = list(iter_examples(document))
    assert len(examples) > len(list_routes())
    for schema, example in examples:
        validator.evolve(schema=schema).validate(example)


def test_different_schemas_with_the_same_name_emit_a_warning():
    inspector = OperationSchema()
    inspector.registry = ComponentRegistry()
    GENERATOR_STATS.reset()
    for json_type in ("string", "string", "integer"):
        inspector._register_components({"Duplicate": {"type": json_type}})
        assert bool(GENERATOR_STATS) == (json_type == "integer")
    GENERATOR_STATS.reset()
