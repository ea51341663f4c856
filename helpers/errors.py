"""The error for a mistake that the caller can mend."""


class InputError(ValueError):
    """Its message says what was wrong and what to do."""

    def _render_traceback_(self) -> list[str]:
        """Jupyter shows these lines in place of a traceback through our source."""
        return [str(self)]
