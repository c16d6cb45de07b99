#!/usr/bin/env python3
"""Compares results, times and memory with ONNX Runtime's.

    tests/onnx/compare_with_ort.py MODEL... [--backend ID]... [--threads N]... [--rounds N]

A model's inputs are in the .npz file of its name. Both engines get those and the same threads, and
take turns, each in a process of its own. A time is the shortest of all rounds, with profiling off.
Memory is the peak resident size of the process that runs the model, which for ONNX Runtime
includes Python. The script needs numpy, onnxruntime and GNU time.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

LOOPSCOPE = Path(__file__).resolve().parents[2] / "build/release/bin/loopscope"


def run_ort(model: Path, threads: int, folder: str) -> None:
    """Saves the results in `folder`, and prints the shortest time."""
    import onnxruntime as ort

    options = ort.SessionOptions()
    options.intra_op_num_threads = threads
    session = ort.InferenceSession(model, options)
    inputs = dict(np.load(model.with_suffix(".npz")))
    for i, result in enumerate(session.run(None, inputs)):
        np.save(f"{folder}/expected{i}.npy", result)
    times: list[float] = []
    while len(times) < 5 or (sum(times) < 0.6 and len(times) < 1000):
        start = time.perf_counter()
        session.run(None, inputs)
        times.append(time.perf_counter() - start)
    print(json.dumps({"ms": min(times) * 1e3, "repeats": len(times)}))


def measure(command: list[object]) -> tuple[dict, float]:
    """What it prints, and the megabytes of its largest process."""
    # A child's peak counts from its parent's, so the parent is GNU time and not this script.
    done = subprocess.run(
        ["time", "-f", "\\n%M", *map(str, command)], capture_output=True, text=True, check=False
    )
    return json.loads(done.stdout or "{}"), int(done.stderr.split()[-1]) / 1024


def relative_error(folder: Path) -> float:
    errors = [0.0]
    for file in folder.glob("expected*.npy"):
        ours, theirs = np.load(folder / file.name.removeprefix("expected")), np.load(file)
        difference = np.abs(ours.astype(float) - theirs).max(initial=0)
        errors.append(difference / np.abs(theirs).max() if difference else 0)
    return max(errors)


def compare(model: Path, backend: str, threads: int, rounds: int) -> float | None:
    """Prints a row, and returns the ratio of the times unless the model did not run."""
    figures = []
    start = f"{model.stem:20}{backend:12}{threads:8}"
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(rounds):
            theirs, their_mb = measure(
                [sys.executable, __file__, model, "--as-ort", threads, folder]
            )
            command = [LOOPSCOPE, "profile", model, "--backend", backend, "--threads", threads]
            command += ["--input", model.with_suffix(".npz"), "--repeat", theirs["repeats"]]
            ours, our_mb = measure([*command, "--json", "--outputs", folder])
            if not ours:
                print(f"{start}  does not run")
                return None
            figures.append(
                (ours["unprofiled_wall_ns"]["min"] / 1e6, theirs["ms"], our_mb, their_mb)
            )
        error = relative_error(Path(folder))
    our_ms, their_ms, our_mb, their_mb = (min(column) for column in zip(*figures, strict=True))
    shown = (our_ms, their_ms, our_ms / their_ms, our_mb, their_mb, our_mb / their_mb)
    print(start + "".join(f"{one:10.2f}" for one in shown) + f"{error:10.1e}", flush=True)
    return our_ms / their_ms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("models", type=Path, nargs="+")
    parser.add_argument("--backend", action="append")
    parser.add_argument("--threads", type=int, action="append")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--as-ort", nargs=2, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.as_ort:
        run_ort(given.models[0], int(given.as_ort[0]), given.as_ort[1])
        return
    columns = ("ours, ms", "ORT, ms", "ratio", "ours, MB", "ORT, MB", "ratio", "error")
    print(f"{'model':20}{'backend':12}{'threads':>8}" + "".join(f"{name:>10}" for name in columns))
    for backend in given.backend or ("auto", "onnxruntime"):
        for threads in given.threads or (1, 2):
            ratios = [compare(model, backend, threads, given.rounds) for model in given.models]
            known = [ratio for ratio in ratios if ratio is not None]
            if known:
                print(f"Geometric mean of {len(known)}: {statistics.geometric_mean(known):.2f}")


if __name__ == "__main__":
    main()
