"""Re-run notebooks and save their outputs, without anything that changes from run to run."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def rerun(path: Path) -> None:
    """The file is replaced only after every cell has run."""
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": str(path.parent)}}
    NotebookClient(
        notebook, resources=resources, record_timing=False, coalesce_streams=True
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # A saved widget has no kernel behind it. Without it, viewers show its picture.
            output.get("data", {}).pop(WIDGET, None)
    save(notebook, path)


def save(notebook: nbformat.NotebookNode, path: Path) -> None:
    """Each picture takes its cell's alt text."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}) and "alt" in cell.metadata:
                output.metadata.setdefault("image/png", {})["alt"] = cell.metadata.alt
    draft = path.with_suffix(".saving")
    draft.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    draft.replace(path)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(f"Running {name}", flush=True)
        rerun(Path(name))
