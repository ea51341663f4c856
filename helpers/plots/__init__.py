"""Plots: arrays in, Axes out."""
