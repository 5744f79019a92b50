from contextlib import ExitStack

import pytest


@pytest.fixture
def new_page(browser):
    """Makes pages with no network. A script error or a failed or outside request fails the test."""
    faults = []

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def make(width=1280, height=720, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        stack.enter_context(context)
        context.route(lambda url: not url.startswith(("file:", "http://127.0.0.1:")), refuse)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        page.on("console", lambda m: m.type == "error" and faults.append(f"{m.text} {m.location}"))
        return page

    with ExitStack() as stack:
        yield make
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()
