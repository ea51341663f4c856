"""Which columns cannot be features."""

import re

import numpy as np
import pandas as pd

from .cells import sample_of, tidy
from .columns import Column
from .files import Table
from .numbers import numeric_share

FREE_TEXT = "names or free text"
MAX_UNASKED_CATEGORIES = 100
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


def why_not_a_feature(name: str, cells: pd.Series) -> str | None:
    """The reason to leave out a column that nobody asked for, if there is one."""
    drawn = sample_of(cells)
    sample = drawn.dropna()
    if sample.empty:
        return None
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
    if whole and len(cells) >= 30 and cells.iloc[0] in (0, 1):
        return "ids" if (np.diff(cells) == 1).all() else None
    share = numeric_share(drawn)
    if share >= 0.5:
        codes = share < 0.8 and (1 - share) * len(sample) >= 10 and 2 * len(set(texts)) > len(texts)
        return "codes that mix numbers and text" if codes else None
    distinct = len({text.casefold() for text in texts})
    if distinct > max(len(texts) / 2, min(8, 0.8 * len(texts))):
        return FREE_TEXT
    if np.mean([text.count(" ") for text in texts]) >= 8:
        return "free text"
    if distinct > MAX_UNASKED_CATEGORIES:
        return f"over {MAX_UNASKED_CATEGORIES} categories"
    return None


def doubts(columns: list[Column]) -> list[str]:
    return []


def id_columns(table: Table, cells: pd.DataFrame, goal: int, used: set[str]) -> list[str]:
    """The unused columns that tell the rows apart."""
    unused = [j for j, title in enumerate(table.titles) if j != goal and title not in used]
    return [table.titles[j] for j in unused if cells[j].dtype.kind != "f" and cells[j].is_unique]
