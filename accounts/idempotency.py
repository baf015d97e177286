"""`Idempotency-Key` handling. A key reserves an id, and the primary key constraint allows one row with that id."""

import datetime as dt
from collections.abc import Callable
from hashlib import sha256
from typing import Protocol
from uuid import UUID, uuid4

import orjson
from django.db import IntegrityError
from rest_framework.request import Request

from accounts import rate_limits
from accounts.models import Reservation
from common.problems import Problem, build_validation_problem
from common.validation import Body

KEY_LIFETIME = dt.timedelta(days=1)
MAX_KEY_LENGTH = 255


class HasId(Protocol):
    id: UUID


def create_once[Resource: HasId](
    request: Request,
    player_id: int,
    body: Body | None,
    find: Callable[[UUID], Resource | None],
    create: Callable[[UUID], tuple[Resource, bool]],
) -> tuple[Resource, bool]:
    """Create a resource at most once per idempotency key. Return the resource and whether it is new.

    `create` receives an id, which it need not use, and returns the same pair. A retry loads the resource with `find`.
    """
    reservation = reserve_key(request, player_id, body)
    if reservation is None:
        return create(uuid4())
    if existing := find(reservation.answer_id or reservation.id):
        return existing, reservation.answer_id is None
    try:
        resource, is_new = create(reservation.id)
    except IntegrityError, Problem:
        # A concurrent retry may have created the resource first.
        if existing := find(reservation.id):
            return existing, True
        raise
    if resource.id != reservation.id:
        Reservation.objects.filter(id=reservation.id).update(answer_id=resource.id)
    return resource, is_new


def reserve_key(request: Request, player_id: int, body: Body | None) -> Reservation | None:
    """Return the key's reservation, or None if there is no key. Raise if a different request has used the key."""
    return _get_or_create_reservation(request, player_id, body)[0]


def is_retry(request: Request, player_id: int, body: Body | None) -> bool:
    """Reserve the request's idempotency key and return whether it was already reserved.

    Call this in the transaction that does the work, so that a failed request rolls back its reservation.
    """
    return _get_or_create_reservation(request, player_id, body)[1]


def _get_or_create_reservation(request: Request, player_id: int, body: Body | None) -> tuple[Reservation | None, bool]:
    """Return the reservation (None if the request has no key) and whether it already existed."""
    key = request.META.get("HTTP_IDEMPOTENCY_KEY")
    if key is None:
        return None, False
    if not 0 < len(key) <= MAX_KEY_LENGTH:
        raise build_validation_problem(
            ("Idempotency-Key", f"Send 1 to {MAX_KEY_LENGTH} ASCII characters, such as a UUID.")
        )
    request_digest = sha256(orjson.dumps([request.path, body and dict(body)], default=repr)).digest()
    lookup = {"player_id": player_id, "key_digest": sha256(key.encode(errors="replace")).digest()}
    reservation, is_new = Reservation.objects.filter(**lookup).first(), False
    if reservation is None:
        rate_limits.IDEMPOTENCY_KEYS.consume(player_id)
        reservation, is_new = Reservation.objects.get_or_create(**lookup, defaults={"request_digest": request_digest})
    if reservation.request_digest != request_digest:
        raise Problem("idempotency_key_reused")
    return reservation, not is_new
