#!/usr/bin/env python3
"""Checks recordings of C kernels against the kernels' own timers and against perf.

Usage: recorded_loops.py [splits] [overhead] [perf]

It needs gcc, clang-19, binutils and perf, and exits 1 if a target is missed.
"""

import itertools
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LOOPSCOPE = ROOT / "build/release/bin/loopscope"
SOURCE = ROOT / "tests/fixtures/native/known_splits.c"
KERNELS = ["plain", "alike", "nested", "inlined", "maths", "parallel"]
SECONDS = "8"

# It does a fixed amount of work on every core, and prints how long that took.
FIXED_WORK = """
#include <math.h>
#include <omp.h>
#include <stdio.h>
int main(void) {
  double start = omp_get_wtime(), sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < 200000000; i++) sum += expf(i * 1e-9f);
  printf("%f %f\\n", omp_get_wtime() - start, sum);
}
"""


def run(*command):
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, text=True
    ).stdout


def record(folder, *command, options=()):
    """Returns what the command printed, and the loops of its recording."""
    printed = run(LOOPSCOPE, "record", "-o", folder / "run.json", *options, "--", *command)
    return printed, json.loads(run(LOOPSCOPE, "loops", folder / "run.json", "--json"))


def worst_error(folder, binary, kernel, stripped_from=None):
    """The largest difference in points between a loop's share and what its timer says."""
    printed, report = record(folder, binary, kernel, SECONDS)
    truth = {
        int(line): int(ns) / report["whole_ns"] for line, ns in map(str.split, printed.splitlines())
    }
    if stripped_from is None:
        found = [
            sum(
                loop["share"]
                for loop in report["loops"]
                if loop["line"] == line and loop["file"].endswith(SOURCE.name)
            )
            for line in truth
        ]
        return 100 * max(abs(a - b) for a, b in zip(truth.values(), found, strict=True))
    # Without lines, the outermost loops of the kernel's function are paired in order of size.
    names = {
        f"sub_{int(line.split()[0], 16):x}"
        for line in run("nm", stripped_from).splitlines()
        if re.search(rf" [tT] {kernel}\b", line)
    }
    found = [
        loop["share"]
        for loop in report["loops"]
        if loop["function"] in names and loop["depth"] == 0
    ]
    pairs = itertools.zip_longest(
        sorted(truth.values(), reverse=True), sorted(found, reverse=True), fillvalue=0
    )
    return 100 * max(abs(a - b) for a, b in pairs)


def splits(folder):
    worst = [0, 0]
    for compiler, level in itertools.product(["gcc", "clang-19"], ["-O2", "-O3"]):
        binary, stripped = folder / "kernels", folder / "stripped"
        run(compiler, level, "-g", "-fopenmp", SOURCE, "-o", binary, "-lm")
        run("strip", binary, "-o", stripped)
        for kernel in KERNELS:
            errors = [
                worst_error(folder, binary, kernel),
                worst_error(folder, stripped, kernel, binary),
            ]
            print(
                f"{compiler:9}{level} {kernel:9} {errors[0]:4.1f} points, "
                f"stripped {errors[1]:4.1f}",
                flush=True,
            )
            worst = list(map(max, worst, errors))
    print(f"Worst: {worst[0]:.1f} points (limit 2), stripped {worst[1]:.1f} (limit 3)")
    return worst[0] <= 2 and worst[1] <= 3


def overhead(folder):
    (folder / "work.c").write_text(FIXED_WORK)
    run("gcc", "-O2", "-fopenmp", folder / "work.c", "-o", folder / "work", "-lm")
    passed = True
    for sampler in ["perf", "timer"]:
        ratios, extra = [], []
        for _ in range(30):
            alone = float(run(folder / "work").split()[0])
            start = time.monotonic()
            recorded = float(
                run(
                    LOOPSCOPE,
                    "record",
                    "-o",
                    folder / "run.json",
                    "--sampler",
                    sampler,
                    "--",
                    folder / "work",
                ).split()[0]
            )
            extra.append(time.monotonic() - start - recorded)
            ratios.append(recorded / alone)
        added = statistics.median(ratios) - 1
        print(
            f"{sampler}: adds {added:.1%} (limit 2%), "
            f"and {statistics.median(extra):.2f} s to start and save"
        )
        passed = passed and added <= 0.02
    return passed


def counts_of_perf(data):
    """Samples by function, where perf has a name for it."""
    counts = Counter()
    for line in run(
        "perf",
        "report",
        "-i",
        data,
        "--stdio",
        "-n",
        "--no-children",
        "-g",
        "none",
        "--sort",
        "symbol",
    ).splitlines():
        if row := re.match(r"\s+[\d.]+%\s+(\d+)\s+\[.\] (.*?)(?:\s+-\s+-)?\s*$", line):
            counts[row[2]] += int(row[1])
    return counts


def against_perf(folder):
    run("gcc", "-O3", "-g", "-fopenmp", SOURCE, "-o", folder / "kernels", "-lm")
    data, passed = folder / "perf.data", True
    for options in [
        [],
        ["-g"],
        ["--call-graph", "dwarf"],
        ["-z", "--call-graph", "dwarf"],
        ["-c", "250000"],
    ]:
        run(
            "perf",
            "record",
            "-N",
            "-e",
            "cpu-clock",
            *options,
            "-o",
            data,
            folder / "kernels",
            "family",
            "1",
        )
        theirs, ours = counts_of_perf(data), Counter()
        for function in json.loads(run(LOOPSCOPE, "loops", data, "--json"))["functions"]:
            ours[function["name"]] += function["samples"]
        differing = {
            name: (count, ours[name])
            for name, count in theirs.items()
            if ours[name] != count and not name.startswith("0x")
        }
        print(
            f"perf record {' '.join(options):24} {theirs.total()} samples, ours {ours.total()}; "
            f"{len(theirs)} functions, of which {len(differing)} differ",
            differing or "",
        )
        passed = passed and not differing and theirs.total() == ours.total()
    return passed


def main():
    checks = {"splits": splits, "overhead": overhead, "perf": against_perf}
    with tempfile.TemporaryDirectory() as folder:
        results = [checks[name](Path(folder)) for name in sys.argv[1:] or checks]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
