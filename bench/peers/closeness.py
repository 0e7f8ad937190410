"""Which figures are too near their bound for a few rounds to settle."""

#: A best time of few rounds may be off by this much on a busy machine.
NOISE = 1.15
#: A row that stays close gets further rounds for this long.
EXTRA_SECONDS = 40.0


def is_close(figure: float, bound: float) -> bool:
    """On either side, so that luck counts no more for a figure than against it."""
    return bound / NOISE < figure < bound * NOISE
