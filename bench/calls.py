"""Calls gridford when told to. Arguments: a raw square grid, its dtype, a call, and how often to make it."""

import math
import sys

import gridford
import numpy as np


def main() -> None:
    path, dtype, expression, times = sys.argv[1:]
    numbers = np.fromfile(path, dtype)
    grid = numbers.reshape(math.isqrt(numbers.size), -1)
    call = eval(f"lambda: gridford.{expression}", {"gridford": gridford, "grid": grid})
    for order in sys.stdin:
        if order == "call\n":
            for _ in range(int(times)):
                call()
            print(flush=True)
        else:
            values = call()
            print(values[values >= 0].sum(dtype=np.float64), flush=True)


if __name__ == "__main__":
    main()
