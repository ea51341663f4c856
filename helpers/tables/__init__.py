"""From a spreadsheet to X and Y. pandas does the parsing."""

from .dataset import Dataset
from .features import Feature
from .loading import load_table
from .new_rows import NewRows

__all__ = ["Dataset", "Feature", "NewRows", "load_table"]
