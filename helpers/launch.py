"""The `regression-to-softmax` command: put the course in a folder and open it."""

import argparse
import os
import shutil
import sys
from pathlib import Path

FIRST_LESSON = "notebooks/01_multivariable_regression.ipynb"
PATTERNS = ("notebooks/0[1-3]_*.ipynb", "data/*.csv", "data/README.md")


def course_files() -> dict[Path, Path]:
    """Each file's place in a learner's folder, and its original: in the wheel, or the checkout."""
    package = Path(__file__).parent
    root = package / "course" if (package / "course").is_dir() else package.parent
    return {file.relative_to(root): file for glob in PATTERNS for file in sorted(root.glob(glob))}


def unpack(folder: Path) -> list[Path]:
    """Copy in the files that `folder` lacks, and return them. No existing file is touched."""
    added = []
    for name, original in course_files().items():
        copy = folder / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(copy.parent, os.W_OK):
            raise PermissionError(0, "Permission denied")
        if not os.path.lexists(copy):
            # Renamed last, so that an interrupted copy is never taken for the learner's work.
            draft = copy.with_name(f".{copy.name}.part")
            shutil.copyfile(original, draft)
            draft.rename(copy)
            added.append(name)
    return added


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="regression-to-softmax",
        description="Put the course's notebooks and data in FOLDER, and open lesson 1 in "
        "JupyterLab. Missing files are restored; files that are there are never overwritten.",
    )
    parser.add_argument(
        "folder", metavar="FOLDER", nargs="?", default=parser.prog, help="default: %(default)s"
    )
    parser.add_argument("--no-launch", action="store_true", help="do not start JupyterLab")
    options = parser.parse_args(arguments)
    folder = Path(options.folder).expanduser().absolute()
    try:
        added = unpack(folder)
    except OSError as error:
        sys.exit(f"Cannot write to {folder} ({error.strerror}). Choose another folder.")
    print(f"The course is in {folder}. Files added: {len(added)}.", flush=True)
    if not options.no_launch:
        from jupyterlab.labapp import LabApp  # slow to import, so only when it is needed

        # Jupyter will not start as root unless told to, and in a container there is no one else.
        as_root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        start = f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}"
        LabApp.launch_instance([f"--ServerApp.root_dir={folder}", start, *as_root])


if __name__ == "__main__":
    main()
