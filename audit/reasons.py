from typing import Annotated

from pydantic import AfterValidator, Field

from accounts.names import normalize_text
from audit.models import MAX_REASON_LENGTH
from common.validation import NO_NUL


def _reject_blank(text: str) -> str:
    if not normalize_text(text):
        raise ValueError("Give a reason.")
    return text.strip()


Reason = Annotated[
    str,
    Field(max_length=MAX_REASON_LENGTH, examples=["The solver's line, move for move."]),
    NO_NUL,
    AfterValidator(_reject_blank),
]
