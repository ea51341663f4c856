"""A translated lesson, built from the English notebook and its translation."""

import ast
import copy
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from . import checks, entries, pieces, prose
from .entries import UNCHANGED, Entry

ROOT = Path(__file__).parents[2]
ALT = "alt: "


@dataclass(frozen=True)
class Lesson:
    """One lesson in one language."""

    name: str
    language: str
    root: Path = ROOT

    @property
    def english(self) -> Path:
        return self.root / "notebooks" / f"{self.name}.ipynb"

    @property
    def translation(self) -> Path:
        return self.root / "translations" / self.language / f"{self.name}.md"

    @property
    def notebook(self) -> Path:
        return self.root / "notebooks" / self.language / f"{self.name}.ipynb"


def languages(root: Path = ROOT) -> list[str]:
    """A language with any one of its three folders must have the others too."""
    patterns = "translations/*/", "helpers/locale/*/", "notebooks/*/"
    names = {folder.name for pattern in patterns for folder in root.glob(pattern)}
    return sorted(name for name in names if re.fullmatch(r"[a-z]{2}(_[A-Z]{2})?", name))


def lessons(language: str, root: Path = ROOT) -> list[Lesson]:
    paths = sorted(root.glob("notebooks/0[1-3]_*.ipynb"))
    return [Lesson(path.stem, language, root) for path in paths]


def load(path: Path) -> NotebookNode:
    """Quicker than nbformat.read, which validates too."""
    return nbformat.reader.reads(path.read_text(encoding="utf-8"))


def code_of(cell: NotebookNode) -> list[str]:
    return [cell.source] if cell.cell_type == "code" else prose.python_blocks(cell.source)


def prose_of(cell: NotebookNode) -> str:
    text = prose.without_fences(cell.source) if cell.cell_type == "markdown" else ""
    return text if prose.MARKER.sub("", text).strip() else ""


def pieces_of(cell: NotebookNode) -> list[str]:
    alt = [ALT + cell.metadata.alt.strip()] if "alt" in cell.metadata else []
    return list(dict.fromkeys([p for code in code_of(cell) for p in pieces.pieces(code)] + alt))


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8] if text else ""


def refresh(lesson: Lesson) -> None:
    """Rewrite the translation with a place for all that it lacks. Nothing translated is dropped."""
    old, new = entries.read(lesson.translation, lesson.language), {}
    for cell in load(lesson.english).cells:
        entry, english = old.pop(cell.id, Entry()), prose_of(cell)
        changed = entry.outdated or entry.fingerprint != fingerprint(english)
        entry.outdated = bool(entry.prose and english) and changed
        entry.fingerprint = fingerprint(english)
        entry.english = english if entry.outdated or not entry.prose else ""
        done = {piece: text for piece, text in entry.pieces.items() if text}
        entry.pieces = dict.fromkeys(pieces_of(cell), "") | done
        if english or entry.prose or entry.pieces:
            new[cell.id] = entry
    left = {key: entry for key, entry in old.items() if entry.prose or any(entry.pieces.values())}
    entries.write(lesson.translation, new | left, lesson.language)


def unusable(english: str, translated: str) -> list[str]:
    if not translated:
        return ["not translated"]
    if translated == english:
        return [f"the same as the English: write {UNCHANGED} if that is meant"]
    return []


def translate_prose(cell: NotebookNode, entry: Entry) -> tuple[str, list[str]]:
    """The cell's Markdown, with markers for its code, and the faults. English fills any gap."""
    english = prose_of(cell)
    original = prose.without_fences(cell.source)
    if not english:
        return original, ["there is no English prose for this text"] if entry.prose else []
    if entry.prose and (entry.outdated or entry.fingerprint != fingerprint(english)):
        return original, ["the English has changed since it was translated"]
    if entry.prose == UNCHANGED:
        return original, []
    if faults := unusable(english, entry.prose):
        return original, faults
    return entry.prose, list(checks.markdown(english, entry.prose))


def translate_pieces(cell: NotebookNode, entry: Entry) -> tuple[dict[str, str], list[str]]:
    """The sound translations of the cell's comments, strings and alt text, and the faults."""
    wanted = pieces_of(cell)
    sound: dict[str, str] = {}
    faults = [f"{piece}: no longer in the English" for piece in entry.pieces if piece not in wanted]
    for piece in wanted:
        text = entry.pieces.get(piece, "")
        if text != UNCHANGED:
            found = unusable(piece, text) or list(checks.piece(piece, text))
            faults += [f"{piece}: {fault}" for fault in found]
            sound |= {} if found else {piece: text}
    return sound, faults


