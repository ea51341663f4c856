import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

import helpers  # noqa: F401  (silences TensorFlow before any test imports it)

matplotlib.use("Agg")
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=20, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")
