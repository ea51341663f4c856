"""The two ways in without a checkout, each in a new environment."""

import subprocess
import sys

import pytest
from lessons import ROOT

pytestmark = pytest.mark.install


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_lessons_run_from_an_unpacked_folder(source, tmp_path):
    def run(*command):
        subprocess.run(command, cwd=tmp_path, check=True)

    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT)
        (package,) = tmp_path.glob("*.whl")
    else:
        package = f"git+{ROOT.as_uri()}"  # the last commit
    run(sys.executable, "-m", "venv", "env")
    programs = tmp_path / "env/bin"
    lock = ROOT / "requirements.lock"
    run(programs / "python", "-m", "pip", "install", "-q", "-c", lock, package, "nbval")
    run(programs / "regression-to-softmax", "my course", "--no-launch")
    assert len(list(tmp_path.glob("my course/notebooks/*.ipynb"))) == 3
    run(programs / "python", "-m", "pytest", "-q", "--nbval", "--nbval-current-env", "my course")
