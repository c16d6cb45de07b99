"""The `loopscope` command of the wheel."""

import os
import signal
import sys

from ._native import run_command_line


def main() -> int:
    # Python's own handlers would do nothing until the command had ended.
    for number in (signal.SIGINT, signal.SIGPIPE):
        signal.signal(number, signal.SIG_DFL)
    return run_command_line([b"loopscope", *map(os.fsencode, sys.argv[1:])])


if __name__ == "__main__":
    sys.exit(main())
