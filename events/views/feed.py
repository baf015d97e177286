from typing import Annotated, TypedDict

from pydantic import Field

from accounts.authentication import PlayerView
from common.pagination import MAX_PAGE_SIZE
from common.pools import Pool
from common.validation import Query
from common.views import operation
from events.feed import Cursor, read_events
from events.schemas import Event, serialize_event
from events.signals import feed_reading


class EventQuery(Query):
    after: Cursor | None = None
    """The `cursor` of an earlier response. Without it, the feed starts at its oldest event."""
    limit: int = Field(MAX_PAGE_SIZE, ge=1, le=MAX_PAGE_SIZE)


class EventList(TypedDict):
    results: list[Event]
    cursor: Annotated[str, Field(description="Opaque. Send it as `after` to get the events that follow.")]


class EventListView(PlayerView):
    @operation("listEvents", pool=Pool.FAST)
    def get(self, query: EventQuery) -> EventList:
        """My events of the last 30 days, oldest first

        A reader that follows `cursor` gets each event once and in order. Fewer results than `limit` means no more yet.
        """
        feed_reading.send(EventListView, player_id=self.player.id)
        after = query.after or 0
        events = read_events({self.player.id: after}, query.limit)
        return {"results": list(map(serialize_event, events)), "cursor": str(events[-1].sequence if events else after)}
