"""The pieces of Python code that can be translated: its comments and the strings that it shows."""

import ast
import io
import re
import tokenize
from collections import Counter
from collections.abc import Iterator

WORD = re.compile(r"[A-Za-z]{2}")
# Strings in these places are read by a program, so they are never offered for translation.
FIXED_CALLS = {"check", "set_language", "load_table", "errstate", "printoptions", "setLevel"}
FIXED_NAMES = {"path", "predict_path", "target", "features", "exclude", "positive", "task"}
FIXED_NAMES |= {"squares", "products", "categories", "color", "linestyle", "marker", "dtype"}
FIXED_NAMES |= {"loss", "kernel_initializer"}
FIXED_TEXT = re.compile(r"\w*_\w*|\S+\.(csv|xlsx)|[xy]label", re.ASCII)
DIRECTIVE = re.compile(r"# *(noqa|fmt:|type:|ruff:|NBVAL)")


def is_string(node: ast.AST) -> bool:
    return isinstance(node, ast.JoinedStr) or (
        isinstance(node, ast.Constant) and isinstance(node.value, str)
    )


def is_fixed(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name in FIXED_CALLS
        case ast.keyword(arg=setting) | ast.Assign(targets=[ast.Name(id=setting)]):
            return setting in FIXED_NAMES
        case ast.Constant(value=str(text)):
            return bool(FIXED_TEXT.fullmatch(text))
    return False


def wording(string: ast.AST) -> str:
    """A string's text, with {} for each field of an f-string."""
    parts = string.values if isinstance(string, ast.JoinedStr) else [string]
    return "".join(str(part.value) if isinstance(part, ast.Constant) else "{}" for part in parts)


def shown_strings(node: ast.AST) -> Iterator[ast.expr]:
    if is_fixed(node):
        return
    if isinstance(node, ast.expr) and is_string(node):
        # A field may hold words too, as in f"{'pass' if h > 0.5 else 'fail'}".
        if any(is_string(part) and WORD.search(wording(part)) for part in ast.walk(node)):
            yield node
    else:
        for child in ast.iter_child_nodes(node):
            yield from shown_strings(child)


def spans(code: str) -> list[tuple[int, int]]:
    """Where each piece starts and ends, in order."""
    lines = code.split("\n")

    def offset(row: int | None, column: int | None) -> int:
        """`ast` counts a line's columns in bytes."""
        assert row is not None
        before = lines[row - 1].encode()[:column].decode()
        return sum(len(line) + 1 for line in lines[: row - 1]) + len(before)

    found = [
        (
            offset(string.lineno, string.col_offset),
            offset(string.end_lineno, string.end_col_offset),
        )
        for string in shown_strings(ast.parse(code))
    ]
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        text = token.string.rstrip()
        if token.type == tokenize.COMMENT and WORD.search(text) and not DIRECTIVE.match(text):
            row, column = token.start
            start = offset(row, 0) + column
            if not any(first <= start < last for first, last in found):
                found.append((start, start + len(text)))
    return sorted(found)


def pieces(code: str) -> list[str]:
    return [code[start:end] for start, end in spans(code)]


def replace(code: str, translations: dict[str, str]) -> str:
    for start, end in reversed(spans(code)):
        code = code[:start] + translations.get(code[start:end], code[start:end]) + code[end:]
    return code


def parse_string(piece: str) -> ast.expr | None:
    """None unless the piece is one string, with nothing else."""
    try:
        string = ast.parse(f"({piece})", mode="eval").body
    except SyntaxError:
        return None
    return string if is_string(string) else None


def fields(string: ast.AST) -> Counter[str]:
    """The fields of an f-string, with their formats. Strings within them count as alike."""
    parts = string.values if isinstance(string, ast.JoinedStr) else []
    return Counter(
        re.sub(r"'[^']*'", "'…'", ast.unparse(part.value))
        + (f"!{chr(part.conversion)}" if part.conversion > 0 else "")
        + (f":{ast.unparse(part.format_spec)[2:-1]}" if part.format_spec else "")
        for part in parts
        if isinstance(part, ast.FormattedValue)
    )


def keys(code: str) -> set[str]:
    """The strings by which the code looks something up, as in runs["too large"]."""
    lookups = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Subscript)]
    return {wording(node.slice) for node in lookups if is_string(node.slice)}
