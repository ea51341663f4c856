"""The lines that tell a learner how a table was read."""

import unicodedata
from typing import Any

import numpy as np

from ..arrays import Array, class_numbers
from ..language import _, ngettext
from .columns import Column
from .features import Feature
from .wording import listed, short

WIDTH = 96
MOST_RANGES = 100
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
        lines.append(_("Numbers: {ranges}").format(ranges=listed(ranges, MOST_RANGES)))
    lines += _describe_labels([feature for feature in features if feature.kind == "label"])
    if names := [column.name for column in columns if column.kind == "free text"]:
        line = _("Used only for whether they are filled in: {columns}")
        lines.append(line.format(columns=listed(names)))
    gappy = sorted((column for column in columns if column.gaps), key=lambda column: -column.gaps)
    if counts := [f"{column.name} ({column.gaps:,})" for column in gappy]:
        lines.append(_("Gaps, with their rows kept: {counts}").format(counts=listed(counts, 20)))
    return lines


def describe_gap_codes(columns: list[Column]) -> list[str]:
    codes = [f"{c.name} = {code:g}" for c in columns for code in c.gap_codes]
    line = _("Read as gaps, since they are all nines and lie apart from the rest: {codes}")
    return [line.format(codes=listed(codes, 8))] if codes else []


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
        return [line.format(counts=listed(counts, MOST_RANGES))]
    return [
        _("Indicators for {name}: {labels} (all are 0 for {reference})").format(
            name=name, labels=listed((f.label for f in group), 8), reference=group[0].reference
        )
        for name, group in groups.items()
    ]


def wrapped(line: str) -> str:
    """A line folded at its spaces. Hangul is twice as wide as Latin letters."""
    lines: list[str] = []
    for word in line.split(" "):
        if lines and _width(f"{lines[-1]} {word}") <= WIDTH:
            lines[-1] += f" {word}"
        else:
            lines.append(f"    {word}" if lines else word)
    return "\n".join(lines)


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
