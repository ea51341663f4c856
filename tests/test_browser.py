from urllib.parse import urlparse

import pytest
from lab import chromium, run_all, server

pytestmark = pytest.mark.browser


def test_a_learner_runs_a_lesson_moves_a_slider_and_answers(tmp_path):
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    with server(tmp_path) as lab, chromium() as page:
        assert urlparse(lab["url"]).hostname in ("localhost", "127.0.0.1") and lab["token"]
        page.goto(f"{lab['url']}?token={lab['token']}")
        run_all(page)
        expect(page.locator("h1").first).to_contain_text("Multivariable regression")
        expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)

        explorer = page.locator(".jp-CodeCell", has_text="helpers.explore_fit")
        picture = explorer.locator("img.widget-image")
        before = picture.screenshot()
        address = picture.get_attribute("src")
        explorer.locator(".noUi-base").first.click()
        expect(picture).not_to_have_attribute("src", address)
        assert picture.screenshot() != before

        exercise = page.locator(".jp-CodeCell", has_text='check("mean_squared_error"')
        expect(exercise).to_contain_text("Not attempted")
        for function, verdict in ("sum", "you summed over the rows"), ("mean", "✓ Right."):
            exercise.locator(".cm-content").fill(
                f'check("mean_squared_error", lambda H, Y: np.{function}((H - Y) ** 2))'
            )
            page.keyboard.press("Control+Enter")
            expect(exercise.locator(".jp-OutputArea")).to_contain_text(verdict)
