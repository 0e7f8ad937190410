"""The command on a terminal, and under Ctrl-C."""

import contextlib
import os
import pty
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

COMMAND = [sys.executable, "-m", "gridford"]


def stderr_while_waiting(tmp_path, seconds, reader, writer):
    """What the command says when its grid takes that long to arrive."""
    os.mkfifo(tmp_path / "grid")
    words = [*COMMAND, "flood", tmp_path / "grid", "--snap"]
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "1"}
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=writer, env=environment):
        os.close(writer)
        with open(tmp_path / "grid", "w") as grid:
            time.sleep(seconds)
            grid.write("NaN,1,2\n")
    said = b""
    # A terminal that has no writer left gives an error, not an end.
    with contextlib.suppress(OSError):
        while more := os.read(reader, 4096):
            said += more
    os.close(reader)
    return said.decode()


def test_a_slow_run_on_a_terminal_has_a_bar_that_gives_way_to_notes(tmp_path):
    before, _, after = stderr_while_waiting(tmp_path, 2, *pty.openpty()).partition("note: ")
    assert "reading" in before and before.endswith("\r\x1b[2K")
    assert after.startswith("--from top-left was moved 1 cell to 0,1\r\n") and after.endswith(
        ("\r\x1b[2K", "\n")
    )


@pytest.mark.parametrize(("seconds", "stream"), [(0, pty.openpty), (1.5, os.pipe)])
def test_a_quick_run_or_a_pipe_has_no_bar(tmp_path, seconds, stream):
    assert (
        stderr_while_waiting(tmp_path, seconds, *stream()).strip()
        == "note: --from top-left was moved 1 cell to 0,1"
    )


def status_after_a_signal_during_a_write(tmp_path, sent, disposition):
    np.save(tmp_path / "grid.npy", np.random.default_rng(1).uniform(1, 9, (2000, 2000)))
    (tmp_path / "out.csv").write_text("old")
    words = [*COMMAND, "cost", "grid.npy", "--field", "out.csv"]
    before = signal.signal(sent, disposition)
    with subprocess.Popen(words, cwd=tmp_path) as process:
        signal.signal(sent, before)
        while process.poll() is None and not any(tmp_path.glob(".gridford-*")):
            time.sleep(0.001)
        process.send_signal(sent)
    return process.returncode


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells which signals are ignored")


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, pytest.param(signal.SIGHUP, marks=on_linux)])
def test_a_signal_during_a_write_leaves_the_old_file_and_no_draft(tmp_path, sent):
    assert status_after_a_signal_during_a_write(tmp_path, sent, signal.SIG_DFL) == -sent
    assert (tmp_path / "out.csv").read_text() == "old"
    assert sorted(os.listdir(tmp_path)) == ["grid.npy", "out.csv"]


@on_linux
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGHUP])
def test_a_signal_that_the_parent_ignores_stays_ignored(tmp_path, sent):
    assert status_after_a_signal_during_a_write(tmp_path, sent, signal.SIG_IGN) == 0
    assert (tmp_path / "out.csv").read_bytes().count(b"\n") == 2000
