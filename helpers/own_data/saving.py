"""Writing a CSV file that Excel opens rightly, without overwriting anything."""

import csv
import io
import math
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..language import _

FORMULA = re.compile(r"\s*[=+\-@].", re.DOTALL)
NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


def save_csv(rows: Iterable[Iterable[Any]], wanted: Path) -> str:
    """Save as `wanted`, or under the next free name. Return a sentence that says where."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    content = text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Korean
    path, number = wanted, 1
    try:
        while path.exists() or path.is_symlink():
            if path.is_file() and path.read_bytes() == content:
                return _("{path} is already there, with the same content.").format(path=path)
            number += 1
            path = wanted.with_stem(f"{wanted.stem}_{number}")
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise InputError(
            _("Could not save {path}: {reason}.").format(path=path, reason=error.strerror)
        ) from None
    if path == wanted:
        return _("Saved {path}").format(path=path)
    return _("Saved {path}, as {name} holds something else.").format(path=path, name=wanted.name)


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.10g}" if math.isfinite(value) else ""
    text = "" if value is None else str(value)
    # A spreadsheet would run such text as a formula, unless an apostrophe comes first.
    return f"'{text}" if FORMULA.match(text) and not NUMBER.fullmatch(text) else text
