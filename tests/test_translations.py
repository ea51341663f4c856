"""The committed editions: complete, up to date, and the same course as the English."""

import ast
import re
from functools import cache
from urllib.parse import unquote

import pytest
from lessons import read_lesson

from tools.translation import edition, prose

LESSONS = [lesson for code in edition.languages() for lesson in edition.lessons(code)]
NOTEBOOKS = sorted({path for lesson in LESSONS for path in (lesson.english, lesson.notebook)})
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda x: f"{x.language}/{x.name}")
build, load = cache(edition.build), cache(read_lesson)


@pytest.fixture(autouse=True)
def without_a_learners_answers(monkeypatch):
    monkeypatch.setattr(edition, "load", read_lesson)


def fail_on(faults):
    if faults := list(faults):
        pytest.fail("\n".join(["See docs/translating.md.", *faults]), pytrace=False)


def test_there_is_a_korean_edition():
    assert [lesson.language for lesson in LESSONS].count("ko") == 3


@each_lesson
def test_every_cell_is_translated_with_the_same_formulas_and_numbers(lesson):
    fail_on(build(lesson)[1])


@each_lesson
def test_the_notebook_is_what_the_build_gives(lesson):
    built, saved = build(lesson)[0].cells, load(lesson.notebook).cells
    assert [cell.id for cell in saved] == [cell.id for cell in built]
    fail_on(
        f"cell {new.id}: run `make notebooks`"
        for new, old in zip(built, saved, strict=True)
        if (new.source, new.metadata) != (old.source, old.metadata)
    )


def skeleton(code):
    """All that the code does, apart from the wording of its strings."""

    class WithoutWords(ast.NodeTransformer):
        def visit_Constant(self, node):
            return ast.Constant("") if isinstance(node.value, str) else node

        def visit_JoinedStr(self, node):
            fields = [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
            return ast.Constant(" ".join(sorted(ast.dump(self.visit(field)) for field in fields)))

    return ast.dump(WithoutWords().visit(ast.parse(code)))


@each_lesson
def test_the_code_is_the_english_code(lesson):
    cells = load(lesson.english).cells, load(lesson.notebook).cells
    for english, translated in zip(*cells, strict=True):
        blocks = edition.code_of(english), edition.code_of(translated)
        assert [*map(skeleton, blocks[0])] == [*map(skeleton, blocks[1])], english.id
    spoken = re.findall(r"set_language\((.*?)\)", "".join(cell.source for cell in cells[1]))
    assert set(spoken) == {f'"{lesson.language}"'}


@each_lesson
def test_the_saved_outputs_hold_the_same_numbers(lesson):
    fail_on(edition.output_faults(lesson))


@each_lesson
def test_the_twins_link_to_each_other(lesson):
    assert f"]({lesson.language}/{lesson.name}.ipynb)" in load(lesson.english).cells[0].source
    assert f"[English](../{lesson.name}.ipynb)" in load(lesson.notebook).cells[0].source


def markdown_of(path):
    cells = [cell.source for cell in load(path).cells if cell.cell_type == "markdown"]
    return prose.without_fences("\n\n".join(cells))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_links_lead_somewhere(path):
    links = [unquote(link) for link in prose.targets(markdown_of(path)) if "://" not in link]
    assert links
    for link in links:
        file, _, anchor = link.partition("#")
        target = path.parent / file if file else path
        assert target.is_file(), link
        if anchor and target.suffix == ".ipynb":
            # JupyterLab scrolls past a heading's own anchor, and does not follow one in Hangul.
            headed = [cell for cell in load(target).cells if re.search("^## ", cell.source, re.M)]
            assert anchor in [f"cell-id={cell.id}" for cell in headed], link
