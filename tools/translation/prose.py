"""The parts of a Markdown cell that are not plain words: code, formulas, links and headings."""

import itertools
import re

FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
MARKER = re.compile(r"\[\[code (\d+)\]\]")
CODE = re.compile(r"`[^`\n]+`")
FORMULA = re.compile(r"\$\$.+?\$\$|(?<!\\)\$[^$\n]+\$", re.DOTALL)
LINK = re.compile(r"\[([^\[\]]*)\]\(((?:[^\s()]|\([^\s()]*\))+)\)")
HEADING = re.compile(r"^(#+) +(.*?) *$", re.MULTILINE)


def without_fences(markdown: str) -> str:
    """Each fenced block gives way to a marker, [[code 1]], so that no translation holds code."""
    count = itertools.count(1)
    return FENCE.sub(lambda _: f"[[code {next(count)}]]", markdown).strip()


def python_blocks(markdown: str) -> list[str]:
    return [code for kind, code in FENCE.findall(markdown) if kind == "python"]


def formulas(prose: str) -> list[str]:
    r"""The words in \text{...} may be translated, so they are left out."""
    found = FORMULA.findall(CODE.sub("", prose))
    return [re.sub(r"\s", "", re.sub(r"\\text\{[^{}]*\}", r"\\text{}", each)) for each in found]


def words(prose: str) -> str:
    """Without formulas, markers and the targets of links."""
    return FORMULA.sub(" ", LINK.sub(r"\1", MARKER.sub("", prose)))


def targets(prose: str) -> list[str]:
    return [target for _, target in LINK.findall(FORMULA.sub("", CODE.sub("", prose)))]
