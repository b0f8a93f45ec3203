"""What a job raises, besides `ValueError` for bad input, and what it warns with."""

import inspect
import warnings


class LimitError(RuntimeError):
    """A stated limit was reached. `option` is the keyword that raises it, if one does."""

    def __init__(self, message: str, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option


class GjcheckWarning(UserWarning):
    """A doubt about the input that is no reason to stop."""


def warn(message: str) -> None:
    """Warns, as from the line that called into this package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, GjcheckWarning, stacklevel=level)
