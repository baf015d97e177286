import datetime as dt
from typing import TypedDict

from django.utils import timezone

from common.pools import Pool
from common.views import ApiView, operation


class ServerTime(TypedDict):
    now: dt.datetime


class ServerTimeView(ApiView):
    @operation("getTime", pool=Pool.FAST)
    def get(self) -> ServerTime:
        """The server's time

        It is never cached. Use it for countdowns, since a device's clock may be wrong.
        """
        return {"now": timezone.now()}
