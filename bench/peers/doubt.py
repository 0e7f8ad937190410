"""Which figures a few rounds cannot settle."""

#: A best time of few rounds may be off by this much on a busy machine.
NOISE = 1.15
#: A row that stays in doubt gets further rounds for this long.
EXTRA_SECONDS = 40.0


def is_clearly_above(figure: float, bound: float) -> bool:
    """Luck cannot end a row early with a narrow pass."""
    return figure > bound * NOISE
