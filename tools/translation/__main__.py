"""python -m tools.translation ACTION [--language CODE] [--lesson NUMBER]"""

import argparse
import sys

from ..save_notebooks import rerun, save
from . import catalogue, edition

ACTIONS = """
messages  update and compile the catalogue of helpers, and list its faults
refresh   write the English to translate into translations/CODE/
check     list a translation's faults, and build its notebook without running it
run       refresh, check, then run the notebook and compare its outputs with the English
"""


def messages(language: str) -> list[str]:
    package = edition.ROOT / "helpers"
    path, template = catalogue.path_of(package, language), catalogue.extract(package)
    catalogue.update(path, template)
    return list(catalogue.faults(catalogue.read(path), template))


def work_on(lesson: edition.Lesson, action: str) -> list[str]:
    if action != "check":
        edition.refresh(lesson)
    if action == "refresh":
        print(f"Wrote {lesson.translation.relative_to(lesson.root)}")
        return []
    notebook, faults = edition.build(lesson)
    if lesson.notebook.exists():
        edition.keep_outputs(notebook, edition.load(lesson.notebook))
    lesson.notebook.parent.mkdir(exist_ok=True)
    save(notebook, lesson.notebook)
    if action == "run":
        print(f"Running {lesson.notebook.relative_to(lesson.root)}", flush=True)
        rerun(lesson.notebook)
        faults += edition.output_faults(lesson)
    return [f"{lesson.language}/{lesson.name}.md: {fault}" for fault in faults]


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.translation", epilog=ACTIONS, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("action", choices=["messages", "refresh", "check", "run"])
    parser.add_argument("--language", choices=edition.languages(), help="default: all")
    parser.add_argument("--lesson", choices=["1", "2", "3"], help="default: all")
    options, faults = parser.parse_args(), []
    try:
        for language in [options.language] if options.language else edition.languages():
            if options.action == "messages":
                faults += [f"{language}/helpers.po: {fault}" for fault in messages(language)]
                continue
            for lesson in edition.lessons(language):
                if lesson.name.startswith(f"0{options.lesson or ''}"):
                    faults += work_on(lesson, options.action)
    except ValueError as error:
        faults.append(str(error))
    if faults:
        print("\n".join(faults))
        sys.exit(f"Faults: {len(faults)}. See docs/translating.md.")


if __name__ == "__main__":
    main()
