"""The checker, and one file of exercises for each lesson. Only NumPy is needed."""

from .checker import check, progress
from .verdict import Verdict

__all__ = ["Verdict", "check", "progress"]
