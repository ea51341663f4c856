"""Each lesson's own-data section, on awkward tables, with only its settings changed."""

import numpy as np
import pandas as pd
import pytest
from lessons import execute, own_data_cells, run_own_data

import helpers

pytestmark = [pytest.mark.parametrize("number", [1, 2, 3]), pytest.mark.filterwarnings("error")]


def write_table(number, features, signal, folder, cuts=(0.35, 0.7)):
    """The target is `signal` itself, or classes cut from it at the given quantiles."""
    classes = np.digitize(signal, np.quantile(signal, cuts[3 - number :]))
    target = signal if number == 1 else np.array(["_low", "$a$", "<b>|"])[classes]
    pd.DataFrame(features).add_prefix("$x$").assign(y=target).to_csv(folder / "t.csv", index=False)
    return folder / "t.csv"


def test_ten_rows_and_one_feature(number, tmp_path):
    x = np.array([0.5, 1.1, 1.4, 2.2, 2.4, 3.1, 3.3, 4.2, 4.4, 5.3])
    path = write_table(number, x, 2 * x + 0.1, tmp_path)
    shown = run_own_data(number, path=path, target="y")[1]
    assert "too few" in shown.lower() and "nan" not in shown


def test_a_second_file_and_then_a_failed_load(number, tmp_path):
    X = np.random.default_rng(1).normal(size=(120, 3))
    signal = X.sum(axis=1)
    X[::7, 0] = np.nan
    path = write_table(number, X[:, :2], signal, tmp_path)
    (tmp_path / "new.csv").write_text("id,$x$0,$x$1\n7,,1\n8,2,\n9,-2,-2\n", encoding="utf-8")
    names, shown = run_own_data(number, path=path, target="y", predict_path=tmp_path / "new.csv")
    assert "120 rows" in shown and "clearly better" in shown
    written = pd.read_csv(tmp_path / "new_predictions.csv")
    assert list(written) == ["id", "y"] and written.id.tolist() == [7, 8, 9]
    assert written.y[1] > 0 > written.y[2] if number == 1 else written.y[1] != written.y[2]

    names["path"] = tmp_path / "misspelt.csv"
    for source in own_data_cells(number)[1:]:  # the learner goes on with Shift+Enter
        with pytest.raises(helpers.InputError):
            execute(source, names)
