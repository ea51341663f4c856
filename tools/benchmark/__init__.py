"""`make bench`: each figure beside its baseline, from the same run."""

import helpers  # noqa: F401  (silences TensorFlow before anything imports it)
