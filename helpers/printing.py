"""Numbers as a reader wants to see them."""


def readable(value: float, digits: int = 4) -> str:
    """`value` to so many significant digits, with 93,970 in place of 9.397e+04."""
    text = f"{value:#.{digits}g}".rstrip(".")
    return f"{float(text):,.0f}" if min(1000, 10**digits) <= abs(float(text)) < 1e9 else text


def compact(value: float, digits: int = 4) -> str:
    """`value` with no zeros added and no whole digit lost: 0.8, 58 and 1,420,600."""
    text = f"{value:,.{digits}g}"
    return f"{value:,.0f}" if "e+" in text and abs(value) < 1e12 else text
