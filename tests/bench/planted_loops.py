"""Profiles kernels with one planted fault each, and checks that the first advice mends it.

Usage: planted_loops.py [REGEX] [--kernels FOLDER] [--loopscope PROGRAM] [--quick] [--fixes]

KIND-what.tvms has a fault for which the advice KIND is right, and KIND-what.fixed.tvms is the same
kernel without it. Advice is followed by its steps if it has any, and else by taking the fixed file.
A kernel passes if its first advice is of the planted kind, and following that gains 1.3 times with
the same results. The kernels named tuned-what.tvms must get no advice. The tiles of all these are
sized for the registers of AVX-512.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
KINDS_ON_TWO_THREADS = {"imbalance", "small_parallel"}
LEAST_GAIN = 1.3
LEAST_SHARE = 0.9
ROUNDS = 3
ROUND_NS = 30e6


class CommandError(Exception):
    """Loopscope ended with an error."""


@dataclass(frozen=True)
class Kernel:
    path: Path
    loopscope: Path

    @property
    def kind(self) -> str:
        return self.path.name.split("-")[0]

    @property
    def fixed(self) -> Path:
        return self.path.with_suffix(".fixed.tvms")

    def run(self, *arguments: object, statuses: tuple[int, ...] = (0,)) -> tuple[int, str]:
        command = [str(self.loopscope), *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode not in statuses:
            reason = done.stderr.strip().partition("\n")[0]
            raise CommandError(f"{arguments[0]} exited with {done.returncode}: {reason}")
        return done.returncode, done.stdout

    def profile_command(self, program: Path, *options: object) -> list[object]:
        threads = 2 if self.kind in KINDS_ON_TWO_THREADS else 1
        return ["profile", program, "--threads", threads, "--json", *options]

    def profile(self, program: Path, *options: object) -> Any:
        return json.loads(self.run(*self.profile_command(program, *options))[1])

    def time_ns(self, program: Path, repeats: int) -> float:
        report = self.profile(program, "--sampler", "off", "--repeat", repeats)
        return float(report["unprofiled_wall_ns"]["median"])

    def agrees_with(self, other: Path, scratch: Path) -> bool:
        """Compares the results of the two programs, which get the same made-up inputs."""
        once = ("--sampler", "off", "--repeat", 1)
        self.profile(self.path, *once, "--outputs", scratch / "results")
        command = self.profile_command(other, *once, "--expect", scratch / "results")
        return self.run(*command, statuses=(0, 1))[0] == 0

    def gain(self, other: Path, rough_ns: float) -> float:
        """Returns the median, over rounds that take turns to go first, of the ratio of times."""
        repeats = min(max(round(ROUND_NS / rough_ns), 3), 200)
        ratios = []
        for index in range(ROUNDS):
            order = (other, self.path) if index % 2 else (self.path, other)
            times = {program: self.time_ns(program, repeats) for program in order}
            ratios.append(times[self.path] / times[other])
        return statistics.median(ratios)


@dataclass
class Outcome:
    time_ns: float = 0
    advice: str = "none"
    followed: str = ""
    gain: float | None = None
    problem: str = ""
    disturbed: bool = False


def follow(kernel: Kernel, steps: list[str], outcome: Outcome) -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        outcome.followed = "; ".join(steps) or "the fixed file"
        mended = scratch / "mended.py" if steps else kernel.fixed
        if steps:
            options = [word for step in steps for word in ("--step", step)]
            kernel.run("schedule", kernel.path, *options, "-o", mended)
        outcome.gain = kernel.gain(mended, outcome.time_ns)
        if not kernel.agrees_with(mended, scratch):
            outcome.problem = "the results differ"
        elif outcome.gain < LEAST_GAIN:
            outcome.problem = "too little gain"


def examine(kernel: Kernel, quick: bool, only_fixes: bool) -> Outcome:
    outcome = Outcome()
    try:
        options: tuple[object, ...] = ("--repeat", 20) if quick else ()
        if only_fixes:
            options = ("--sampler", "off", "--repeat", 3)
        report = kernel.profile(kernel.path, *options)
        outcome.time_ns = report["unprofiled_wall_ns"]["median"]
        outcome.disturbed = report["disturbed"]
        first = report["advice"][0] if report["advice"] and not only_fixes else None
        if first:
            outcome.advice = first["kind"]
        if kernel.kind == "tuned":
            outcome.problem = f"advised: {first['message']}" if first else ""
        elif only_fixes:
            follow(kernel, [], outcome)
        elif not first:
            outcome.problem = "no advice"
        elif first["kind"] != kernel.kind:
            outcome.problem = f"wrong advice: {first['message']}"
        else:
            follow(kernel, first.get("steps", []), outcome)
    except CommandError as error:
        outcome.problem = str(error)
    return outcome


def print_row(kernel: Kernel, outcome: Outcome) -> None:
    gain = "" if outcome.gain is None else f"{outcome.gain:.2f}x"
    remarks = [
        outcome.problem,
        outcome.followed and f"by {outcome.followed}",
        "the machine was busy" if outcome.disturbed else "",
    ]
    print(
        f"{kernel.path.stem:34}{outcome.time_ns / 1e6:7.2f}  {outcome.advice:17}{gain:>7}  "
        f"{'FAIL' if outcome.problem else 'ok':6}{', '.join(filter(None, remarks))}".rstrip(),
        flush=True,
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("regex", nargs="?", default="", help="chooses kernels by name")
    parser.add_argument("--kernels", type=Path, default=ROOT / "tests/fixtures/planted")
    parser.add_argument("--loopscope", type=Path, default=ROOT / "build/release/bin/loopscope")
    parser.add_argument("--quick", action="store_true", help="takes the advice of a short run")
    parser.add_argument(
        "--fixes", action="store_true", help="measures the fixed files, whatever the advice"
    )
    arguments = parser.parse_args()
    kernels = [
        Kernel(path, arguments.loopscope)
        for path in sorted(arguments.kernels.glob("*.tvms"))
        if not path.stem.endswith(".fixed") and re.search(arguments.regex, path.stem)
    ]
    if not kernels:
        parser.error("no kernel matches")

    print(f"{'Kernel':34}{'ms':>7}  {'First advice':17}{'Gain':>7}")
    planted: list[Outcome] = []
    tuned: list[Outcome] = []
    right = 0
    for kernel in kernels:
        outcome = examine(kernel, arguments.quick, arguments.fixes)
        print_row(kernel, outcome)
        (tuned if kernel.kind == "tuned" else planted).append(outcome)
        right += outcome.advice == kernel.kind

    passed = sum(not outcome.problem for outcome in planted)
    quiet = sum(not outcome.problem for outcome in tuned)
    print()
    if planted:
        if not arguments.fixes:
            print(f"The first advice is right for {right} of {len(planted)}.")
        print(
            f"{passed} of {len(planted)} ({passed / len(planted):.0%}) gain at least"
            f" {LEAST_GAIN}x with the same results."
        )
    if tuned and not arguments.fixes:
        print(f"{quiet} of {len(tuned)} tuned kernels get no advice.")
    return int(passed < LEAST_SHARE * len(planted) or quiet < len(tuned))


if __name__ == "__main__":
    sys.exit(main())
