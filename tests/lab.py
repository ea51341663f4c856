"""A real JupyterLab on loopback, started by the course's own command, in Chromium."""

import gettext
import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.resources import files

SETTINGS = {
    # Every cell is laid out at once, so that tests can find those that are out of view.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false"},
}
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextmanager
def server(folder, *options, python=sys.executable):
    """Serve the course from `folder`, with these options. Give the server's own description."""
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
        "JUPYTER_DATA_DIR": str(folder / "data"),  # where the key that trusts notebooks is kept
        "JUPYTER_RUNTIME_DIR": str(folder / "run"),
    }
    command = [python, "-m", "helpers.launch", folder / "course", *options]
    process = subprocess.Popen(command, cwd=folder, env=os.environ | places)
    try:
        deadline = time.monotonic() + 60
        while not (folder / f"run/jpserver-{process.pid}-open.html").exists():
            assert process.poll() is None and time.monotonic() < deadline, "no server started"
            time.sleep(0.2)
        yield json.loads((folder / f"run/jpserver-{process.pid}.json").read_text())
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
        page = browser.new_page(viewport={"width": 1280, "height": 720})  # a small laptop
        page.set_default_timeout(120_000)
        yield page
        browser.close()


@dataclass(frozen=True)
class Lab:
    """JupyterLab in a page. Menus are named in English, whichever language it is shown in."""

    page: object
    language: str = "en"

    def word(self, english):
        """JupyterLab's own translation."""
        if self.language == "en":
            return english
        locale = {"ko": "ko_KR"}[self.language]
        folder = files(f"jupyterlab_language_pack_{locale}") / "locale"
        return gettext.translation("jupyterlab", folder, [locale]).gettext(english)

    def open(self, server, path=""):
        self.page.goto(f"{server['url']}{path}?token={server['token']}")
        self.wait_until_idle()

    def wait_until_idle(self):
        self.page.get_by_text(f"Python 3 (ipykernel) | {self.word('Idle')}").wait_for()

    def choose(self, menu, *items):
        self.page.get_by_role("menuitem", name=self.word(menu), exact=True).click()
        for item in items:
            self.page.locator(".lm-Menu-itemLabel").get_by_text(self.word(item), exact=True).click()

    def cell(self, source):
        """The first code cell that holds this text."""
        editor = self.page.locator(".cm-content", has_text=source)
        return self.page.locator(".jp-CodeCell", has=editor).first

    def run(self, cell, keys="Control+Enter"):
        cell.locator(".cm-content").click()
        self.page.keyboard.press(keys)

    def run_all(self):
        """Run the open lesson, as far as its last code cell, with no error or warning."""
        self.choose("Edit", "Clear Outputs of All Cells")
        self.choose("Run", "Run All Cells")
        end = self.page.locator(".jp-CodeCell").last.locator(".jp-OutputArea-output")
        errors = self.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
        end.or_(errors).first.wait_for()
        assert not errors.count(), errors.all_inner_texts()
        self.wait_until_idle()

    def save(self):
        def saved(response):
            return response.request.method == "PUT" and "/api/contents/" in response.url

        with self.page.expect_response(saved):
            self.page.keyboard.press("Control+s")
