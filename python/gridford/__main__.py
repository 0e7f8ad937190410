"""The `gridford` command."""

import signal
import sys

from . import _native


def main() -> None:
    # Python's own handler would wait for the command to finish. It sets none if the parent ignores the signal.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.command(["gridford", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
