"""Cursor pagination. A cursor is the signed sort key of the last row, so new rows never shift a page."""

from collections.abc import Callable, Sequence
from typing import Any, TypedDict
from urllib.parse import urlencode

from django.core import signing
from django.db.models import Q, QuerySet
from pydantic import Field
from rest_framework.request import Request

from common.problems import build_validation_problem
from common.validation import Query

MAX_PAGE_SIZE = 100


class PageQuery(Query):
    limit: int = Field(50, ge=1, le=MAX_PAGE_SIZE)
    cursor: str | None = Field(None, max_length=500)
    """Opaque. Follow `next` instead of building it."""


class Page[Item](TypedDict):
    # A `type` alias of a specialization gives it a component name in the OpenAPI document.
    next: str | None
    results: list[Item]


type FetchRows[Item] = Callable[[Any, int], Sequence[tuple[Any, Item]]]
"""Takes the sort key to continue after (None on the first page) and a limit. Returns (sort key, item) pairs."""


def paginate[Item](request: Request, query: PageQuery, fetch: FetchRows[Item]) -> Page[Item]:
    signer = signing.Signer(salt=request.path)
    try:
        after = None if query.cursor is None else signer.unsign_object(query.cursor)
    except signing.BadSignature:
        raise build_validation_problem(("cursor", "It is not one that this list gave out.")) from None
    rows = fetch(after, query.limit + 1)
    next_url = None
    if len(rows) > query.limit:
        # Pages are cached for everyone, so the link is built from validated values, never from the raw query string.
        parameters = {name: value for name, value in query if value != type(query).model_fields[name].default}
        parameters["cursor"] = signer.sign_object(rows[query.limit - 1][0])
        next_url = request.build_absolute_uri(f"?{urlencode(parameters)}")
    return {"next": next_url, "results": [item for _, item in rows[: query.limit]]}


def order_descending(rows: QuerySet[Any, Any], field: str, tiebreaker: str, after: Any) -> QuerySet[Any, Any]:
    """Order `rows` by `field` descending, then by `tiebreaker`. If given, start after the pair of values `after`."""
    if after:
        # The first filter is redundant, but it is the one that can use an index.
        rows = rows.filter(
            Q((f"{field}__lte", after[0])), Q((f"{field}__lt", after[0])) | Q((f"{tiebreaker}__gt", after[1]))
        )
    return rows.order_by(f"-{field}", tiebreaker)


def paginate_descending(
    request: Request, query: PageQuery, rows: QuerySet[Any, Any], field: str, tiebreaker: str = "id"
) -> Page[Any]:
    """Paginate `rows` in the order of `order_descending`. The cursor exposes `field` and `tiebreaker` to the client."""

    def fetch_rows(after: Any, limit: int) -> list[tuple[Any, Any]]:
        ordered = order_descending(rows, field, tiebreaker, after)[:limit]
        return [([str(getattr(row, field)), str(getattr(row, tiebreaker))], row) for row in ordered]

    return paginate(request, query, fetch_rows)
