"""The checker, and one file of exercises for each lesson."""
