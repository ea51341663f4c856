"""The two ways in without a checkout, each in a new environment."""

import subprocess
import sys

import pytest
from lessons import ROOT

pytestmark = pytest.mark.install


# Both must hold every file. Each runs one edition, so that no lesson is run twice.
@pytest.mark.parametrize("source, edition", [("wheel", "notebooks/ko"), ("git", "notebooks")])
def test_the_lessons_run_from_an_unpacked_folder(source, edition, tmp_path):
    def run(*command):
        subprocess.run(command, cwd=tmp_path, check=True)

    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT)
        (package,) = tmp_path.glob("*.whl")
    else:
        package = f"git+{ROOT.as_uri()}"  # the last commit
    run(sys.executable, "-m", "venv", "env")
    programs, course = tmp_path / "env/bin", tmp_path / "my course"
    lock = ROOT / "requirements.lock"
    run(programs / "python", "-m", "pip", "install", "-q", "-c", lock, package, "nbval")
    run(programs / "regression-to-softmax", course, "--no-launch", "--language", "ko")
    for folder in "notebooks", "notebooks/ko":
        assert len(list(course.glob(f"{folder}/*.ipynb"))) == 3
    (installed,) = tmp_path.glob("env/lib/*/site-packages")
    assert list(installed.glob("helpers/plots/**/*.[ot]tf"))
    assert (installed / "jupyterlab_language_pack_ko_KR").is_dir()
    lessons = sorted(course.glob(f"{edition}/*.ipynb"))
    run(programs / "python", "-m", "pytest", "-q", "--nbval", "--nbval-current-env", *lessons)
