"""The checker, and one file of exercises for each lesson."""

from .checker import Verdict, check, progress

__all__ = ["Verdict", "check", "progress"]
