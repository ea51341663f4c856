"""A lesson's translation as a plain text file, with an entry for each cell.

    @@ CELL-ID FINGERPRINT
    The translated Markdown.
    @en "a comment, string or alt text"
    @ko "its translation"

Lines that start with `@>` show English that awaits translation, and are not read back.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

UNCHANGED = "="


@dataclass
class Entry:
    fingerprint: str = ""  # of the English prose that was translated
    outdated: bool = False
    prose: str = ""
    pieces: dict[str, str] = field(default_factory=dict)  # English: translation
    english: str = ""  # shown to the translator


def read(path: Path, language: str) -> dict[str, Entry]:
    """Each entry, by its cell's id."""
    text = path.read_text(encoding="utf-8-sig") if path.exists() else ""
    above, *parts = re.split(r"^@@ +(\S+)(.*)$", text, flags=re.MULTILINE)
    if re.search(r"^(?!@>)\s*\S", above.strip(), flags=re.MULTILINE):
        raise ValueError(f"{path.name}: there is text above the first @@ line")
    entries = {}
    for cell_id, heading, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if cell_id in entries:
            raise ValueError(f"{path.name}: cell {cell_id} has two entries")
        try:
            entries[cell_id] = read_entry(heading.split(), body, language)
        except ValueError as error:
            raise ValueError(f"{path.name}: cell {cell_id}: {error}") from None
    return entries


def read_entry(heading: list[str], body: str, language: str) -> Entry:
    entry = Entry(heading[0] if heading else "", "outdated" in heading)
    pair = re.compile(rf"^((?:@en .*\n)+)((?:@{language}(?: .*)?\n)+)", re.MULTILINE)
    body = re.sub(r"^@>.*\n", "", body + "\n", flags=re.MULTILINE)
    for lines in pair.findall(body):
        english, translation = (re.sub(r"(?m)^@\w+ ?", "", side).strip() for side in lines)
        if entry.pieces.setdefault(english, translation) != translation:
            raise ValueError(f"{english} has two translations")
    entry.prose = pair.sub("", body).strip()
    if stray := re.search(r"^@.*", entry.prose, flags=re.MULTILINE):
        raise ValueError(f"this is not part of an @en and @{language} pair: {stray[0]}")
    return entry


def write(path: Path, entries: dict[str, Entry], language: str) -> None:
    def marked(mark: str, text: str) -> list[str]:
        return [f"{mark} {line}".rstrip() for line in text.split("\n")]

    lines = []
    for cell_id, entry in entries.items():
        lines += [f"@@ {cell_id} {entry.fingerprint}".rstrip() + " outdated" * entry.outdated]
        lines += marked("@>", entry.english) if entry.english else []
        lines += [entry.prose] if entry.prose else []
        for english, translation in entry.pieces.items():
            lines += marked("@en", english) + marked(f"@{language}", translation)
        lines += [""]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines), encoding="utf-8", newline="\n")
