"""OpenAPI schema generation for drf-spectacular, from the type annotations of each operation."""

import inspect
import json
from collections import defaultdict
from http import HTTPStatus
from typing import Any, get_args, get_origin

from drf_spectacular.drainage import warn
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentRegistry, ResolvedComponent
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode

from common.problems import CODES, STATUS_TITLES, Problem
from common.responses import RenderedResponse
from common.views import Operation

Schema = dict[str, Any]
COMPONENTS = "#/components/schemas/"

ERROR_COMPONENTS: dict[str, Schema] = {
    "ErrorCode": {"type": "string", "enum": list(CODES)},
    "FieldError": {
        "type": "object",
        "properties": {"field": {"type": "string"}, "detail": {"type": "string"}},
        "required": ["field", "detail"],
    },
    "Problem": {
        "type": "object",
        "properties": {
            "title": {"type": "string"},
            "status": {"type": "integer"},
            "code": {"$ref": COMPONENTS + "ErrorCode"},
            "detail": {"type": "string"},
            "errors": {"type": "array", "items": {"$ref": COMPONENTS + "FieldError"}},
            "move_index": {"type": "integer", "description": "With a 422: the refused move's place in the list."},
            "game": {"$ref": COMPONENTS + "Game"},
        },
        "required": ["title", "status", "code", "detail"],
    },
}
IDEMPOTENCY_KEY: Schema = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "ASCII text that is new for this player, such as a UUID. A resend within a day gets the same thing.",
    "schema": {"type": "string", "minLength": 1, "maxLength": 255},
}
IF_NONE_MATCH: Schema = {
    "name": "If-None-Match",
    "in": "header",
    "description": "The ETag of an earlier answer.",
    "schema": {"type": "string"},
}
ETAG: Schema = {"ETag": {"required": True, "schema": {"type": "string"}}}
RETRY_AFTER: Schema = {"Retry-After": {"required": True, "description": "Seconds.", "schema": {"type": "integer"}}}


class _UntitledFieldsGenerator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


class OperationSchema(AutoSchema):
    def get_operation(
        self, path: str, path_regex: str, path_prefix: str, method: str, registry: ComponentRegistry
    ) -> Schema | None:
        self.registry, self.path, self.path_prefix, self.method = registry, path, path_prefix, method.upper()
        operation: Operation | None = getattr(getattr(self.view, method.lower()), "operation", None)
        if operation is None:
            return None
        summary, _, description = (inspect.getdoc(operation.handler) or "").partition("\n\n")
        operation_schema: Schema = {
            "operationId": operation.name,
            "summary": summary,
            "description": description,
            "tags": self.get_tags(),
            "security": self._build_security(),
            "parameters": self._build_parameters(operation),
            "requestBody": self._build_request_body(operation),
            "responses": {**self._build_success_responses(operation), **self._build_error_responses(operation)},
        }
        return {key: value for key, value in operation_schema.items() if value}

    def _build_security(self) -> list[Schema]:
        """Return the security requirements. `{}` means that credentials are optional."""
        schemes = [scheme for scheme in self.get_auth() if scheme]
        requires_authentication = {"not_authenticated", "forbidden"} & set(getattr(self.view, "errors", ()))
        return schemes if schemes and requires_authentication else [*schemes, {}]

    def _register_components(self, components: dict[str, Schema]) -> None:
        for name, schema in components.items():
            component = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, name)
            self.registry.register_on_missing(component)
            if self.registry[component].schema != schema:
                warn(f"Two different schemas are named {name}. Rename one.")

    def _build_schema(self, hint: Any, mode: JsonSchemaMode = "validation") -> Schema:
        roots, definitions = TypeAdapter.json_schemas(
            [("root", mode, TypeAdapter(hint))],
            ref_template=COMPONENTS + "{model}",
            schema_generator=_UntitledFieldsGenerator,
        )
        components = definitions.get("$defs", {})
        for name, component in components.items():
            # pydantic gives an alias such as `type GamePage = Page[Game]` the title of the generic class.
            if "title" in component:
                component["title"] = name
            for field in component.get("properties", {}).values():
                # Move the default to the description: openapi-typescript makes a field with a `default` required.
                if (default := field.pop("default", None)) is not None:
                    field["description"] = f"{field.get('description', '')} Default: {json.dumps(default)}.".lstrip()
        self._register_components(components)
        return roots["root", mode]

    def _build_parameters(self, operation: Operation) -> list[Schema]:
        parameters: list[Schema] = [
            {"name": name, "in": "path", "required": True, "schema": self._build_schema(operation.annotations[name])}
            for name in operation.inputs
            if name not in ("body", "query")
        ]
        if query := operation.inputs.get("query"):
            model = query.json_schema(ref_template=COMPONENTS + "{model}", schema_generator=_UntitledFieldsGenerator)
            self._register_components(model.get("$defs", {}))
            for name, schema in model["properties"].items():
                # A query string cannot express null: an optional parameter is omitted instead.
                if "anyOf" in schema:
                    schema = {**schema.pop("anyOf")[0], **{k: v for k, v in schema.items() if v is not None}}
                required = name in model.get("required", ())
                parameters.append({"name": name, "in": "query", "required": required, "schema": schema})
        if operation.idempotency_key:
            parameters.append(IDEMPOTENCY_KEY)
        if HTTPStatus.NOT_MODIFIED in operation.statuses:
            parameters.append(IF_NONE_MATCH)
        return parameters

    def _build_request_body(self, operation: Operation) -> Schema | None:
        if "body" not in operation.inputs:
            return None
        hint = operation.annotations["body"]
        required = not hasattr(hint, "model_fields") or any(f.is_required() for f in hint.model_fields.values())
        return {"required": required, "content": {"application/json": {"schema": self._build_schema(hint)}}}

    def _build_success_responses(self, operation: Operation) -> Schema:
        hint = operation.annotations["return"]
        body = get_args(hint)[0] if get_origin(hint) is RenderedResponse else hint
        responses: Schema = {}
        for status in operation.statuses:
            response: Schema = {"description": STATUS_TITLES[status]}
            responses[str(status)] = response
            if body is not type(None) and status != HTTPStatus.NOT_MODIFIED:
                response["content"] = {"application/json": {"schema": self._build_schema(body, "serialization")}}
            if HTTPStatus.NOT_MODIFIED in operation.statuses:
                response["headers"] = ETAG
        return responses

    def _build_error_responses(self, operation: Operation) -> Schema:
        self._register_components(ERROR_COMPONENTS)
        codes = {"invalid_request", "unavailable", *getattr(self.view, "errors", ()), *operation.errors}
        if "body" in operation.inputs:
            codes |= {"malformed_json", "request_timeout", "too_large", "unsupported_media_type"}
        if "{" in self.path:
            codes.add("not_found")
        if operation.idempotency_key:
            codes |= {"idempotency_key_reused", "rate_limited"}
        codes_by_status = defaultdict(list)
        for code in sorted(codes):
            codes_by_status[CODES[code][0]].append(code)
        return {
            str(status): _build_error_response(status, codes_by_status[status]) for status in sorted(codes_by_status)
        }


def _build_error_response(status: int, codes: list[str]) -> Schema:
    example = {
        "title": STATUS_TITLES[status],
        "status": status,
        "code": codes[0],
        "detail": Problem(codes[0]).detail,
    }
    response: Schema = {
        "description": "\n".join(f"- `{code}`: {CODES[code][1]}" for code in codes),
        "content": {"application/problem+json": {"schema": {"$ref": COMPONENTS + "Problem"}, "example": example}},
    }
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        response["headers"] = RETRY_AFTER
    return response
