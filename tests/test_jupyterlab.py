"""The guide in a real JupyterLab, under Chromium."""

import nbformat
import pytest
from playwright.sync_api import expect

from .jupyterlab import jupyterlab, run_notebook

PATIENTLY = {"timeout": 60_000}
SLOW_EXPLORER = """
import time, cfguide as cf
drawn = []
def draw(ax, step):
    drawn.append(step)
    time.sleep(0.3)
    return f"At step {step} of Ke$ha & A$AP, after {len(drawn)} drawings."
cf.explore(draw, step=range(60))
"""


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    slow = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SLOW_EXPLORER)])
    slow.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(slow, folder / "slow.ipynb")
    with jupyterlab(folder) as address:
        yield address


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1400, "height": 1000}) as context:
        yield context.new_page()


def test_it_opens_on_chapter_00_and_only_with_the_token(lab, page):
    assert page.request.get(lab.split("/lab")[0] + "/api/contents").status == 403
    page.goto(lab)
    expect(page.locator(".jp-Notebook h1")).to_contain_text("Start here", **PATIENTLY)
    expect(page.locator(".jp-OutputArea img").first).to_be_visible()
    assert "model not found" not in page.content()
    assert (
        page.evaluate("jupyterapp.hasPlugin('@jupyterlab/apputils-extension:announcements')")
        is False
    )


def test_switching_the_metric_changes_the_picture_and_the_caption(lab, page):
    run_notebook(page, lab, "07_side_by_side.ipynb")
    explorer = page.locator(".cfguide-explorer").first
    caption, picture = explorer.locator(".cfguide-caption"), explorer.locator("img")
    explorer.get_by_role("button", name="Euclidean").click(**PATIENTLY)
    expect(caption).to_contain_text("Euclidean", **PATIENTLY)
    before = picture.screenshot()
    explorer.get_by_role("button", name="Cosine").click()
    expect(caption).to_contain_text("osine", **PATIENTLY)
    assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    assert picture.screenshot() != before


def test_dragging_a_slider_queues_no_stale_frames(lab, page):
    run_notebook(page, lab, "slow.ipynb")
    page.locator(".noUi-handle").hover(**PATIENTLY)
    track = page.locator(".noUi-base").bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] + 20, track["y"], steps=59)
    page.mouse.up()
    caption = page.locator(".cfguide-caption")
    expect(caption).to_contain_text("At step 59 of Ke$ha & A$AP", **PATIENTLY)
    assert int(caption.inner_text().split()[-2]) < 30
