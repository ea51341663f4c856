"""The build of an edition, on a small lesson."""

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools.translation import checks, edition, entries, pieces

OPENING = r"""# Lines

[한국어](ko/01_a.ipynb), [the cost](#cell-id=a), [data](../data/README.md), [home](../README.md)

## 2. The cost

Five rows cost $\frac{1}{n}$, or 0.25."""
CODE = """helpers.set_language("en")
runs = {"too large": fit("₁", color="grey")}  # a run
print(f"cost {J:.2f} after {n}", runs["too large"], table["mpg"], table["weight_lb"])
check("softmax", my_softmax)"""
SOLUTION = "Like so.\n\n```python\nf[0](x)  # a run\n```"
KOREAN = {
    "a": r"""# 직선

[한국어](ko/01_a.ipynb), [비용](#cell-id=a), [자료](../data/README.md), [처음](../README.md)

## 2. 비용(cost) 함수

0.25, 곧 $\frac{1}{n}$이 5개 행의 비용입니다.""",
    "c": "[[code 1]]\n\n이렇게 합니다.",
    '"too large"': '"너무 큼"',
    "# a run": "# 실행",
    'f"cost {J:.2f} after {n}"': 'f"{n}번 뒤 비용 {J:.2f}"',
    '"mpg"': "=",
    "alt: A line.": "직선.",
}


def save_english(lesson, opening=OPENING, code=CODE, solution=SOLUTION):
    outputs = [new_output("stream", text="cost 0.25 after 10\n")]
    cells = [
        new_markdown_cell(opening, id="a"),
        new_code_cell(code, id="b", metadata={"alt": "A line."}, outputs=outputs),
        new_markdown_cell(solution, id="c"),
    ]
    nbformat.write(new_notebook(cells=cells), lesson.english)


def edit(lesson, old, new):
    text = lesson.translation.read_text("utf-8")
    assert old in text
    lesson.translation.write_text(text.replace(old, new, 1), "utf-8")


@pytest.fixture
def lesson(tmp_path):
    lesson = edition.Lesson("01_a", "ko", tmp_path)
    lesson.notebook.parent.mkdir(parents=True)
    (tmp_path / "README.ko.md").touch()
    save_english(lesson)
    edition.refresh(lesson)
    found = entries.read(lesson.translation, "ko")
    for cell_id, entry in found.items():
        entry.prose = KOREAN.get(cell_id, "")
        entry.pieces = {piece: KOREAN[piece] for piece in entry.pieces}
    entries.write(lesson.translation, found, "ko")
    return lesson


def test_words_and_links_change_and_nothing_else(lesson):
    notebook, faults = edition.build(lesson)
    opening, code, solution = notebook.cells
    assert faults == [] and code.metadata.alt == "직선."
    assert opening.source.split("\n")[2] == (
        "[English](../01_a.ipynb), [비용](#cell-id=a), [자료](../../data/README.md), "
        "[처음](../../README.ko.md)"
    )
    assert code.source.split("\n") == [
        'helpers.set_language("ko")',
        'runs = {"너무 큼": fit("₁", color="grey")}  # 실행',
        'print(f"{n}번 뒤 비용 {J:.2f}", runs["너무 큼"], table["mpg"], table["weight_lb"])',
        'check("softmax", my_softmax)',
    ]
    assert solution.source == "```python\nf[0](x)  # 실행\n```\n\n이렇게 합니다."


def test_new_code_needs_no_new_translation(lesson):
    save_english(lesson, code=CODE.replace("fit", "fat"), solution=SOLUTION.replace("x", "y"))
    notebook, faults = edition.build(lesson)
    assert not faults and "fat" in notebook.cells[1].source and "(y)" in notebook.cells[2].source


def test_changed_english_is_named_until_it_is_translated_again(lesson):
    save_english(lesson, solution=SOLUTION.replace("Like so", "Thus"))
    for _ in range(2):
        notebook, faults = edition.build(lesson)
        assert faults == ["cell c: the English has changed since it was translated"]
        assert notebook.cells[2].source.startswith("Thus")
        edition.refresh(lesson)
    edit(lesson, "@> Thus.", "@> Thus.")
    edit(lesson, " outdated", "")
    assert "이렇게" in edition.build(lesson)[0].cells[2].source
    edition.refresh(lesson)
    assert "@>" not in lesson.translation.read_text("utf-8")


