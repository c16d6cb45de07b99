#!/usr/bin/env python3
"""Checks that awkward inputs take time in proportion to their size.

Each command runs on an input and on one that is four times as large. Linear work then takes up to
4 times the CPU time, and quadratic work 16 times. It exits 1 if any takes over 7 times.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

LOOPSCOPE = Path(__file__).resolve().parents[2] / "build/release/bin/loopscope"
LIMIT = 7


def event(category, name, start, length, stream=None, **args):
    track = {"pid": 0, "tid": stream} if stream else {"pid": 1, "tid": 1}
    own = {"ph": "X", "cat": category, "name": name, "ts": start, "dur": length}
    return {**own, **track, "args": args}


def launch(number, time, length):
    return [
        event("cuda_runtime", "cudaLaunchKernel", time, 1, correlation=number + 1),
        event("kernel", "k", time + 4, length, stream=7, correlation=number + 1, device=0),
    ]


def overlapping_kernels(count):
    return json.dumps([one for i in range(count) for one in launch(i, 2 * i, 4 * count)])


def deep_stack(count):
    levels = (
        [event("cpu_op", f"op{i}", 4 * i, 8 * (count - i)), *launch(i, 4 * i + 1, 2)]
        for i in range(count)
    )
    return json.dumps([one for level in levels for one in level])


def endless_begins(count):
    begins = [{"ph": "B", "name": "f", "pid": 1, "tid": 1, "ts": i} for i in range(count)]
    return json.dumps([*begins, event("cpu_op", "last", count, 5)])


def recursion(count):
    return json.dumps([event("cpu_op", "f", i, 2 * (count - i)) for i in range(count)])


def many_keys(count):
    return json.dumps([event("cpu_op", "f", 1, 1, **{f"k{i}": i for i in range(count)})])


def many_statements(count):
    buffer = f"T.Buffer({count})"
    body = "".join(f"    B[{i}] = A[{i}] * 2.0 + {i}.0\n" for i in range(count))
    return f"@T.prim_func\ndef f(A: {buffer}, B: {buffer}):\n{body}"


CASES = [
    (overlapping_kernels, 15_000, ["gpu"]),
    (deep_stack, 10_000, ["summary", "--details"]),
    (endless_begins, 7_500, ["flame", "--bottom-up"]),
    (recursion, 7_500, ["flame", "--bottom-up"]),
    (many_keys, 10_000, ["export", "--anonymise", "-o", "out.json"]),
    (many_statements, 1_000, ["profile", "--repeat", "1"]),
]


def cpu_seconds(command, text):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "input").write_text(text)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(
            [LOOPSCOPE, *command, "input"],
            cwd=folder,
            env={**os.environ, "XDG_CACHE_HOME": folder},
            capture_output=True,
            check=True,
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    worst = 0
    for make, size, command in CASES:
        small, large = (cpu_seconds(command, make(count)) for count in (size, 4 * size))
        worst = max(worst, large / small)
        print(f"{make.__name__:20} {small:6.2f} s {large:6.2f} s  {large / small:4.1f} times")
    return 1 if worst > LIMIT else 0


if __name__ == "__main__":
    sys.exit(main())
