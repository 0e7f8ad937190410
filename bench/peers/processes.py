"""The contenders' processes, as the benchmark drives them."""

import os
import re
import select
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from .contenders import Array
from .race import Timed

TEXTBOOK = "textbook"


class Contender:
    def __init__(self, name: str, bench: Path) -> None:
        self.name = name
        worker = [sys.executable, "-W", "ignore", "-m", f"{__package__}.worker", name]
        command = [str(bench), "textbook"] if name == TEXTBOOK else worker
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


def command(line: Sequence[str | Path], limit: float | None = None) -> Timed:
    """A whole process as a contender. Its result is what it printed."""

    def run() -> bytes:
        # Under a limit, `subprocess` would poll for the end, in steps that show in the time.
        with tempfile.TemporaryFile() as output, subprocess.Popen(line, stdout=output) as process:
            if limit and not _ends_within(process.pid, limit):
                process.kill()
                raise subprocess.TimeoutExpired(line, limit)
            if process.wait():
                raise subprocess.CalledProcessError(process.returncode, line)
            output.seek(0)
            return output.read()

    return Timed(run)


def _ends_within(process: int, seconds: float) -> bool:
    with open(os.pidfd_open(process), "rb", buffering=0) as handle:
        return bool(select.select([handle], [], [], seconds)[0])


def peak_bytes_of_command(line: list[str], folder: Path) -> int:
    """A child starts with its parent's peak, so a small process in between does the measuring."""
    measure = (
        "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True, stdout=s.DEVNULL);"
        "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-S", "-c", measure, *line], cwd=folder)) * 1024
