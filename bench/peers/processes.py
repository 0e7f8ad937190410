"""The contenders' processes, as the benchmark drives them."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np

from .contenders import Array

ROOT = Path(__file__).parents[2]
PROGRAMS = ROOT / "target" / "release"
TEXTBOOK = "textbook"


class Contender:
    def __init__(self, name: str) -> None:
        self.name = name
        worker = [sys.executable, "-W", "ignore", "-m", f"{__package__}.worker", name]
        command = [str(PROGRAMS / "gridford-bench"), "textbook"] if name == TEXTBOOK else worker
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def _tell(self, *order: str) -> str:
        assert self._process.stdin and self._process.stdout
        print(*order, sep="\t", file=self._process.stdin, flush=True)
        answer: str = self._process.stdout.readline()
        if not answer:
            raise RuntimeError(f"{self.name} ended early")
        return answer.strip()

    def load(self, job: str, dtype: str, path: Path) -> None:
        self._tell("load", job, dtype, str(path))

    def seconds(self) -> float:
        """Makes the call once."""
        return float(self._tell("call"))

    def result(self, scratch: Path) -> Array:
        """That of the last call, as one row."""
        dtype = self._tell("save", str(scratch))
        return np.fromfile(scratch, dtype)

    def added_bytes(self) -> int:
        """Makes the call once, and tells how far that raised the process's memory at its peak. It needs Linux."""
        process = Path("/proc", str(self._process.pid))

        def status(key: str) -> int:
            found = re.search(rf"{key}:\s*(\d+) kB", (process / "status").read_text())
            assert found
            return int(found[1]) * 1024

        (process / "clear_refs").write_text("5")  # This forgets the peak so far.
        before = status("VmRSS")
        self.seconds()
        return status("VmHWM") - before

    def close(self) -> None:
        self._process.communicate()


def peak_bytes_of_command(*arguments: str) -> int:
    """A child starts with its parent's peak, so a small process in between does the measuring."""
    measure = (
        "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True, stdout=s.DEVNULL);"
        "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-S", "-c", measure, str(PROGRAMS / "gridford"), *arguments]
    return int(subprocess.check_output(command)) * 1024
