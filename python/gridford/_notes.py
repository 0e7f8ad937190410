"""The notes of a call, as warnings."""

import inspect
import warnings


def warn(notes: list[str]) -> None:
    """Each warning points at the user's own line."""
    for note in notes:
        frame, level = inspect.currentframe(), 1
        while frame and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(note, stacklevel=level)
