from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from challenges.models import Deal
from common.availability import require_accurate_clock
from common.pools import Pool, run_in_pool
from common.problems import Problem
from common.queries import is_server_read_only
from common.responses import build_response


@run_in_pool(Pool.FAST)
@csrf_exempt
def check_liveness(request: HttpRequest) -> HttpResponse:
    return build_response({"status": "ok"}).to_response(request)


@run_in_pool(Pool.FAST)
@csrf_exempt
def check_readiness(request: HttpRequest) -> HttpResponse:
    """Check the database and the clock. Games and boards keep working without Redis."""
    Deal.objects.exists()
    if connection.vendor == "postgresql" and is_server_read_only():
        connection.close()
        raise Problem("unavailable", "The database is read-only.", retry_after=2)
    require_accurate_clock()
    return check_liveness(request)
