"""Which columns cannot be features, and which may not be what they seem."""

import re

import numpy as np
import pandas as pd

from ..errors import InputError
from ..language import N_, _
from .cells import MISSING, is_gap, is_number, sample_of, tidy
from .columns import Column
from .numbers import numeric_share, rough_numbers
from .wording import listed

MAX_UNASKED_LABELS = 100
IDS, DATES, FREE_TEXT = N_("ids"), N_("dates or times"), N_("names or free text")
# A row number and a count of days have the same values, so only the heading can tell them apart.
SAYS_ID = re.compile(r"(?i:(^|[\W_])id$|^id[\W_])|[a-z가-힣]I[dD]$")
MONTHS = "january february march april may june july august september october november december"
MONTH = "|".join(name[:3] + f"({name[3:]})?" for name in MONTHS.split())
DATE = re.compile(
    r"(?i)\d{1,4}([-/.]) ?\d{1,2}\1 ?\d{1,4}(?!\d)|\d{4}[-/]\d\d$|\d+[년월] ?\d|\d{1,2}:\d\d"
    rf"|(\d{{1,2}}[-. ]+)?({MONTH})[-., ]+\d"
)
DATE_AS_NUMBER = re.compile(
    r"(19|20)\d\d(0[1-9]|1[0-2])([0-2]\d|3[01])|(0[1-9]|1[0-2])[./](19|20)\d\d"
)


def why_not_a_feature(name: str, cells: pd.Series) -> str | None:
    """The reason to leave out a column that nobody asked for, if there is one."""
    drawn = sample_of(cells)
    if cells.dtype.kind == "f" and (drawn % 1 != 0).any() and name:
        return None
    texts = [text for text in map(tidy, drawn) if not is_gap(text)]
    if not texts:
        return None
    if not name and mostly_empty(cells):
        return N_("no name, and mostly empty")
    kinds = set(texts)
    dated = sum(bool(DATE.match(text)) and not is_number(text) for text in texts)
    if 2 * dated > len(texts) or all(DATE_AS_NUMBER.fullmatch(text) for text in kinds):
        return DATES
    if _holds_ids(name, texts, len(cells)):
        return IDS
    share = numeric_share(drawn)
    if share >= 0.5:
        words = {text for text in kinds if re.search(r"[^\W\d].*\d", text)}
        mixed = share < 0.8 and len(words) >= 10
        return N_("codes that mix numbers and text") if mixed else None
    distinct = len({text.casefold() for text in kinds})
    if distinct == len(cells) or distinct > max(2, len(texts) / 2, min(8, 0.8 * len(texts))):
        return FREE_TEXT
    return N_("too many labels") if distinct > MAX_UNASKED_LABELS else None


def mostly_empty(cells: pd.Series) -> bool:
    return 2 * int((cells.isna() | cells.isin(MISSING)).sum()) > len(cells)


def _holds_ids(name: str, texts: list[str], rows: int) -> bool:
    """Whether whole numbers tell the rows apart, and their heading or their form agrees."""
    if len(set(texts)) <= max(2, 0.9 * len(texts)) or not all(text.isdecimal() for text in texts):
        return False
    padded = len(set(map(len, texts))) == 1 and any(re.match(r"0\d\d", text) for text in texts)
    # `userid` and `paid` end alike, so that ending needs more evidence: counting up, row by row.
    values = np.array(texts, float)
    counting = (np.diff(values) > 0).all() and np.ptp(values) < 1.25 * rows
    says_id = SAYS_ID.search(name) or (counting and name.casefold().endswith("id"))
    # Student and order numbers are long, and all begin alike. Measurements vary more than that.
    serial = values.min() >= 1e7 and np.ptp(values) < values.min() / 100
    return padded or serial or not name or bool(says_id)


def counts_rows(column: Column) -> bool:
    """Whether a column of whole numbers goes up by one from nearly each row to the next."""
    steps = np.diff(column.values)
    if column.kind != "numbers" or len(steps) < 9 or column.values[0] % 1:
        return False
    return bool((steps >= 1).all() and (steps == 1).mean() >= 0.8)


def numbers_sorted_classes(column: Column, target: Column) -> bool:
    """Whether a column counts rows that are sorted by class, which would give the class away."""
    if len(column.values) < 30 or not counts_rows(column):
        return False
    return np.count_nonzero(np.diff(target.values)) + 1 == len(np.unique(target.values))


def doubts(columns: list[Column]) -> list[str]:
    """A line for the numbers that may be ids, and one for those that may be codes."""
    ids, codes = [], []
    for column in (column for column in columns if column.kind == "numbers" and not column.unit):
        values = sample_of(pd.Series(column.values)).to_numpy()
        distinct = np.unique(values)
        if len(values) < 10 or len(distinct) < 3 or (distinct % 1).any():
            continue
        # Codes are of one length, and unlike prices they are not round.
        digits = np.log10(distinct[[0, -1]].clip(1)).astype(int) + 1
        coded = digits[0] == digits[1] >= 5 and (distinct % 100).any()
        if counts_rows(column) or (coded and len(distinct) == len(values) and distinct[0] >= 1e7):
            ids.append(column.name)
        elif (coded and 2 * len(distinct) <= len(values)) or SAYS_ID.search(column.name):
            codes.append(column.name)
    lines = [
        (ids, _("Used as numbers, but list them in exclude=[...] if they are ids: {columns}")),
        (
            codes,
            _("Used as numbers, but list them in categories=[...] if they are codes: {columns}"),
        ),
    ]
    return [line.format(columns=listed(names, 8)) for names, line in lines if names]


def refuse_group_labels(name: str, cells: pd.Series, may_be_sparse: bool) -> None:
    """Refuse labels that are written only in the first row of each group."""
    filled = np.flatnonzero(cells.notna())
    if len(filled) < 2 or filled[0] > 0 or 2 * len(filled) > len(cells):
        return
    labels, sizes = cells.iloc[filled], np.diff([*filled, len(cells)])
    if numeric_share(labels) >= 0.5:  # years or numbered groups
        grouped = not may_be_sparse and (np.diff(rough_numbers(labels, None)) == 1).all()
    else:
        # A column of occasional remarks looks the same, except that it is unevenly spaced.
        grouped = (labels.is_unique and not may_be_sparse) or (
            labels.nunique() > 1 and not np.ptp(sizes)
        )
    if grouped:
        message = _(
            "Column '{name}' seems to give each label once, for a group of rows: it is empty in "
            "row {row}. Fill the labels down. If those cells are meant to be empty, list the "
            "column in categories=[...] or exclude=[...]."
        )
        raise InputError(message.format(name=name, row=cells.index[cells.isna()][0]))