def translate_cell(cell: NotebookNode, entry: Entry, language: str) -> list[str]:
    """Translate the cell in place, and return the faults."""
    text, faults = translate_prose(cell, entry)
    sound, more = translate_pieces(cell, entry)
    faults += more

    def translate_code(english: str) -> str:
        code = pieces.replace(english, sound)
        try:
            ast.parse(code)
        except SyntaxError as error:
            faults.append(f"the translated code is not Python: {error.msg}")
            code = english
        faults.extend(checks.wide_lines(code) if cell.cell_type == "code" else [])
        return code.replace('set_language("en")', f'set_language("{language}")')

    if cell.cell_type == "code":
        cell.source = translate_code(cell.source)
        cell.outputs, cell.execution_count = [], None
    else:
        blocks = {
            str(number): f"```{kind}\n{translate_code(code) if kind == 'python' else code}```"
            for number, (kind, code) in enumerate(prose.FENCE.findall(cell.source), 1)
        }
        cell.source = prose.MARKER.sub(lambda marker: blocks.get(marker[1], marker[0]), text)
    if "alt" in cell.metadata:
        alt = ALT + cell.metadata.alt.strip()
        cell.metadata.alt = sound.get(alt, alt).removeprefix(ALT)
    return faults


def move_links(markdown: str, lesson: Lesson) -> str:
    """Links are written as in the English. From the language's folder they must lead as before."""

    def moved(link: re.Match[str]) -> str:
        label, (file, mark, anchor) = link[1], link[2].partition("#")
        if link[2] not in real or ":" in file:
            return link[0]
        if file == f"{lesson.language}/{lesson.name}.ipynb":
            return f"[English](../{lesson.name}.ipynb)"
        if not file or re.fullmatch(r"0[1-3]_\w+\.ipynb", file):
            return link[0]
        twin = re.sub(r"\.md$", f".{lesson.language}.md", file)
        if not anchor and (lesson.english.parent / twin).exists():
            file = twin
        return f"[{label}](../{file}{mark}{anchor})"

    real = prose.targets(prose.without_fences(markdown))  # code can look like a link: f[0](x)
    return prose.LINK.sub(moved, markdown)


def split_keys(english: list[NotebookNode], found: dict[str, Entry]) -> Iterator[str]:
    """A string that the code looks something up by needs the same translation everywhere."""
    keys = {key for cell in english for code in code_of(cell) for key in pieces.keys(code)}
    for piece in sorted(f'"{key}"' for key in keys):
        used = {
            cell_id: entry.pieces[piece]
            for cell_id, entry in found.items()
            if entry.pieces.get(piece)
        }
        if len(set(used.values())) > 1:
            yield f"cells {', '.join(used)}: {piece} is a key, so translate it alike in each"


def build(lesson: Lesson) -> tuple[NotebookNode, list[str]]:
    """The translated notebook, without outputs, and all that is wrong with its translation."""
    english = load(lesson.english)
    found = entries.read(lesson.translation, lesson.language)
    notebook, faults = copy.deepcopy(english), list(split_keys(english.cells, found))
    for cell in notebook.cells:
        in_cell = translate_cell(cell, found.pop(cell.id, Entry()), lesson.language)
        faults += [f"cell {cell.id}: {fault}" for fault in in_cell]
        if cell.cell_type == "markdown":
            cell.source = move_links(cell.source, lesson)
    faults += [f"cell {cell_id}: no longer in the English" for cell_id in found]
    return notebook, faults


def keep_outputs(notebook: NotebookNode, saved: NotebookNode) -> None:
    """Take over the saved outputs, provided that no code has changed."""
    new, old = ([c for c in each.cells if c.cell_type == "code"] for each in (notebook, saved))
    if [cell.source for cell in new] == [cell.source for cell in old]:
        for cell, earlier in zip(new, old, strict=True):
            cell.outputs, cell.execution_count = earlier.outputs, earlier.execution_count


def printed(cell: NotebookNode) -> str:
    """A picture's own text only gives its size, which follows its labels."""
    outputs = [output for output in cell.outputs if "image/png" not in output.get("data", {})]
    return "\n".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs)


def output_faults(lesson: Lesson) -> Iterator[str]:
    """Where the saved outputs of the two editions disagree."""
    saved = {cell.id: cell for cell in load(lesson.notebook).cells}
    for english in load(lesson.english).cells:
        cell = saved.get(english.id)
        if english.cell_type != "code":
            continue
        if cell is None or (english.execution_count and not cell.execution_count):
            yield f"cell {english.id}: not run"
            continue
        kinds = [
            [o.get("name") or " ".join(sorted(o.get("data", {}))) for o in each.outputs]
            + re.findall("[○✓✗]", printed(each))
            for each in (english, cell)
        ]
        faults = [*checks.differences("outputs", *kinds)]
        faults += checks.numbers(printed(english), printed(cell))
        yield from (f"cell {cell.id}, as run: {fault}" for fault in faults)
