"""How long the built site takes to show a frame."""

import shutil

import numpy as np
from playwright.sync_api import sync_playwright

from tools.notebooks import ROOT

# Milliseconds from a control's event to the animation frame that paints the new picture.
STOPWATCH = """figure => {
  let began;
  window.times ??= [];
  figure.addEventListener("input", () => (began = performance.now()), true);
  new MutationObserver(async () => {
    await figure.querySelector("img").decode().catch(() => {});
    requestAnimationFrame(() => times.push(performance.now() - began));
  }).observe(figure.querySelector("img"), { attributeFilter: ["src"] });
}"""


def time_frames(chapters):
    times = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for chapter in chapters:
            page.goto((ROOT / "docs/_build/html" / f"{chapter.stem}.html").as_uri())
            page.wait_for_timeout(1500)
            for explorer in page.locator(".explorer").all():
                explorer.evaluate(STOPWATCH)
                for control in explorer.locator("select, [type=range], input:checked").all():
                    control.focus()
                    for key in ["ArrowDown", "ArrowDown", "ArrowUp"]:
                        page.wait_for_timeout(100)
                        page.keyboard.press(key)
            times += page.evaluate("times")
    median, high, worst = np.percentile(times, [50, 95, 100])
    print(f"{len(times)} moves: median {median:.0f} ms, 95% {high:.0f} ms, worst {worst:.0f} ms")
