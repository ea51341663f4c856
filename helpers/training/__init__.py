"""Gradient descent and a tuning-free optimiser, for a cost that the caller wrote."""

import importlib
import sys
from types import ModuleType

import scipy

# Importing TensorFlow imports Keras, which imports scipy.signal for audio files: about 25 MB in
# each kernel, which counts with three open on Binder. This stand-in imports it on first use.
if "scipy.signal" not in sys.modules:
    scipy.signal = ModuleType("scipy.signal")
    vars(scipy.signal)["__getattr__"] = lambda name: getattr(
        importlib.import_module("scipy.signal"), name
    )
