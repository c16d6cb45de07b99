"""Times the loading of Chrome JSON traces against Python's json.load, side by side.

Usage: trace_loading.py TRACE [--gzip TRACE.gz] [--large LARGER_TRACE] [--small SMALL_TRACE]
                        [--against OTHER_LOOPSCOPE]

With --against, another build runs each command too, and the two take turns.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LOOPSCOPE = Path(__file__).resolve().parents[2] / "build/release/bin/loopscope"
ROUNDS = 7
# It leaves without freeing anything, which favours Python.
JSON_LOAD = "import json, os, sys; tree = json.load(open(sys.argv[1])); os._exit(0)"


def measure(command: list[str | Path]) -> tuple[float, float]:
    """Returns the wall seconds and the peak resident megabytes of a whole process."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trace", type=Path)
    for option in ("--gzip", "--large", "--small"):
        parser.add_argument(option, type=Path)
    parser.add_argument("--against", type=Path)
    given = parser.parse_args()
    other = vars(given).pop("against")

    with tempfile.TemporaryDirectory() as folder:
        commands: dict[str, list[str | Path]] = {
            "json.load": [sys.executable, "-c", JSON_LOAD, given.trace]
        }
        # What starting, drawing and writing the picture cost, whatever the trace.
        given.empty = Path(folder, "empty.json")
        given.empty.write_text("[]")
        picture = Path(folder, "window.png")
        for name, path in vars(given).items():
            if path is not None:
                commands[f"summary {name}"] = [LOOPSCOPE, "summary", path, "--json"]
                commands[f"overview {name}"] = [LOOPSCOPE, "overview", path, "--json"]
                # This keeps every argument and builds the index, as the window does.
                commands[f"details {name}"] = [LOOPSCOPE, "summary", path, "--details", "--json"]
                commands[f"window {name}"] = [LOOPSCOPE, "screenshot", path, "-o", picture]
        ours = [name for name in commands if name != "json.load"]
        if other is not None:
            commands |= {f"other {name}": [other, *commands[name][1:]] for name in ours}
            # Each command is followed by the other build's.
            commands = dict(sorted(commands.items(), key=lambda one: one[0].removeprefix("other ")))
        rounds = [{name: measure(run) for name, run in commands.items()} for _ in range(ROUNDS)]

    print(f"{'':24}{'seconds':>9}{'MB':>8}{'json.load / this':>18}{'this / summary':>16}")
    for name in commands:
        seconds, megabytes = (statistics.median(r[name][i] for r in rounds) for i in (0, 1))
        speed = statistics.median(r["json.load"][0] / r[name][0] for r in rounds)
        cost = statistics.median(r[name][0] / r["summary trace"][0] for r in rounds)
        print(f"{name:24}{seconds:9.2f}{megabytes:8.0f}{speed:18.1f}{cost:16.2f}")
    for name in ours if other is not None else []:
        seconds, megabytes = (
            statistics.median(r[name][i] / r[f"other {name}"][i] for r in rounds) for i in (0, 1)
        )
        print(f"{name}, over the other build's: time {seconds:.2f}, memory {megabytes:.2f}")


if __name__ == "__main__":
    main()
