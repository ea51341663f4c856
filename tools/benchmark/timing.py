"""Measuring and printing."""

import subprocess
import sys
import time
from collections.abc import Callable
from statistics import median
from typing import Any

# VmHWM is the peak of resident memory; writing 5 to clear_refs resets it. Both are Linux's.
PEAK = """
import re, pathlib
def kilobytes(field):
    return int(re.search(field + r":\\s+(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
pathlib.Path("/proc/self/clear_refs").write_text("5")
before = kilobytes("VmRSS")
{statement}
print((kilobytes("VmHWM") - before) * 1024)
"""


def seconds(work: Callable[[], Any], repeats: int = 5) -> float:
    """The median time of `repeats` calls."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def in_new_process(code: str) -> float:
    """The last number that `code` prints."""
    return float(subprocess.check_output([sys.executable, "-c", code], text=True).split()[-1])


def extra_memory(setup: str, statement: str) -> float:
    """How many bytes `statement` adds at its peak, or NaN where that cannot be read."""
    if sys.platform != "linux":
        return float("nan")
    return in_new_process(setup + PEAK.format(statement=statement))


def show(work: str, ours: float, baseline: float | None = None, against: str = "") -> None:
    line = f"  {work:<46}{1000 * ours:>10,.1f} ms"
    if baseline is not None:
        line += f"{1000 * baseline:>10,.1f} ms{baseline / ours:>7.2f}x as fast as {against}"
    print(line, flush=True)
