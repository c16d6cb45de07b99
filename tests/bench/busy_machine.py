"""Counts how often `profile` marks a run as disturbed, on an idle machine and on a busy one.

Usage: busy_machine.py [--loopscope PATH] [--only idle|busy]

It exits 1 unless at most 1 of 20 idle runs is marked, and 10 of 10 runs beside six busy processes.
Nothing else may use the machine meanwhile. The runs and the busy processes are kept on the same two
processors, so that they compete on a machine of any size. The runs take turns among five cases.
"""

import argparse
import contextlib
import dataclasses
import itertools
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "resources/examples"
IDLE_RUNS = 20
MOST_IDLE_MARKED = 1
BUSY_RUNS = 10
BUSY_PROCESSES = 6
PROCESSORS = 2
SHORT_KERNEL = """@T.prim_func
def f(A: T.Buffer((2, 256))):
    for i in T.parallel(2):
        for j in range(256):
            A[i, j] = A[i, j] * 0.5 + 1.0
"""


@dataclasses.dataclass
class Case:
    name: str
    arguments: list[str]
    environment: dict[str, str] = dataclasses.field(default_factory=dict)


def make_cases(folder: Path) -> list[Case]:
    short = folder / "short.py"
    short.write_text(SHORT_KERNEL)
    matmul = str(EXAMPLES / "matmul.py")
    return [
        Case("spinning workers", [matmul]),
        Case("one thread", [matmul, "--threads", "1"]),
        Case("sleeping workers", [str(short)], {"OMP_WAIT_POLICY": "passive"}),
        Case("two short repeats", [str(short), "--repeat", "2", "--sampler", "off"]),
        Case("a network", [str(EXAMPLES / "convnet.py"), "--repeat", "20"]),
    ]


@contextlib.contextmanager
def busy_processes(count: int) -> Iterator[None]:
    processes = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(count)]
    try:
        yield
    finally:
        for process in processes:
            process.kill()
            process.wait()


def count_marked(loopscope: Path, cases: list[Case], runs: int) -> int:
    environment = {key: value for key, value in os.environ.items() if key != "LOOPSCOPE_BUSY_LIMIT"}
    marked = 0
    for case in itertools.islice(itertools.cycle(cases), runs):
        output = subprocess.run(
            [str(loopscope), "profile", *case.arguments, "--json"],
            env=environment | case.environment,
            check=True,
            stdout=subprocess.PIPE,
        ).stdout
        result = json.loads(output)
        load = result["load"]
        marked += result["disturbed"]
        print(
            f"  {case.name:20}{load['lost_share']:7.1%} lost"
            f"{load['involuntary_switches']:7} switches  {'disturbed' * result['disturbed']}",
            flush=True,
        )
    return marked


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loopscope", type=Path, default=ROOT / "build/release/bin/loopscope")
    parser.add_argument("--only", choices=["idle", "busy"])
    arguments = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:PROCESSORS])
    is_met = True
    with tempfile.TemporaryDirectory() as folder:
        cases = make_cases(Path(folder))
        if arguments.only != "busy":
            marked = count_marked(arguments.loopscope, cases, IDLE_RUNS)
            print(f"Idle: {marked} of {IDLE_RUNS} marked; at most {MOST_IDLE_MARKED} may be.")
            is_met = marked <= MOST_IDLE_MARKED
        if arguments.only != "idle":
            with busy_processes(BUSY_PROCESSES):
                marked = count_marked(arguments.loopscope, cases, BUSY_RUNS)
            print(f"Busy: {marked} of {BUSY_RUNS} marked; all must be.")
            is_met = is_met and marked == BUSY_RUNS
    sys.exit(0 if is_met else 1)


if __name__ == "__main__":
    main()
