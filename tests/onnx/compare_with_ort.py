#!/usr/bin/env python3
"""Compares results, times and memory with ONNX Runtime's. It needs numpy and onnxruntime.

    tests/onnx/compare_with_ort.py MODEL... [--dim NAME=N]... [--backend ID]... [--rounds N]

Both get the same inputs and threads, and take turns, each in a process of its own. A ratio is the
median over the rounds of our median time over ONNX Runtime's. Memory is the peak resident size of
the process that runs the model, which for ONNX Runtime includes Python.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

LOOPSCOPE = Path(__file__).resolve().parents[2] / "build/release/bin/loopscope"
REPEATS = 20


def run_ort(model: str, dims: dict[str, int], threads: int, folder: str) -> None:
    """Saves inputs and results in `folder`, and prints the inputs' names and the median time."""
    import timeit

    import numpy as np
    import onnxruntime as ort

    options = ort.SessionOptions()
    options.intra_op_num_threads = threads
    session = ort.InferenceSession(model, options)
    random = np.random.default_rng(0)
    inputs = {}
    for i, spec in enumerate(session.get_inputs()):
        shape = [dims.get(extent, extent) for extent in spec.shape]
        if "int64" not in spec.type:
            inputs[spec.name] = random.uniform(-1, 1, shape).astype("float32")
        elif "mask" in spec.name:
            inputs[spec.name] = np.ones(shape, "int64")
        else:
            inputs[spec.name] = random.integers(0, 2 if "type" in spec.name else 1000, shape)
        np.save(f"{folder}/input{i}.npy", inputs[spec.name])
    results = session.run(None, inputs)
    for i, result in enumerate(results):
        np.save(f"{folder}/expected{i}.npy", result)
    times = timeit.repeat(lambda: session.run(None, inputs), number=1, repeat=REPEATS)
    print(json.dumps({"inputs": list(inputs), "ms": statistics.median(times) * 1e3}))


def measure(command: list[object]) -> tuple[dict, float]:
    """What it prints, and the megabytes of its largest process."""
    with subprocess.Popen(
        map(str, command), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        printed = json.load(process.stdout)
        return printed, os.wait4(process.pid, 0)[2].ru_maxrss / 1024


def relative_error(folder: Path) -> float:
    import numpy as np

    pairs = [
        (np.load(folder / file.name.removeprefix("expected")), np.load(file))
        for file in folder.glob("expected*.npy")
    ]
    return max(np.abs(ours - theirs).max() / np.abs(theirs).max() for ours, theirs in pairs)


def compare(model: Path, backend: str, threads: int, given: argparse.Namespace) -> str:
    rounds = []
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(given.rounds):
            dims = [f"--dim={one}" for one in given.dim]
            theirs, their_mb = measure(
                [sys.executable, __file__, model, *dims, "--as-ort", threads, folder]
            )
            command = [LOOPSCOPE, "profile", model, "--backend", backend, "--threads", threads]
            command += ["--repeat", REPEATS, "--json", "--outputs", folder]
            for i, name in enumerate(theirs["inputs"]):
                command.append(f"--input={name}={folder}/input{i}.npy")
            ours, our_mb = measure(command)
            our_ms = ours["unprofiled_wall_ns"]["median"] / 1e6
            rounds.append((our_ms, theirs["ms"], our_ms / theirs["ms"], our_mb, their_mb))
        error = relative_error(Path(folder))
    medians = [statistics.median(column) for column in zip(*rounds, strict=True)]
    figures = "".join(f"{median:10.2f}" for median in [*medians, medians[3] / medians[4]])
    return f"{model.stem:20}{backend:8}{threads:8}{figures}{error:10.1e}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("models", type=Path, nargs="+")
    parser.add_argument("--dim", action="append", default=[])
    parser.add_argument("--backend", action="append")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--as-ort", nargs=2, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.as_ort:
        dims = {name: int(value) for name, value in (one.split("=") for one in given.dim)}
        run_ort(str(given.models[0]), dims, int(given.as_ort[0]), given.as_ort[1])
        return
    columns = ("ours, ms", "ORT, ms", "ratio", "ours, MB", "ORT, MB", "ratio", "error")
    print(f"{'model':20}{'backend':8}{'threads':>8}" + "".join(f"{name:>10}" for name in columns))
    for model in given.models:
        for backend in given.backend or ("auto", "llvm"):
            for threads in (1, 2):
                print(compare(model, backend, threads, given), flush=True)


if __name__ == "__main__":
    main()
