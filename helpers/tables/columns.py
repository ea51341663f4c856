"""What a column is good for: a number, a set of categories, the target, or nothing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Array
from .cells import TableError, key, numeric_share, read_labels, read_numbers, sample_of, tidy

MAX_CLASSES = 100
MAX_INDICATORS = 1_000
MAX_UNASKED_CATEGORIES = 100
LESSONS = {
    "regression": "lesson 1 (task='regression')",
    "binary": "lesson 2 (task='binary')",
    "multiclass": "lesson 3 (task='multiclass')",
}
ID_NAME = re.compile(
    r"(?i:(^|[\W_]|student|user|^[pu])id$|^id[\W_]|^row ?names?$|phone$)|[a-z]I[dD]$"
    r"|번호$|학번|사번|연락처"
)
COUNTER_NAME = re.compile(
    r"(?i)^(no|nr|index|idx|row|obs|roll|s/n|#)\.?$| (no\.?|number)$|nummer$|순번|연번|순서"
)
DATE_NAME = re.compile(r"(?i)(^|[\W_])(date|datum|timestamp)$|날짜|일자$|월일$")
MONTHS = "january february march april may june july august september october november december"
MONTH = "|".join(name[:3] + f"({name[3:]})?" for name in MONTHS.split())
DATE = re.compile(
    r"(?i)\d{1,4}([-/.]) ?\d{1,2}\1 ?\d{1,4}(?!\d)|\d{4}[-/]\d\d$|\d+[년월] ?\d|\d{1,2}:\d\d"
    rf"|(\d{{1,2}}[-. ]+)?({MONTH})[-., ]+\d"
)


@dataclass(frozen=True)
class Column:
    """A column as numbers. For labels, the numbers are places in `labels`; NaN is missing."""

    name: str
    values: Array
    labels: list[str] | None = None
    unit: str = ""
    decimal: str | None = "."

    def among(self, rows: Array) -> "Column":
        """Only the chosen rows, and only the labels that occur in them."""
        values = self.values if rows.all() else self.values[rows]
        if self.labels is None:
            return replace(self, values=values)
        present = np.bincount(values.astype(int)) > 0
        places = (present.cumsum() - 1)[values.astype(int)]
        return Column(self.name, places, [self.labels[k] for k in np.flatnonzero(present)])


def read_column(name: str, cells: pd.Series, decimal: str | None, as_labels: bool) -> Column:
    """A column of numbers if at least half its cells are numbers, and of labels otherwise."""
    if not as_labels and numeric_share(cells) >= 0.5:
        values, unit, decimal = read_numbers(name, cells, decimal)
        return Column(name, values, None, unit, decimal)
    codes, labels = read_labels(cells)
    return Column(name, np.where(codes < 0, np.nan, codes), labels)


def why_not_a_feature(name: str, cells: pd.Series, has_others: bool) -> str | None:
    """The reason to leave out a column that nobody asked for, if there is one."""
    drawn = sample_of(cells)
    sample = drawn.dropna()
    if 2 * len(sample) < len(drawn):
        return "mostly empty"
    if not name:
        return "no name"
    texts = [] if cells.dtype.kind in "iuf" else [tidy(cell) for cell in sample]
    dated = 2 * sum(bool(DATE.match(text)) for text in texts) > len(sample)
    whole = cells.dtype.kind in "iuf" and bool((sample % 1 == 0).all())
    day_numbers = (
        not dated
        and DATE_NAME.search(name)
        and pd.to_numeric(sample, errors="coerce").min() > 10_000
    )
    if dated or day_numbers:
        return "dates or times"
    if ID_NAME.search(name) and (whole or texts) and sample.nunique() > min(2, len(sample) - 1):
        return "ids"
    if whole and COUNTER_NAME.search(name) and (np.diff(sample) > 0).all():
        return "ids"
    if whole and has_others and len(cells) >= 30 and cells.iloc[0] in (0, 1):
        return "ids" if (np.diff(cells) == 1).all() else None
    share = numeric_share(drawn)
    if share >= 0.5:
        codes = share < 0.8 and (1 - share) * len(sample) >= 10 and 2 * len(set(texts)) > len(texts)
        return "codes that mix numbers and text" if codes else None
    distinct = len({text.casefold() for text in texts})
    if distinct > max(len(texts) / 2, min(8, 0.8 * len(texts))):
        return "names or free text"
    if np.mean([text.count(" ") for text in texts]) >= 8:
        return "free text"
    if distinct > MAX_UNASKED_CATEGORIES:
        return f"over {MAX_UNASKED_CATEGORIES} categories"
    return None


def encode_target(target: Column, task: str, positive: Any) -> tuple[Array, list[Any] | None]:
    """Y and the classes, or an error that says which lesson suits this target."""
    many = target.labels is None and len(np.unique(target.values[:1000])) > MAX_CLASSES
    if many and task == "regression":  # no need to sort a million measurements
        return target.values[:, None].copy(), None
    codes, distinct = pd.factorize(target.values, sort=True)
    count, rows = len(distinct), len(codes)
    whole = bool((distinct % 1 == 0).all())
    classes: list[Any] = target.labels or [
        int(v) if whole else float(v) for v in distinct[: MAX_CLASSES + 1]
    ]
    has = f"The target '{target.name}' has {count:,} different values ({listed(classes, 6, count)})"
    if count == 1:
        raise TableError(
            f"The target '{target.name}' is '{classes[0]}' in every usable row, so no lesson fits: "
            "there is only one class, and nothing to learn."
        )
    if target.labels and count > MAX_CLASSES:
        raise TableError(f"{has}, and the limit is {MAX_CLASSES} classes.")

    numbered = whole and count <= MAX_CLASSES and distinct[-1] - distinct[0] < count
    scattered = not whole or count > 20 or count > max(3, rows / 2)
    if count == 2 and (target.labels or rows > 3 or classes == [0, 1]):
        suits = ["binary", "multiclass"]
    elif target.labels:
        suits = ["multiclass"]
    elif count == rows > 3 or (scattered and not (numbered and (count <= 20 or distinct[0] <= 1))):
        suits = ["regression"]
    else:
        suits = ["multiclass", "regression"] + ["binary"] * (count == 2)
    if task not in suits:
        kind = "look like measurements" if suits == ["regression"] else "look like classes"
        raise TableError(f"{has}, which {kind}: use {LESSONS[suits[0]]}, or correct the column.")

    if task == "regression":
        return target.values[:, None].copy(), None
    if task == "multiclass":
        return np.eye(count)[codes], classes
    if positive is not None and key(positive) != key(classes[1]):
        if key(positive) != key(classes[0]):
            raise TableError(f"positive must be one of {listed(classes)}, not '{positive}'.")
        codes, classes = 1 - codes, classes[::-1]
    return codes[:, None].astype(float), classes


def listed(items: Iterable[Any], most: int = 40, total: int | None = None) -> str:
    """Items with commas between them, cut short if there are many."""
    texts = [str(item) for item in items]
    more = (total or len(texts)) - most
    return ", ".join(texts[:most]) + (f" and {more:,} more" if more > 0 else "")
