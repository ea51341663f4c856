"""Working out what a wrong answer probably did, from the results that it gave."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from ..arrays import Array
from .exercise import Case

Results = Sequence[Array | None]  # one for each case; None where the code raised an error

# What the right result was multiplied by, for n rows and K columns of targets.
FACTORS: dict[str, Callable[[int, int], float]] = {
    "": lambda n, K: 1,
    "It is n times too large: you summed over the rows, where a mean is due.": lambda n, K: n,
    "It is n times too small: you divided by the number of rows once too often.": lambda n, K: (
        1 / n
    ),
    "It is half the right size: a factor of 2 is missing, or a ½ too many.": lambda n, K: 0.5,
    "It is twice the right size: there is a factor of 2 too many.": lambda n, K: 2,
    "You summed where a mean is due, and halved the result.": lambda n, K: n / 2,
    "You summed where a mean is due, and doubled the result.": lambda n, K: 2 * n,
    "You divided by n − 1, not by the number of rows n.": lambda n, K: n / (n - 1),
    "You averaged over the classes too: sum over them, then average the rows.": lambda n, K: 1 / K,
    "You divided by the number of columns, not of rows.": lambda n, K: n / K,
    "That is a percentage: give a fraction, from 0 to 1.": lambda n, K: 100,
    "You used the base-10 logarithm: use the natural one, np.log.": lambda n, K: 1 / np.log(10),
    "You used the base-2 logarithm: use the natural one, np.log.": lambda n, K: 1 / np.log(2),
}
DISTORTIONS: dict[str, Callable[[Array], Array]] = {
    "There is a stray square root: this is the root of the right result.": np.sqrt,
    "This is the square of the right result.": np.square,
    "The result is transposed: its rows and columns have changed places.": np.transpose,
    "The fractions were cut off, as integer arithmetic (// or an int type) does.": np.trunc,
    "The result was rounded down, as // does: divide with /.": np.floor,
    "The result was rounded: return it with all its digits.": lambda right: right.round(2),
    "The result was rounded to whole numbers: keep the fractions.": np.round,
}


def agree(got: Array | None, want: Array | None, tolerance: float = 1e-5) -> bool:
    """The same shape, and the same values to float32's precision."""
    if got is None or want is None:
        return got is want
    shaped = got.shape == want.shape or (want.ndim == 0 and got.size == 1)
    return shaped and bool(np.allclose(got, want, rtol=1e-4, atol=tolerance, equal_nan=True))


def diagnose(
    got: Results, right: Results, mistakes: Mapping[str, Results], cases: Sequence[Case]
) -> str | None:
    """The mistake, or pair of mistakes, that would give exactly these results."""
    if all(result is None for result in got):
        return None
    guesses = list(_guesses(right, mistakes, cases))
    for message, results in guesses:
        if all(map(agree, got, results)):
            return message
    shape = _shape_advice(got, right)
    for message, results in [("", right), *guesses]:
        if all(agree(_flat(a), _flat(b)) for a, b in zip(got, results, strict=True)):
            return f"{message or 'The values are right.'} {shape or ''}".strip()
    if shape or not all(result is None or np.isfinite(result).all() for result in got):
        return shape or (
            "The result is not finite: look for a log of 0 or of a negative number, "
            "a division by 0, or an exp that overflows."
        )
    return None


def _guesses(
    right: Results, mistakes: Mapping[str, Results], cases: Sequence[Case]
) -> Iterator[tuple[str, Results]]:
    yield from mistakes.items()
    sizes = [_rows_and_columns(case) for case in cases]
    for mistake, base in [("", right), *mistakes.items()]:
        for size_message, factor in FACTORS.items():
            for sign_message, sign in ("", 1), ("The sign is wrong.", -1):
                if size_message or sign_message:
                    scaled = [
                        None if result is None else sign * factor(*size) * result
                        for result, size in zip(base, sizes, strict=True)
                    ]
                    yield " ".join(filter(None, [mistake, sign_message, size_message])), scaled
        for message, distort in DISTORTIONS.items():
            yield f"{mistake} {message}".strip(), [None if r is None else distort(r) for r in base]


def _rows_and_columns(case: Case) -> tuple[int, int]:
    data = [value for value in case.values() if isinstance(value, np.ndarray)][-1]
    return max(2, len(data)), data.size // len(data)


def _flat(result: Array | None) -> Array | None:
    return None if result is None else result.ravel()


def _shape_advice(got: Results, right: Results) -> str | None:
    for mine, want in zip(got, right, strict=True):
        if mine is None or want is None or agree(0 * np.nan_to_num(mine), 0 * want):
            continue
        shapes = f"The shape should be {want.shape}, not {mine.shape}"
        if want.ndim == 0:
            return f"One number is due, not shape {mine.shape}: the mean over the rows is missing."
        if mine.ndim == 0:
            return f"Shape {want.shape} is due, not one number: a sum, mean or max needs an axis."
        if mine.squeeze().shape == want.squeeze().shape:
            return f"{shapes}: (n,) and (n, 1) broadcast differently, so reshape it."
        if mine.shape == (len(want), len(want)):
            return f"{shapes}: a flat (n,) met a column (n, 1), and they were broadcast to (n, n)."
        return f"{shapes}: a sum runs along the wrong axis, or a matrix is transposed."
    return None
