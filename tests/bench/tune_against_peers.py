"""Tunes naive kernels, and times the results against PyTorch, Polly, Halide and MetaSchedule.

Usage: tune_against_peers.py FOLDER [REGEX] [--torch-python PYTHON] [--tvm-python PYTHON] [options]

It needs NumPy. PyTorch runs in one interpreter, and TVM and Halide in another; the files in peers/
say what each needs. FOLDER keeps the inputs, the tuned programs and MetaSchedule's libraries, which
take minutes to make and are used again. Every result is checked against that of PyTorch.

A time is the median, over rounds in which the contenders take turns, of the median of a round's
calls. A speed is a peer's time over Loopscope's, so above 1 Loopscope is faster. The exit status is
1 if a result is wrong, or if on one thread Loopscope loses to a compiler or has under 80% of
PyTorch's speed as a geometric mean. PyTorch multiplies matrices with MKL, so single matmuls are
also timed on its oneDNN, and a second mean takes the faster of the two.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy
from peers.serving import ANSWER, PRODUCTS

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
KERNELS = ROOT / "tests/fixtures/naive"
INPUTS: dict[str, dict[str, tuple[int, ...]]] = {
    **{name: dict(zip("AB", item.shapes(), strict=False)) for name, item in PRODUCTS.items()},
    "conv_3x3": {"X": (1, 64, 56, 56), "W": (64, 64, 3, 3)},
    "conv_3x3_stride_2": {"X": (1, 64, 56, 56), "W": (128, 64, 3, 3)},
    "conv_1x1": {"X": (1, 256, 28, 28), "W": (128, 256, 1, 1)},
    "softmax": {"X": (1024, 512)},
    "layer_norm": {"X": (128, 768), "G": (768,), "B": (768,)},
}
LIBRARIES = ["pytorch", "onednn"]
COMPILERS = ["polly", "halide", "metaschedule"]
COMPILED_KERNELS = {"matmul_512", "matmul_batched", "matmul_transposed", "matmul_odd"}
LEAST_SPEED = 0.8
# An error is measured against the largest element of the result.
TOLERANCE = 1e-4
ROUND_NS = 100e6
# The threads of a peer spin for a while after its last call, and would slow the next contender.
SETTLE_S = 0.25
# With these, glibc keeps the memory that an operator frees, so that no call pays for page faults.
KEEP_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(1 << 30)}

Timer = Callable[[int], float]


class ContenderError(Exception):
    """A contender did not give an answer."""


@dataclass
class Row:
    kernel: str
    tuning: dict[str, Any] = field(default_factory=dict)
    times_ns: dict[str, float] = field(default_factory=dict)
    versions: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def speed(self, peer: str) -> float:
        return self.times_ns[peer] / self.times_ns["loopscope"]


@dataclass(frozen=True)
class Contest:
    """One kernel on one number of threads."""

    kernel: str
    threads: int
    options: argparse.Namespace

    @property
    def folder(self) -> Path:
        return Path(self.options.folder, self.kernel)

    @property
    def tuned(self) -> Path:
        return self.folder / f"tuned_{self.threads}.py"

    def loopscope(self, subcommand: str, program: Path, *options: object) -> Any:
        command = [self.options.loopscope, subcommand, program, "--threads", self.threads, "--json"]
        words = [str(word) for word in (*command, *options)]
        done = subprocess.run(words, capture_output=True, text=True, check=False)
        if done.returncode:
            raise ContenderError(f"loopscope {subcommand} failed: {done.stderr.strip()}")
        return json.loads(done.stdout)

    def write_inputs(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        generator = numpy.random.default_rng(0)
        for index, shape in enumerate(INPUTS[self.kernel].values()):
            values = generator.uniform(-1, 1, shape).astype(numpy.float32)
            numpy.save(self.folder / f"input_{index}.npy", values)

    def tune(self) -> Any:
        """Returns the report of the search, which is empty for a program put there by hand."""
        report = self.tuned.with_suffix(".json")
        if not (self.options.reuse and self.tuned.exists()):
            naive = KERNELS / f"{self.kernel}.tvms"
            start = time.monotonic()
            tuning = self.loopscope(
                "tune", naive, "--budget", self.options.budget, "-o", self.tuned
            )
            report.write_text(json.dumps({**tuning, "seconds": time.monotonic() - start}))
        return json.loads(report.read_text()) if report.exists() else {}

    def time_tuned(self, repeats: int, *options: object) -> float:
        inputs = [
            word
            for index, name in enumerate(INPUTS[self.kernel])
            for word in ("--input", f"{name}={self.folder / f'input_{index}.npy'}")
        ]
        report = self.loopscope(
            "profile", self.tuned, "--sampler", "off", "--repeat", repeats, *inputs, *options
        )
        return float(report["unprofiled_wall_ns"]["median"])

    def peers(self) -> list[str]:
        names = ["pytorch"]
        if self.kernel in PRODUCTS and PRODUCTS[self.kernel].batch == 1:
            names.append("onednn")
        if self.threads == 1 and self.kernel in COMPILED_KERNELS:
            names += [] if "compilers" in self.options.skip else COMPILERS
        return [name for name in names if name not in self.options.skip]

    @contextmanager
    def start(self, peer: str) -> Iterator[tuple[str, Timer]]:
        """Starts a peer, and gives its version and its timer once it has written its result."""
        python = self.options.torch_python if peer in LIBRARIES else self.options.tvm_python
        script = HERE / "peers" / f"with_{peer}.py"
        log = self.folder / f"{peer}.log"
        with (
            log.open("w") as errors,
            subprocess.Popen(
                [python, script, self.kernel, self.folder, str(self.threads)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                env={**os.environ, **KEEP_MEMORY, "OMP_NUM_THREADS": str(self.threads)},
            ) as process,
        ):

            def answer() -> str:
                for line in process.stdout or ():
                    if line.startswith(ANSWER):
                        return line.removeprefix(ANSWER).strip()
                raise ContenderError(f"{peer} failed: see {log}")

            def timer(repeats: int) -> float:
                print(repeats, file=process.stdin, flush=True)
                return float(answer())

            yield answer(), timer

    def alternate(self, timers: dict[str, Timer]) -> dict[str, float]:
        names = list(timers)
        repeats = {name: min(max(round(ROUND_NS / timers[name](3)), 5), 1000) for name in names}
        times: dict[str, list[float]] = {name: [] for name in names}
        for index in range(self.options.rounds):
            first = index % len(names)
            for name in names[first:] + names[:first]:
                if self.threads > 1:
                    time.sleep(SETTLE_S)
                times[name].append(timers[name](repeats[name]))
        return {name: statistics.median(times[name]) for name in names}

    def is_right(self, result: Path) -> bool:
        actual, expected = numpy.load(result), numpy.load(self.folder / "pytorch.npy")
        bound = TOLERANCE * numpy.abs(expected).max()
        return actual.shape == expected.shape and bool(numpy.abs(actual - expected).max() <= bound)

    def run(self) -> Row:
        row = Row(self.kernel)
        self.write_inputs()
        try:
            row.tuning = self.tune()
            self.time_tuned(1, "--outputs", self.folder / "outputs")
            timers: dict[str, Timer] = {"loopscope": self.time_tuned}
            results = {"loopscope": self.folder / "outputs/0.npy"}
            with ExitStack() as running:
                for peer in self.peers():
                    version, timers[peer] = running.enter_context(self.start(peer))
                    row.versions.append(version)
                    results[peer] = self.folder / f"{peer}.npy"
                row.times_ns = self.alternate(timers)
            row.problems += [
                f"the result of {name} is wrong"
                for name, result in results.items()
                if not self.is_right(result)
            ]
        except ContenderError as error:
            row.problems.append(str(error))
        return row


def print_row(row: Row) -> None:
    print(row.kernel)
    for name, time_ns in row.times_ns.items():
        remark = ""
        if name != "loopscope":
            remark = f"speed {row.speed(name):.2f}"
        elif row.tuning:
            remark = (
                f"from {row.tuning['before_ns'] / 1e6:.3f} ms to {row.tuning['after_ns'] / 1e6:.3f}"
                f" by its own timing, in {row.tuning['seconds']:.0f} s"
                f" and {len(row.tuning['steps'])} steps"
            )
        print(f"  {name:13}{time_ns / 1e6:9.3f} ms  {remark}".rstrip())
    for problem in row.problems:
        print(f"  FAIL: {problem}")
    sys.stdout.flush()


def summarise(rows: list[Row]) -> bool:
    """Prints the geometric means, and returns whether they meet the targets."""
    met = True
    for peer in ["pytorch", *COMPILERS]:
        speeds = [row.speed(peer) for row in rows if peer in row.times_ns]
        if speeds:
            mean, wins = statistics.geometric_mean(speeds), sum(speed > 1 for speed in speeds)
            print(f"Against {peer}: geometric mean {mean:.2f}, faster on {wins} of {len(speeds)}")
            met &= mean >= LEAST_SPEED if peer == "pytorch" else wins == len(speeds)
    if any("onednn" in row.times_ns for row in rows):
        mean = statistics.geometric_mean(
            min(row.speed(peer) for peer in LIBRARIES if peer in row.times_ns)
            for row in rows
            if row.times_ns
        )
        print(f"Against the faster of pytorch and onednn: geometric mean {mean:.2f}")
    return met


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, help="keeps the inputs and what was tuned")
    parser.add_argument("regex", nargs="?", default="", help="chooses kernels by name")
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--budget", default="30", help="the seconds of each search")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument(
        "--reuse", action="store_true", help="takes FOLDER/KERNEL/tuned_THREADS.py if it is there"
    )
    parser.add_argument(
        "--skip", nargs="+", default=[], choices=["onednn", *COMPILERS, "compilers"]
    )
    parser.add_argument("--torch-python", default=sys.executable)
    parser.add_argument("--tvm-python", default=sys.executable, help="has TVM and Halide")
    parser.add_argument("--loopscope", type=Path, default=ROOT / "build/release/bin/loopscope")
    options = parser.parse_args()
    options.kernels = [name for name in INPUTS if re.search(options.regex, name)]
    if not options.kernels:
        parser.error("no kernel matches")
    return options


def main() -> int:
    options = parse_arguments()
    passed = True
    versions: set[str] = set()
    for threads in options.threads:
        print(f"Threads: {threads}")
        rows = []
        for kernel in options.kernels:
            row = Contest(kernel, threads, options).run()
            print_row(row)
            rows.append(row)
            versions.update(row.versions)
            passed &= not row.problems
        met = summarise(rows)
        passed &= met or threads > 1
        print()
    print("\n".join(sorted(versions)))
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
