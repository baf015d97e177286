"""The content security policy, and upgrades."""

import os

import pytest
from playwright.sync_api import expect

from web.headers import PUBLIC_DIRECTORY, compute_release_digest

pytestmark = [pytest.mark.once, pytest.mark.slow]


def test_every_file_is_revalidated_against_one_release(site):
    paths = [file.relative_to(PUBLIC_DIRECTORY).as_posix() for file in PUBLIC_DIRECTORY.rglob("*.*")]
    etag = site.http.get(site.url).headers["ETag"]
    for path in paths:
        url = f"{site.url}/{path.removesuffix('index.html')}"
        assert site.http.get(url, headers={"If-None-Match": etag}).status_code == 304
        after_upgrade = site.http.get(url, headers={"If-None-Match": '"an earlier release"'})
        assert (after_upgrade.status_code, after_upgrade.headers["Cache-Control"]) == (200, "no-cache")


def test_the_release_digest_depends_on_content_not_size_or_mtime(tmp_path):
    for directory, text in (("old", "let a"), ("new", "let b")):
        (tmp_path / directory).mkdir()
        (tmp_path / directory / "app.js").write_text(text)
        os.utime(tmp_path / directory / "app.js", (1, 1))
    assert compute_release_digest(tmp_path / "old") != compute_release_digest(tmp_path / "new")


def test_the_page_reloads_if_a_module_is_from_another_release(open_tab):
    tab = open_tab()
    navigation_urls = []
    tab.page.on("request", lambda request: request.is_navigation_request() and navigation_urls.append(request.url))
    other_release_headers = {"Content-Type": "text/javascript", "Server-Timing": 'release;desc="other"'}
    tab.page.route(
        "**/formatting.js", lambda route: route.fulfill(headers=other_release_headers, body="export {}"), times=1
    )

    tab.page.goto(tab.site.url)

    expect(tab.get_heading("Today’s deal")).to_be_visible()
    assert len(navigation_urls) == 2


def test_trusted_types_block_inner_html_assignment(open_tab):
    tab = open_tab().open("/rules")
    error_name = tab.page.evaluate("try { document.body.innerHTML = '<b>bold</b>' } catch (error) { error.name }")
    assert error_name == "TypeError"
    expect(tab.get_heading("How to play")).to_be_visible()
    assert "TrustedHTML" in tab.errors.pop()