def test_refreshing_loses_no_translation(lesson):
    before = lesson.translation.read_text("utf-8")
    nbformat.write(new_notebook(cells=[new_code_cell("# new", id="b")]), lesson.english)
    edition.refresh(lesson)
    faults = edition.build(lesson)[1]
    assert {"cell b: # new: not translated", "cell a: no longer in the English"} < set(faults)
    save_english(lesson)
    edition.refresh(lesson)
    assert lesson.translation.read_text("utf-8") == before


@pytest.mark.parametrize(
    "old, new, fault",
    [
        ("0.25", "0.52", "cell a: numbers lost: 0.25"),
        ("0.25", "-0.25", "cell a: numbers added: -0.25"),
        ("5개", "6개", "cell a: numbers added: 6"),
        ("{1}{n}", "{2}{n}", "cell a: formulas lost"),
        ("../data/", "../../data/", "cell a: link targets lost"),
        ("## 2.", "### 2.", "cell a: the headings"),
        ("[[code 1]]", "", "cell c: code markers lost"),
        ("이렇게 ", "**기울기(gradient)**는 ", "cell c: asterisks will show"),
        ("이렇게 ", "가~나, 다~라 ", "cell c: two ~"),
        ("@ko =", "@ko", 'cell b: "mpg": not translated'),
        ("@ko =", '@ko "mpg"', "write = if that is meant"),
        ("@ko =", '@ko "연비".upper()', "one Python string"),
        ("비용 {J:.2f}", "비용 {J:.3f}", "fields lost: J:.2f"),
        ("{n}번", "{n}을", "particle"),
        ("@ko # 실행", "@ko 실행", "must start with #"),
        ("@ko # 실행", "@ko # " + "실행" * 15, "106 columns wide"),
    ],
)
def test_a_faulty_translation_is_named(lesson, old, new, fault):
    edit(lesson, old, new)
    assert fault in "\n".join(edition.build(lesson)[1])


def test_a_key_is_translated_alike_in_every_cell(lesson):
    save_english(lesson, solution=SOLUTION.replace("[0]", '["too large"]'))
    edit(lesson, "합니다.", '합니다.\n@en "too large"\n@ko "큼"')
    assert edition.build(lesson)[1] == [
        'cells b, c: "too large" is a key, so translate it alike in each'
    ]


@pytest.mark.parametrize("old, new", [("@@ c", "@@ a"), ("@ko =", "@kr ="), ("@@ a", "@ a")])
def test_a_damaged_file_is_refused_and_kept(lesson, old, new):
    edit(lesson, old, new)
    with pytest.raises(ValueError, match="01_a.md"):
        edition.refresh(lesson)
    assert new in lesson.translation.read_text("utf-8")


@pytest.mark.parametrize("text, count", [("10번 뒤 0.25\n", 0), ("10번 뒤 0.26\n", 2)])
def test_outputs_are_compared(lesson, text, count):
    notebook = edition.build(lesson)[0]
    notebook.cells[1].outputs = [new_output("stream", text=text)]
    nbformat.write(notebook, lesson.notebook)
    assert len(list(edition.output_faults(lesson))) == count


def test_a_third_language_is_found_by_any_of_its_folders(lesson):
    (lesson.root / "helpers/locale/fr").mkdir(parents=True)
    assert edition.languages(lesson.root) == ["fr", "ko"]
    (french,) = edition.lessons("fr", lesson.root)
    assert "cell a: not translated" in edition.build(french)[1]


def test_sound_emphasis_passes():
    assert not list(checks.emphasis("**기울기**(gradient)는 `a*b`, $a*b$와 2 * 3, 1\\~2, 3~4"))


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), max_size=8))
def test_a_piece_is_found_whatever_stands_before_it(text):
    code = f"path = {text!r}; print('old')  # old"
    expected = f"path = {text!r}; print('새')  # 새"
    assert pieces.replace(code, {"'old'": "'새'", "# old": "# 새"}) == expected
