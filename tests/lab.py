"""A real JupyterLab on loopback, started by the course's own command, in Chromium."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

SETTINGS = {
    # Every cell is laid out at once, so that tests can find those that are out of view.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false"},
}
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextmanager
def server(folder, python=sys.executable):
    """Unpack the course into `folder` and serve it. Give the server's own description."""
    for plugin, values in SETTINGS.items():
        file = folder / f"config/lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    offline = {
        "ServerApp": {"open_browser": False},
        "LabApp": {
            "open_browser": False,
            "news_url": None,
            "extension_manager": "readonly",
            "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        },
    }
    (folder / "config/jupyter_server_config.json").write_text(json.dumps(offline))
    places = {
        "JUPYTER_CONFIG_DIR": str(folder / "config"),
        "JUPYTER_RUNTIME_DIR": str(folder / "run"),
    }
    command = [python, "-m", "helpers.launch", folder / "course"]
    process = subprocess.Popen(command, cwd=folder, env=os.environ | places)
    try:
        deadline = time.monotonic() + 60
        while not list(folder.glob("run/jpserver-*-open.html")):
            assert process.poll() is None and time.monotonic() < deadline, "no server started"
            time.sleep(0.2)
        yield json.loads(next(folder.glob("run/jpserver-*.json")).read_text())
    finally:
        process.terminate()
        process.wait(30)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright  # not installed by `make test`

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "Chromium must be on PATH"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)
        page = browser.new_page(viewport={"width": 1400, "height": 1000})
        page.set_default_timeout(120_000)
        yield page
        browser.close()


def run_all(page):
    """Run the open lesson, and wait for its last code cell."""
    page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
    for menu, item in ("Edit", "Clear Outputs of All Cells"), ("Run", "Run All Cells"):
        page.get_by_role("menuitem", name=menu, exact=True).click()
        page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()
    page.locator(".jp-OutputArea", has_text="Solved 0 of").wait_for()
