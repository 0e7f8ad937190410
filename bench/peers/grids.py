"""The benchmark's grids, which its Rust half makes."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .contenders import Array
from .processes import PROGRAMS


@dataclass(frozen=True)
class Grids:
    scratch: Path
    data: Path
    #: Passed on to `gridford-bench`.
    options: list[str]

    def get(self, name: str, side: int) -> Array | None:
        """`None` for a real grid whose folder is absent."""
        path = self.scratch / "made"
        subprocess.run(
            [str(PROGRAMS / "gridford-bench"), "save", name, str(side), str(path), *self.options], check=True
        )
        if not path.exists():
            return None
        grid = np.fromfile(path, np.float32).reshape(side, side)
        path.unlink()
        return grid

    def shared(self, grid: Array) -> tuple[str, Path]:
        """Its type and a file of it, for a contender to load."""
        grid.tofile(self.scratch / "grid")
        return str(grid.dtype), self.scratch / "grid"
