"""What a translated text must share with its English. Each check yields its faults."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from markdown_it import MarkdownIt

from helpers.printing import width

from . import pieces, prose

LINE_WIDTH = 100
MARKDOWN = MarkdownIt()
NUMBER = re.compile(r"(?<![A-Za-z\d_])[-−]?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?", re.ASCII)
COUNTING = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
# The digits that a translation may write for an English word: "a quarter" is "4분의 1".
DIGITS = (
    {word: [n] for n, word in enumerate(f"{COUNTING} fifteen sixteen".split())}
    | {word: [10 * n] for n, word in enumerate(TENS.split(), 2)}
    | {word: [n, 1] for n, word in enumerate(ORDINALS.split(), 1)}
    | {"once": [1], "twice": [2], "double": [2], "half": [2, 1], "quarter": [4, 1]}
    | {"thousand": [1000], "million": [100]}
)
# A Korean particle that has one form after a consonant and another after a vowel. The endings of
# 이다 that keep 이 after both, such as 입니다, 인 and 이면, are safe.
PARTICLE = re.compile(
    r"\{[^{}]*\}[\"'’”`)\]」』*]*"
    r"(?:[은는을를과와가로라나랑며고면든야여였예란]|으[로며면]|이(?![가-힣])|이[라나랑란야에었어])"
)


def differences(what: str, english: Iterable[str], translated: Iterable[str]) -> Iterator[str]:
    before, after = Counter(english), Counter(translated)
    for change, items in ("lost", before - after), ("added", after - before):
        if items:
            yield f"{what} {change}: {'  '.join(items.elements())}"


def numbers(english: str, translated: str) -> Iterator[str]:
    def found(text: str) -> Counter[str]:
        return Counter(n.replace("−", "-").replace(",", "") for n in NUMBER.findall(text))

    words = re.findall(r"[a-z]+", english.lower())
    spelt = Counter(str(n) for word in words for n in DIGITS.get(word.removesuffix("s"), []))
    before, after = found(english), found(translated)
    yield from differences(
        "numbers", (before - after).elements(), (after - before - spelt).elements()
    )


def particles(text: str) -> Iterator[str]:
    for match in PARTICLE.finditer(text):
        yield f"the particle in {match[0]} depends on what is filled in: put a noun between them"


def emphasis(text: str) -> Iterator[str]:
    """Marks that Markdown would show as they are, or take for striking out."""
    # JupyterLab, too, sets formulas aside behind punctuation before it reads the Markdown.
    text = prose.FORMULA.sub("@@0@@", re.sub(r"\\[*~]", "", prose.CODE.sub("`code`", text)))
    for block in MARKDOWN.parse(text):
        shown = "".join(part.content for part in block.children or [] if part.type == "text")
        if stray := re.search(r".{0,20}(\S\*|\*\S).{0,20}", shown):
            yield f"asterisks will show in '{stray[0]}': write **기울기**(gradient)는"
        if shown.count("~") > 1:
            yield "two ~ in a paragraph strike out the text between them: write \\~"


def markdown(english: str, translated: str) -> Iterator[str]:
    finders: dict[str, Callable[[str], list[str]]] = {
        "formulas": prose.formulas,
        "link targets": prose.targets,
        "code markers": lambda text: [match[0] for match in prose.MARKER.finditer(text)],
        "code fences": re.compile("```").findall,
        "HTML tags": re.compile(r"</?[a-z]+[^<>$]*>").findall,
    }
    for what, find in finders.items():
        yield from differences(what, find(english), find(translated))
    # Code with a space or a quote in it may quote a message, which is translated.
    names = {code for code in prose.CODE.findall(english) if not re.search(r"[ \"']", code)}
    yield from differences("code", sorted(names - set(prose.CODE.findall(translated))), [])
    levels = [[level for level, _ in prose.HEADING.findall(text)] for text in (english, translated)]
    if levels[0] != levels[1]:
        yield f"the headings must be {' '.join(levels[0]) or 'none'}, as in the English"
    yield from numbers(prose.words(english), prose.words(translated))
    yield from emphasis(translated)


def piece(english: str, translated: str) -> Iterator[str]:
    """A comment, a string or an alt text."""
    if english.startswith("#"):
        if not all(line.lstrip().startswith("#") for line in translated.split("\n")):
            yield "a comment must start with #"
    elif original := pieces.parse_string(english):
        string = pieces.parse_string(translated)
        if string is None:
            yield "it must be one Python string, in its quotes"
            return
        yield from differences("fields", pieces.fields(original), pieces.fields(string))
        english, translated = pieces.wording(original), pieces.wording(string)
        yield from particles(translated)
    yield from numbers(english, translated)


def wide_lines(code: str) -> Iterator[str]:
    for line in code.split("\n"):
        if width(line) > LINE_WIDTH:
            yield f"{width(line)} columns wide, and {LINE_WIDTH} are allowed: {line.strip()}"
