import json
import subprocess
from pathlib import Path

import pytest

from tests.support.api_client import ApiClient
from tests.support.programs import require_program

pytestmark = pytest.mark.once

CLOCK_MODULE = Path(__file__).parents[2] / "web/public/js/api/clock.js"
CLOCK_SCRIPT = """
Date.now = () => 0;
const results = [];
let requestCount = 0;
globalThis.fetch = async () => {
  if (++requestCount === 1) throw new TypeError("network error");
  return Response.json({ now: "2027-01-02T12:00:00.000000Z" });
};
async function receiveResponses(cacheControl, hour) {
  const headers = { "Cache-Control": cacheControl, Date: `Sat, 02 Jan 2027 ${hour}:00:00 GMT` };
  await Promise.all([1, 2].map(() => syncClock(new Response("", { headers }), "/time")));
  results.push([requestCount, new Date(getServerTime()).toISOString().slice(0, 13)]);
}
await receiveResponses("public, max-age=60", "01");
await receiveResponses("public, max-age=60", "02");
await receiveResponses("public, no-cache", "03");
await receiveResponses("no-store", "13");
console.log(JSON.stringify(results));
"""


@pytest.mark.parametrize("token", [None, "tp_unknown"])
def test_time_needs_no_token_or_query_and_is_not_cacheable(db, clock, django_assert_num_queries, token):
    with django_assert_num_queries(0):
        response = ApiClient(token).send("GET", "/time")
    assert (response.json(), response["Cache-Control"]) == ({"now": "2027-01-02T12:00:00.000000Z"}, "no-store")


def test_the_web_client_ignores_the_date_header_of_a_cacheable_response():
    command = [require_program("node"), "--input-type=module"]
    script = CLOCK_MODULE.read_text() + CLOCK_SCRIPT
    result = subprocess.run(command, input=script, capture_output=True, text=True, timeout=60, check=True)
    expected = [[1, "1970-01-01T00"], [2, "2027-01-02T12"], [2, "2027-01-02T12"], [2, "2027-01-02T13"]]
    assert json.loads(result.stdout) == expected
