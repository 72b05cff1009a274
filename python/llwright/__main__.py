"""The `llwright` command."""

import os
import signal
import sys

from llwright import _native


def main() -> int:
    """Runs the command in a process that is set up as the native program's would be."""
    # Python's handler would only note a Ctrl-C, for when the command has finished.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if hasattr(signal, "SIGXFSZ"):
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    # A file must not get the descriptor of a closed stream, or messages would be written into it.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if stream is None:
            os.open(os.devnull, os.O_RDWR)
    return _native.main(sys.argv)


if __name__ == "__main__":
    sys.argv[0] = "llwright"
    sys.exit(main())
