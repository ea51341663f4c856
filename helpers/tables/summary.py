"""The lines that tell a learner how a table was read."""

from itertools import zip_longest
from typing import Any

import numpy as np

from ..arrays import Array, class_numbers
from ..language import _, ngettext
from ..printing import WIDTH, aligned, width
from .columns import Column
from .features import Feature
from .numbers import stray_values
from .wording import listed, short

MOST_RUN_ON, MOST_SET_OUT = 8, 100
MOST_LABELLED_LINES = 6


def describe_target(name: str, Y: Array, classes: list[Any] | None) -> str:
    if classes is None:
        return _("Target: {name}, from {low} to {high}").format(
            name=name, low=short(Y.min()), high=short(Y.max())
        )
    each = [
        ngettext("{label} ({count:,} row)", "{label} ({count:,} rows)", count).format(
            label=label, count=count
        )
        for label, count in zip(classes, np.bincount(class_numbers(Y)).tolist(), strict=True)
    ]
    if Y.shape[1] == 1:
        return _("Target: {name}; class 0 is {first} and class 1 is {second}").format(
            name=name, first=each[0], second=each[1]
        )
    return _("Target: {name}; classes {classes}").format(name=name, classes=listed(each, 20))


def describe_columns(columns: list[Column], features: list[Feature]) -> list[str]:
    """The range of each number, the labels of each text, and the gaps in both."""
    lines = []
    if ranges := [_range(column) for column in columns if column.kind == "numbers"]:
        lines.append(_("Numbers: {ranges}").format(ranges=_in_columns(ranges)))
    lines += _describe_labels([feature for feature in features if feature.kind == "label"])
    if names := [column.name for column in columns if column.kind == "free text"]:
        line = _("Used only for whether they are filled in: {columns}")
        lines.append(line.format(columns=listed(names)))
    return lines + describe_gaps(columns, _("Gaps, with their rows kept: {counts}"))


def describe_gaps(columns: list[Column], line: str) -> list[str]:
    """`line` with each column's count of gaps, the largest first, if there are any."""
    counts = [f"{c.name} ({c.gaps:,})" for c in sorted(columns, key=lambda c: -c.gaps) if c.gaps]
    return [line.format(counts=listed(counts, 20))] if counts else []


def describe_odd_values(columns: list[Column]) -> list[str]:
    """A line for the numbers that were read as gaps, and one for those that may be gaps."""
    codes = [f"{c.name} = {code:g}" for c in columns for code in c.gap_codes]
    numbers = [column for column in columns if column.kind == "numbers"]
    strays = [f"{c.name} = {short(value)}" for c in numbers for value in stray_values(c.values)]
    gaps = _("Read as gaps, since they are all nines and lie apart from the rest: {codes}")
    kept = _("Kept, but they lie apart from the rest (empty any that mean 'unknown'): {codes}")
    lines = [(gaps, codes), (kept, strays)]
    return [line.format(codes=listed(found, 8)) for line, found in lines if found]


def _range(column: Column) -> str:
    low, high = column.extremes()
    return _("{name} ({low} to {high})").format(
        name=column.name, low=short(low), high=f"{short(high)} {column.unit}".strip()
    )


def _describe_labels(indicators: list[Feature]) -> list[str]:
    groups: dict[str, list[Feature]] = {}
    for feature in indicators:
        groups.setdefault(feature.column, []).append(feature)
    if len(groups) > MOST_LABELLED_LINES:
        counts = [f"{name} ({len(group) + 1})" for name, group in groups.items()]
        line = _("Text, with the number of labels: {counts}")
        return [line.format(counts=_in_columns(counts))]
    return [
        _("Indicators for {name}: {labels} (all are 0 for {reference})").format(
            name=name, labels=listed((f.label for f in group), 8), reference=group[0].reference
        )
        for name, group in groups.items()
    ]


def _in_columns(items: list[str]) -> str:
    """A short list runs on. A long one is set out in columns, on lines of its own."""
    if len(items) <= MOST_RUN_ON:
        return listed(items)
    shown, more = items[:MOST_SET_OUT], len(items) - MOST_SET_OUT
    shown += [f"… (+{more:,})"] * (more > 0)
    for across in range(6, 0, -1):
        rows = zip_longest(*(shown[j::across] for j in range(across)), fillvalue="")
        text = aligned([["  ", *row] for row in rows], "<" * (across + 1))
        if max(map(width, text.splitlines())) <= WIDTH:
            break
    return f"\n{text}"
