#!/usr/bin/env python3
"""Compares results and times with ONNX Runtime's. It needs numpy and onnxruntime.

    tests/onnx/compare_with_ort.py MODEL... [--dim NAME=N]...

Both get the same inputs and threads, and take turns. A ratio is the median over the rounds of our
median time over ONNX Runtime's.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import timeit
from pathlib import Path

import numpy as np
import onnxruntime as ort

LOOPSCOPE = Path(__file__).resolve().parents[2] / "build/release/bin/loopscope"
ROUNDS = 3


def make_input(spec: ort.NodeArg, dims: dict[str, int]) -> np.ndarray:
    random = np.random.default_rng(0)
    shape = [dims.get(extent, extent) for extent in spec.shape]
    if "int64" not in spec.type:
        return random.uniform(-1, 1, shape).astype("float32")
    if "mask" in spec.name:
        return np.ones(shape, "int64")
    return random.integers(0, 2 if "type" in spec.name else 1000, shape)


def compare(model: Path, dims: dict[str, int], threads: int, folder: str) -> str:
    options = ort.SessionOptions()
    options.intra_op_num_threads = threads
    session = ort.InferenceSession(model, options)
    inputs = {spec.name: make_input(spec, dims) for spec in session.get_inputs()}
    command = [LOOPSCOPE, "profile", model, "--threads", str(threads), "--repeat", "20", "--json"]
    command += ["--sampler", "off", "--outputs", folder]
    for i, (name, array) in enumerate(inputs.items()):
        np.save(f"{folder}/input{i}.npy", array)
        command.append(f"--input={name}={folder}/input{i}.npy")
    pairs = []
    for _ in range(ROUNDS):
        times = timeit.repeat(lambda: session.run(None, inputs), number=1, repeat=20)
        run = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        pairs.append((run["unprofiled_wall_ns"]["median"] / 1e6, statistics.median(times) * 1e3))
    error = max(
        np.abs(np.load(f"{folder}/{i}.npy") - theirs).max() / np.abs(theirs).max()
        for i, theirs in enumerate(session.run(None, inputs))
    )
    ours, theirs = (statistics.median(times) for times in zip(*pairs, strict=True))
    ratio = statistics.median(a / b for a, b in pairs)
    return f"{model.stem:20}{threads:8}{ours:10.2f}{theirs:10.2f}{ratio:8.2f}{error:10.1e}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("models", type=Path, nargs="+")
    parser.add_argument("--dim", action="append", default=[])
    given = parser.parse_args()
    dims = {name: int(value) for name, value in (one.split("=") for one in given.dim)}
    print(f"{'model':20}{'threads':>8}{'ours, ms':>10}{'ORT, ms':>10}{'ratio':>8}{'error':>10}")
    for model in given.models:
        for threads in (1, 2):
            with tempfile.TemporaryDirectory() as folder:
                print(compare(model, dims, threads, folder), flush=True)


if __name__ == "__main__":
    main()
