"""Measuring and printing."""

import time
from collections.abc import Callable
from statistics import median
from typing import Any


def seconds(work: Callable[[], Any], repeats: int = 5) -> float:
    """The median time of `repeats` calls."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def show(work: str, ours: float, baseline: float | None = None, against: str = "") -> None:
    line = f"  {work:<46}{1000 * ours:>10,.1f} ms"
    if baseline is not None:
        line += f"{1000 * baseline:>10,.1f} ms{baseline / ours:>7.2f}x as fast as {against}"
    print(line, flush=True)
