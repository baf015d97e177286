"""Validates every API response in a test against the OpenAPI schema."""

from functools import cache

from jsonschema import Draft202012Validator

from tests.support.routes import get_openapi_document, list_routes


@cache
def _index_operations():
    return {route.name: route.operation for route in list_routes()}


def check_against_schema(response):
    request = response.wsgi_request
    view = request.resolver_match and request.resolver_match.func.view_class
    handler = getattr(view, request.method.lower(), None)
    if not hasattr(handler, "operation"):
        return
    name = handler.operation.name
    response_spec = _index_operations()[name]["responses"].get(str(response.status_code))
    assert response_spec, f"{name} does not document status {response.status_code}"
    assert all(header in response for header in response_spec.get("headers", ())), name
    assert bool(response.content) == ("content" in response_spec), name
    if response.status_code >= 400:
        code = response.json()["code"]
        assert f"`{code}`" in response_spec["description"], f"{name} does not document error code {code}"
    # Skip mid-game `makeMoves` responses: they are the majority, and all have the same structure.
    if response.content and not (name == "makeMoves" and response.json()["status"] == "playing"):
        schema = response_spec["content"][response["Content-Type"]]["schema"]
        Draft202012Validator({**schema, "components": get_openapi_document()["components"]}).validate(response.json())
