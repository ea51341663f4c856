"""Figures with sliders, driven by functions that the notebook passes in."""
