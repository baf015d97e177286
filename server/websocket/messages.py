"""The messages that a client sends."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from common.validation import Body
from events.feed import Cursor


class AuthMessage(Body):
    type: Literal["auth"]
    token: str
    after: Cursor | None = None


class MovesMessage(BaseModel):
    """The other fields are the body of the REST call, and its view validates them."""

    model_config = ConfigDict(strict=True, extra="allow")

    type: Literal["moves"]
    id: str | Annotated[int, Field(ge=-(2**53), le=2**53)] | float
    game_id: Annotated[str, Field(pattern="^[!-.0-~]+$")]


class PingMessage(Body):
    type: Literal["ping"]


AUTH_ADAPTER = TypeAdapter(AuthMessage)
MESSAGE_ADAPTER: TypeAdapter[MovesMessage | PingMessage] = TypeAdapter(
    Annotated[MovesMessage | PingMessage, Field(discriminator="type")]
)
