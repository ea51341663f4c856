"""A whole project on the learner's own table: fit, judge, read the weights and predict."""

from .choosing import fit_table
from .model import TableModel
from .predicting import predict_file, predict_rows
from .verdict import judge_model, plot_model_checks
from .weights import report_weights

__all__ = [
    "TableModel",
    "fit_table",
    "judge_model",
    "plot_model_checks",
    "predict_file",
    "predict_rows",
    "report_weights",
]
