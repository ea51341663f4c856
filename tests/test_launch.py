import contextlib
import json
import os
import re

import pytest
from lessons import ROOT

from helpers import language, launch

LESSON = f"notebooks/{launch.FIRST_LESSON}"


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    language.set_language("en")


def test_a_second_run_restores_files_and_keeps_edits(tmp_path):
    folder = tmp_path / "my course"
    launch.main([str(folder), "--no-launch"])
    assert len(list(folder.glob("notebooks/*.ipynb"))) >= 3
    (folder / LESSON).write_text("my work")
    (folder / "data/penguins.csv").unlink()
    launch.main([str(folder), "--no-launch"])
    assert (folder / LESSON).read_text() == "my work"
    assert (folder / "data/penguins.csv").read_bytes() == (ROOT / "data/penguins.csv").read_bytes()


def test_an_interrupted_copy_is_done_again(tmp_path, monkeypatch):
    def interrupted(original, draft):
        draft.write_text("half")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(launch.shutil, "copyfile", interrupted)
        launch.unpack(tmp_path)
    launch.unpack(tmp_path)
    assert (tmp_path / LESSON).read_bytes() == (ROOT / LESSON).read_bytes()
    assert not list(tmp_path.rglob("*.part"))


def test_an_unusable_folder_gets_one_line(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Cannot write to .*file"):
        launch.main([str(tmp_path / "file"), "--no-launch"])
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions do not bind root
    with pytest.raises(SystemExit, match="Permission denied"):
        launch.main([str(tmp_path), "--no-launch"])


def test_every_edition_is_unpacked(tmp_path):
    launch.unpack(tmp_path)
    for code in language.languages():
        folder = tmp_path / "notebooks" / ("" if code == "en" else code)
        assert len(list(folder.glob("*.ipynb"))) == 3, code


def test_korean_menus_leave_the_saved_settings_alone(tmp_path, monkeypatch):
    own = tmp_path / "settings"
    monkeypatch.setenv("JUPYTERLAB_SETTINGS_DIR", str(own))
    locale = "@jupyterlab/translation-extension/plugin.jupyterlab-settings"
    saved = {locale: '{"locale": "en"}', "theme": "dark"}
    for name, text in saved.items():
        (own / name).parent.mkdir(parents=True, exist_ok=True)
        (own / name).write_text(text)
    options = launch.lab_options(tmp_path, "ko")
    korean = tmp_path / "settings-ko"
    assert f"--LabApp.user_settings_dir={korean}" in options
    assert f"--LabApp.default_url=/lab/tree/notebooks/ko/{launch.FIRST_LESSON}" in options
    assert json.loads((korean / locale).read_text()) == {"locale": "ko_KR"}
    assert (korean / "theme").read_text() == "dark"
    (korean / "theme").write_text("light")
    launch.lab_options(tmp_path, "ko")
    assert (korean / "theme").read_text() == "light"
    assert {name: (own / name).read_text() for name in saved} == saved
    assert "user_settings_dir" not in " ".join(launch.lab_options(tmp_path, "en"))


def test_unwritable_settings_cost_only_the_menus(tmp_path, monkeypatch, capsys):
    (tmp_path / "file").touch()
    monkeypatch.setenv("JUPYTERLAB_SETTINGS_DIR", str(tmp_path / "file/settings"))
    options = " ".join(launch.lab_options(tmp_path, "ko"))
    assert "notebooks/ko/" in options and "user_settings_dir" not in options
    assert "menus are not translated" in capsys.readouterr().out


@pytest.mark.parametrize("last", ["--no-launch", "--help"])
def test_the_command_speaks_korean(last, tmp_path, capsys):
    with contextlib.suppress(SystemExit):
        launch.main([str(tmp_path), "--language", "ko", last])
    assert re.search("[가-힣]", capsys.readouterr().out.replace(str(tmp_path), ""))
