import pytest

from tests.support.programs import launch_chromium

pytestmark = [pytest.mark.once, pytest.mark.slow]


def test_the_docs_page_renders_and_calls_the_api_without_external_requests(api_server):
    external_urls, errors = [], []

    def block_external_request(route):
        if route.request.url.startswith(f"{api_server}/"):
            route.continue_()
        else:
            external_urls.append(route.request.url)
            route.abort()

    with launch_chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(120_000)
        page.route("**", block_external_request)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(f"{api_server}/api/docs")
        page.get_by_text("Start as a guest").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        assert '"is_guest": true' in page.locator(".live-responses-table pre").first.inner_text()
    assert (external_urls, errors) == ([], [])
