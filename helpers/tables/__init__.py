"""From a spreadsheet to X and Y. pandas does the parsing."""

from .dataset import Dataset
from .loading import load_table

__all__ = ["Dataset", "load_table"]
