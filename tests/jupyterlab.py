"""A real JupyterLab, started as a reader starts it, for browser tests and benchmarks."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import expect


@contextmanager
def jupyterlab(folder, command=(sys.executable, "-m", "cfguide")):
    """Run `cfguide lab` on a folder, and give the address that it prints, token included."""
    log, home = folder / "server.log", folder / ".jupyter"
    private = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    options = ["--no-browser", "--ip=127.0.0.1", "--LabApp.expose_app_in_browser=True"]
    settings = home / "CONFIG/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    # Cells that are scrolled out of sight would otherwise be missing from the page.
    (settings / "tracker.jupyterlab-settings").write_bytes(b'{"windowingMode": "none"}')
    with log.open("wb") as output:
        server = subprocess.Popen(
            [*command, "lab", folder, *options],
            stdout=output,
            stderr=output,
            cwd=folder,
            env=os.environ | private,
        )
    try:
        deadline, pattern = time.time() + 120, rb"http://127.0.0.1:\d+/\S*\?token=\w+"
        while not (found := re.search(pattern, log.read_bytes())):
            assert server.poll() is None and time.time() < deadline, log.read_bytes()
            time.sleep(0.1)
        yield found[0].decode()
    finally:
        server.terminate()
        server.wait(60)


def run_notebook(page, address, name):
    """Open a notebook and run all its cells."""
    page.goto(re.sub(r"/lab\S*\?", f"/lab/tree/{name}?reset&", address))
    expect(page.locator(".jp-StatusBar-Left, #jp-main-statusbar").first).to_contain_text(
        "Idle", timeout=120_000
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
