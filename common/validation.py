"""Parsing and validation of request input."""

import datetime as dt
import re
from codecs import BOM_UTF8
from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated, Any
from uuid import UUID

from django.http import HttpRequest
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetPydanticSchema,
    PlainValidator,
    TypeAdapter,
    ValidationError,
    WithJsonSchema,
)
from pydantic_core import ErrorDetails, PydanticUseDefault, core_schema

from common.problems import Problem, build_validation_problem
from tripeaks.json_numbers import convert_whole_float

MAX_FIELD_ERRORS = 10


def _use_default_if_empty(value: object) -> object:
    if value == "":
        raise PydanticUseDefault
    return value


def _convert_zero_to_none(value: object) -> object:
    return None if value == 0 and value is not False else value


# A serializer with no null, such as Unity's JsonUtility, writes an unset string as "" and an unset number as 0.
_EMPTY_AS_ABSENT = BeforeValidator(_use_default_if_empty)
UnusedNumber = Annotated[None, BeforeValidator(_convert_zero_to_none)]
"""A numeric field of another member of the same union. It accepts only null and 0."""


class Body(BaseModel):
    # Reject unknown fields: a misspelled option would otherwise be silently ignored.
    model_config = ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        """Parse "" in an optional field as absent. Required and omitted fields run no extra validator."""
        super().__pydantic_init_subclass__(**kwargs)
        if optional_fields := [field for field in cls.model_fields.values() if not field.is_required()]:
            for field in optional_fields:
                field.metadata = [*field.metadata, _EMPTY_AS_ABSENT]
            cls.model_rebuild(force=True)


class Query(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


def _reject_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("Text may not hold a NUL character.")
    return text


def parse_date(text: object) -> dt.date:
    if not isinstance(text, str) or not re.fullmatch(r"\d{4}-\d\d-\d\d", text, re.ASCII):
        raise ValueError("Write a date as YYYY-MM-DD, such as 2027-01-02.")
    try:
        return dt.date.fromisoformat(text)
    except ValueError:
        raise ValueError(f"The calendar has no {text}. A date is YYYY-MM-DD.") from None


def restrict_to(choices: Iterable[str]) -> GetPydanticSchema:
    """Annotate a `str` as one of `choices`, such as a model's `TextChoices`. The schema is that of a `Literal`."""
    return GetPydanticSchema(lambda *_: core_schema.literal_schema([*map(str, choices)]))


UUID_ADAPTER = TypeAdapter(UUID)
ACCEPT_WHOLE_FLOAT = BeforeValidator(convert_whole_float)
NO_NUL = AfterValidator(_reject_nul)
Date = Annotated[
    dt.date,
    PlainValidator(parse_date),
    WithJsonSchema({"type": "string", "format": "date", "examples": ["2027-01-02"]}),
]


def parse_body[Value](request: HttpRequest, adapter: TypeAdapter[Value]) -> Value:
    content = request.body.removeprefix(BOM_UTF8).strip()
    if content and request.content_type != "application/json":
        raise Problem("unsupported_media_type", "Send the body with Content-Type: application/json.")
    return parse_json(content or b"{}", adapter, "body")


def parse_json[Value](content: str | bytes, adapter: TypeAdapter[Value], name: str) -> Value:
    try:
        return adapter.validate_json(content)
    except ValidationError as error:
        first_error = error.errors()[0]
        if first_error["type"] == "json_invalid":
            raise Problem("malformed_json", f"{first_error['msg']}. The {name} must be JSON in UTF-8.") from None
        raise _build_problem(error, name) from None


def parse_value[Value](value: Any, adapter: TypeAdapter[Value], name: str) -> Value:
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        if error.errors()[0]["type"] == "uuid_parsing" and name.endswith("_id"):
            raise Problem("not_found", f"No such {name.removesuffix('_id')}.") from None
        raise _build_problem(error, name) from None


def _build_problem(error: ValidationError, default_field: str) -> Problem:
    field_errors = error.errors(include_url=False)[:MAX_FIELD_ERRORS]
    return build_validation_problem(
        *(
            (_get_error_field(field_error) or default_field, _get_error_detail(field_error))
            for field_error in field_errors
        )
    )


def _get_error_detail(field_error: ErrorDetails) -> str:
    """Return the client-facing message. pydantic's union errors mention tags and discriminators, which are internal."""
    if field_error["type"] == "union_tag_not_found":
        return "Field required"
    if field_error["type"] == "union_tag_invalid":
        return f"Input should be one of {field_error['ctx']['expected_tags']}"
    return field_error["msg"].removeprefix("Value error, ")[:300]


def _get_error_field(field_error: ErrorDetails) -> str:
    location = field_error["loc"]
    if field_error["type"].startswith("union_tag"):
        location = (*location, field_error["ctx"]["discriminator"].strip("'"))
    # Bodies nest only through lists, so a string followed by another string is a union tag, not a key of the body.
    keys = [
        segment
        for segment, next_segment in pairwise((*location, 0))
        if isinstance(segment, int) or isinstance(next_segment, int)
    ]
    return ".".join(str(key)[:50] for key in keys)
