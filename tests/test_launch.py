import os

import pytest
from lessons import ROOT

from helpers import launch


def test_a_second_run_restores_files_and_keeps_edits(tmp_path):
    folder = tmp_path / "my course"
    launch.main([str(folder), "--no-launch"])
    assert len(list(folder.glob("notebooks/*.ipynb"))) >= 3
    (folder / launch.FIRST_LESSON).write_text("my work")
    (folder / "data/penguins.csv").unlink()
    launch.main([str(folder), "--no-launch"])
    assert (folder / launch.FIRST_LESSON).read_text() == "my work"
    assert (folder / "data/penguins.csv").read_bytes() == (ROOT / "data/penguins.csv").read_bytes()


def test_an_interrupted_copy_is_done_again(tmp_path, monkeypatch):
    def interrupted(original, draft):
        draft.write_text("half")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(launch.shutil, "copyfile", interrupted)
        launch.unpack(tmp_path)
    launch.unpack(tmp_path)
    assert (tmp_path / launch.FIRST_LESSON).read_bytes() == (
        ROOT / launch.FIRST_LESSON
    ).read_bytes()
    assert not list(tmp_path.rglob("*.part"))


def test_an_unusable_folder_gets_one_line(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Cannot write to .*file"):
        launch.main([str(tmp_path / "file"), "--no-launch"])
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions do not bind root
    with pytest.raises(SystemExit, match="Permission denied"):
        launch.main([str(tmp_path), "--no-launch"])
