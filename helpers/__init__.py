"""What the lessons skip: drawing, reading tables, checking answers and running loops at speed.

`helpers` holds no model. It is handed the notebook's own `cost` or `predict`.
"""

import os

import lazy_loader

# TensorFlow starts silently only if both are set before it is imported.
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")

# The public names are in __init__.pyi. Each loads on first use, so plots never import TensorFlow.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
