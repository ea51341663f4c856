"""Choosing which rows to hold out, and judging a model on them. It needs only NumPy."""

from .judging import judge_classifier, judge_regression, report_score
from .splitting import folds, split_rows

__all__ = ["folds", "judge_classifier", "judge_regression", "report_score", "split_rows"]
