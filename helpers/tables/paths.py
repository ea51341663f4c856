"""Finding the file that a learner means."""

import filecmp
import unicodedata
from os import PathLike
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..language import _
from .cells import listed, nearest


class NoSuchFile(InputError, FileNotFoundError):
    """A path that leads to no file."""


def find_file(given: Any) -> Path:
    """The one file that a path names, from the notebook's folder or from the course's."""
    if not isinstance(given, str | PathLike):
        raise InputError(
            _("A file's name in quotes or a DataFrame was expected, not {kind}.").format(
                kind=type(given).__name__
            )
        )
    path = Path(given).expanduser()
    exact = path.is_absolute() or ".." in path.parts
    places = [(folder / path).resolve() for folder in ([Path.cwd()] if exact else _folders())]
    # A Mac stores Hangul and accents in pieces, and a keyboard types them whole.
    spelt = [Path(unicodedata.normalize(form, str(p))) for p in places for form in ("NFC", "NFD")]
    found = [place for place in dict.fromkeys(places + spelt) if place.is_file()]
    if not found:
        folders = list(dict.fromkeys(place.parent for place in places))
        folders = [folder for folder in folders if folder.is_dir()] or folders[:1]
        near = [file.name for folder in folders for file in folder.glob("*.*")]
        message = _("There is no file '{name}' in {folders}.")
        raise NoSuchFile(
            message.format(name=path.name, folders=listed(folders)) + nearest(path.name, near)
        )
    for other in found[1:]:
        if not filecmp.cmp(found[0], other, shallow=False):
            raise InputError(
                _(
                    "Two different files are called '{name}': {first} and {second}. "
                    "Rename one, or give the whole path."
                ).format(name=given, first=found[0], second=other)
            )
    return found[0]


def _folders() -> list[Path]:
    """Where a file may have been uploaded. Lessons run in notebooks/ or in a folder inside it."""
    here = Path.cwd()
    root = next((f.parent for f in (here, here.parent) if f.name == "notebooks"), here)
    return [here, root, root / "notebooks", root / "data"]
