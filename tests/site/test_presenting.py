"""Presenting from a running JupyterLab, by the menus that docs/teaching.md names."""

from playwright.sync_api import expect

from ..jupyterlab import jupyterlab, run_notebook

PATIENTLY = {"timeout": 60_000}
MENUS = [
    ("View", "Appearance", "Simple Interface"),
    ("View", "Appearance", "Presentation Mode"),
    ("View", "Collapse All Code"),
]


def test_presentation_mode_enlarges_the_prose_and_keeps_explorers_live(browser, tmp_path):
    with jupyterlab(tmp_path) as address, browser.new_context() as context:
        page = context.new_page()
        run_notebook(page, address, "01_who_is_like_me.ipynb")
        explorer, prose = page.locator(".cfguide-explorer").first, page.locator(".jp-Notebook p")
        explorer.wait_for(**PATIENTLY)
        size = "p => parseFloat(getComputedStyle(p).fontSize)"
        usual = prose.first.evaluate(size)
        for top, *items in MENUS:
            page.locator(".lm-MenuBar").get_by_text(top, exact=True).click()
            for item in items:
                page.locator(".lm-Menu").get_by_text(item, exact=True).click()
        assert prose.first.evaluate(size) > 1.15 * usual
        expect(page.locator(".jp-CodeCell .cm-editor:visible")).to_have_count(0)
        page.keyboard.press("Control+b")
        expect(page.locator("#filebrowser")).to_be_hidden()
        explorer.locator("select").first.select_option("Angelica")
        expect(explorer.locator(".cfguide-caption")).to_contain_text("Angelica", **PATIENTLY)
