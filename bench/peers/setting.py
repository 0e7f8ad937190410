"""What every part is given: the programs, the grids, and which rows to run."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .contenders import Array

#: The usual side of the grids, for which the musts are set. Other sides are multiples of it.
SIDE = 2048


@dataclass(frozen=True)
class Setting:
    gridford: Path
    #: The command of 0.1.0.
    old: Path
    #: The benchmark's Rust half.
    bench: Path
    data: Path
    scratch: Path
    side: int
    only: str

    def wants(self, row: str) -> bool:
        return self.only in row

    def public(self, name: str) -> Path | None:
        if self.data.exists():
            return self.data / name
        print(f"skipped: {name}, since the folder of public data is absent (see --data)", file=sys.stderr)
        return None

    def has(self, grid: str) -> bool:
        return not grid.endswith(".tif") or self.public(f"real/{grid}") is not None

    def grid(self, name: str, side: int) -> Array:
        """Fractal ones take seconds to make, so they are kept for the other parts."""
        path = self.scratch / f"{name}-{side}"
        if not path.exists():
            subprocess.run([self.bench, "save", name, str(side), path, "--data", self.data], check=True)
        grid = np.fromfile(path, np.float32).reshape(side, side)
        if name not in ("terrain", "islands"):
            path.unlink()
        return grid

    def shared(self, grid: Array) -> tuple[str, Path]:
        """Its type and a file of it, for a contender to load."""
        grid.tofile(self.scratch / "grid")
        return str(grid.dtype), self.scratch / "grid"
