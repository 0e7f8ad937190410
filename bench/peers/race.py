"""The one way in which things are timed: all contenders in turn, for the same number of rounds."""

import statistics
import time
from collections.abc import Callable, Mapping
from typing import Any

from .figures import Reading

ROUNDS = 5


def race(
    contenders: Mapping[str, Callable[[], float]], rounds: int = ROUNDS, repeats: int = 1
) -> list[Reading]:
    """A contender does its work once, and returns the seconds. A round is the mean of so many turns."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        turns = [[seconds() for seconds in contenders.values()] for _ in range(repeats)]
        for name, own in zip(contenders, zip(*turns, strict=True), strict=True):
            times[name].append(1e3 * statistics.fmean(own))
    return [Reading.of(name, found) for name, found in times.items()]


class Timed:
    """A call as a contender. It keeps its last result, and frees that outside its time."""

    def __init__(self, work: Callable[[], Any], clock: Callable[[], float] = time.perf_counter) -> None:
        self._work, self._clock = work, clock
        self.result: Any = None

    def __call__(self) -> float:
        self.result = None
        began = self._clock()
        self.result = self._work()
        return self._clock() - began
