"""Times how long the real window takes from its start to a trace's first slices.

Usage: first_slices.py TRACE

It needs Xvfb, whose screen it watches for the colours of slices.
"""

import mmap
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from trace_loading import LOOPSCOPE, ROUNDS

WIDTH, HEIGHT = 1600, 1000


def has_slices(screen: mmap.mmap) -> bool:
    """Nothing else in the upper right of the window has so many coloured pixels."""
    first = len(screen) - 4 * WIDTH * HEIGHT
    places = (first + 4 * (y * WIDTH + x) for y in range(130, 400, 9) for x in range(400, 1100, 31))
    return sum(max(screen[at : at + 3]) - min(screen[at : at + 3]) > 60 for at in places) > 30


def seconds_to_slices(trace: str, screen: mmap.mmap, environment: dict[str, str]) -> float:
    start = time.perf_counter()
    with subprocess.Popen([LOOPSCOPE, trace], env=environment) as window:
        while not has_slices(screen):
            if window.poll() is not None or time.perf_counter() - start > 60:
                window.kill()
                sys.exit("the window drew no slices")
            time.sleep(0.02)
        seconds = time.perf_counter() - start
        window.kill()
    while has_slices(screen):
        time.sleep(0.02)
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-fbdir", folder, "-screen", "0"]
        server = subprocess.Popen([*command, f"{WIDTH}x{HEIGHT}x24"], stdout=subprocess.PIPE)
        assert server.stdout is not None
        environment = os.environ | {"DISPLAY": f":{int(server.stdout.readline())}"}
        environment |= {
            f"XDG_{name}": folder for name in ("CONFIG_HOME", "DATA_HOME", "RUNTIME_DIR")
        }
        try:
            with Path(folder, "Xvfb_screen0").open("rb") as file:
                screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            times = [seconds_to_slices(sys.argv[1], screen, environment) for _ in range(ROUNDS)]
        finally:
            server.terminate()
            server.wait()
    print(f"median {statistics.median(times):.2f} s, longest {max(times):.2f} s")


if __name__ == "__main__":
    main()
