"""Gradient descent and a tuning-free optimiser, for a cost that the caller wrote."""
