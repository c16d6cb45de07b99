"""Gives the time and peak memory of `loopscope ranks` on copies of one trace.

Usage: many_ranks.py TRACE
"""

import shutil
import sys
import tempfile
from pathlib import Path

from trace_loading import LOOPSCOPE, measure


def main() -> None:
    for ranks in (1, 4, 256):
        with tempfile.TemporaryDirectory() as folder:
            for rank in range(ranks):
                shutil.copy(sys.argv[1], Path(folder, f"{rank}.trace"))
            seconds, megabytes = measure([LOOPSCOPE, "ranks", folder, "--json"])
        print(f"{ranks:4} ranks{seconds:8.2f} s{megabytes:7.0f} MB")


if __name__ == "__main__":
    main()
