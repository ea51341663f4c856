"""Finding the file that a learner means, and handing it to the right reader."""

import csv
import filecmp
import unicodedata
import zipfile
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
from python_calamine import CalamineError

from ..errors import InputError
from ..language import _
from .table import MAX_BYTES, Options, Table, from_frame
from .text_files import read_text
from .wording import listed, nearest, refuse_above
from .workbooks import read_workbook


class NoSuchFile(InputError, FileNotFoundError):
    """A path that leads to no file."""


def read_table(source: Any, options: Options) -> Table:
    """The cells of a text file, a workbook or a DataFrame."""
    if isinstance(source, pd.DataFrame):
        return from_frame(source, options.decimal)
    if not isinstance(source, str | PathLike):
        message = _("A file's name in quotes or a DataFrame was expected, not {kind}.")
        raise InputError(message.format(kind=type(source).__name__))
    path = find_file(Path(source).expanduser())
    refuse_above(MAX_BYTES, path.stat().st_size, _("bytes"))
    if path.suffix.lower() in (".xls", ".ods", ".numbers", ".zip", ".gz", ".pdf", ".json"):
        message = _("{suffix} files cannot be read: save the table as CSV or xlsx.")
        raise InputError(message.format(suffix=path.suffix))
    reader = read_workbook if path.suffix.lower() in (".xlsx", ".xlsm") else read_text
    try:
        return reader(path, options)
    except (UnicodeError, LookupError) as error:
        message = _("{name} cannot be decoded ({error}): pass its encoding=.")
        raise InputError(message.format(name=path.name, error=error)) from None
    except (csv.Error, pd.errors.ParserError, zipfile.BadZipFile, CalamineError, OSError) as error:
        message = _("{name} cannot be read as a table: {error}")
        raise InputError(message.format(name=path.name, error=str(error).strip())) from None


def find_file(path: Path) -> Path:
    """The one file that a path names, from the notebook's folder or from the course's."""
    exact = path.is_absolute() or ".." in path.parts
    # A Mac stores Hangul and accents in pieces, and a keyboard types them whole.
    spellings = [str(path), *(unicodedata.normalize(form, str(path)) for form in ("NFC", "NFD"))]
    folders = [Path.cwd()] if exact else _folders()
    places = dict.fromkeys(folder / spelling for folder in folders for spelling in spellings)
    found = [place.parent.resolve() / place.name for place in places if place.is_file()]
    if not found:
        folders = list(dict.fromkeys(place.parent.resolve() for place in places))
        folders = [folder for folder in folders if folder.is_dir()] or folders[:1]
        near = [file.name for folder in folders for file in folder.glob("*.*")]
        # Compared without their endings, or any two CSV files would look alike.
        alike = [name for name in near if nearest(path.stem, [Path(name).stem], cutoff=0.65)]
        message = _("There is no file '{name}' in {folders}.")
        raise NoSuchFile(
            message.format(name=path.name, folders=listed(folders)) + nearest(path.name, alike)
        )
    for other in found[1:]:
        if not filecmp.cmp(found[0], other, shallow=False):
            raise InputError(
                _(
                    "Two different files are called '{name}': {first} and {second}. "
                    "Rename one, or give the whole path."
                ).format(name=path, first=found[0], second=other)
            )
    return found[0]


def _folders() -> list[Path]:
    """Where a file may have been uploaded. Lessons run in notebooks/ or in a folder inside it."""
    here = Path.cwd()
    root = next((f.parent for f in (here, here.parent) if f.name == "notebooks"), here)
    return [here, root, root / "notebooks", root / "data"]
