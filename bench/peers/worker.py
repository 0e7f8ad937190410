"""One contender in a process of its own. It obeys a line of orders at a time, and answers each with a line."""

import math
import os
import sys

import numpy as np

from .contenders import RECIPES
from .race import Timed


def main(contender: str) -> None:
    # Some peers print, so the answers and Python's errors get the real outputs to themselves.
    answers, sys.stderr = (os.fdopen(os.dup(stream), "w", buffering=1) for stream in (1, 2))
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    for order in sys.stdin:
        match order.rstrip("\n").split("\t"):
            case ["load", job, dtype, path]:
                grid = np.fromfile(path, dtype)
                work, as_array = RECIPES[contender](job, grid.reshape(math.isqrt(grid.size), -1))
                call = Timed(work)
                print(file=answers)
            case ["call"]:
                print(call(), file=answers)
            case ["save", path]:
                values, call.result = as_array(call.result), None
                values.tofile(path)
                print(values.dtype, file=answers)
                del values


if __name__ == "__main__":
    main(sys.argv[1])
