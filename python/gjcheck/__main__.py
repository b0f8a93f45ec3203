"""The `gjcheck` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's handler only sets a flag, which native code would never look at.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command_line(["gjcheck", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
