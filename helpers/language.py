"""The language in which `helpers` speaks. Each kernel has its own, and starts in English."""

import gettext
from pathlib import Path

from .errors import InputError

CATALOGUES = Path(__file__).parent / "locale"
_catalogue = gettext.NullTranslations()


def languages() -> list[str]:
    """English, and each language that has a catalogue."""
    return ["en", *sorted(file.parts[-3] for file in CATALOGUES.glob("*/LC_MESSAGES/helpers.mo"))]


def set_language(code: str) -> None:
    """Give every later message, caption and label in this language, such as "en" or "ko"."""
    global _catalogue
    if code not in languages():
        raise InputError(
            _("The language must be one of {known}, not {code!r}.").format(
                known=", ".join(languages()), code=code
            )
        )
    _catalogue = gettext.translation("helpers", CATALOGUES, [code], fallback=code == "en")


def _(english: str) -> str:
    """This text in the current language."""
    return _catalogue.gettext(english)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form that suits `count`, in the current language."""
    return _catalogue.ngettext(singular, plural, count)


def N_(english: str) -> str:
    """Mark a constant for translation. Whoever shows it passes it through `_` then."""
    return english
