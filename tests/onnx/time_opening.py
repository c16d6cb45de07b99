#!/usr/bin/env python3
"""Times the first two profiles of a model, and the window on one of 50,000 nodes. It needs onnx.

tests/onnx/time_opening.py MODEL
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

LOOPSCOPE = Path(__file__).resolve().parents[2] / "build/release/bin/loopscope"
ROUNDS = 5
LAYERS = 12_500


def make_large_model() -> onnx.ModelProto:
    nodes, weights, x = [], [], "x"
    for layer in range(LAYERS):
        for op, shape in (("MatMul", (8, 8)), ("Add", (8,)), ("Relu", None), ("Tanh", None)):
            name = f"/group{layer // 100}/layer{layer % 100}/{op}"
            if shape:
                weights.append(numpy_helper.from_array(np.ones(shape, "float32"), f"{name}_w"))
            nodes.append(helper.make_node(op, [x, f"{name}_w"][: 2 if shape else 1], [name], name))
            x = name
    ends = [
        [helper.make_tensor_value_info(end, onnx.TensorProto.FLOAT, (1, 8))] for end in ("x", x)
    ]
    return helper.make_model(helper.make_graph(nodes, "large", *ends, weights))


def seconds_to_picture(model: Path, picture: Path) -> float:
    picture.unlink(missing_ok=True)
    start = time.perf_counter()
    with subprocess.Popen([LOOPSCOPE, "screenshot", model, "-o", picture]) as process:
        while not picture.exists() and process.poll() is None:
            time.sleep(0.005)
        return time.perf_counter() - start


def seconds_to_profile(model: str, cache: str) -> float:
    start = time.perf_counter()
    environment = os.environ | {"XDG_CACHE_HOME": cache}
    subprocess.run([LOOPSCOPE, "profile", model], env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    rounds = []
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder) / "large.onnx"
        onnx.save(make_large_model(), large)
        for cache in (f"{folder}/cache{i}" for i in range(ROUNDS)):
            profiles = [seconds_to_profile(sys.argv[1], cache) for _ in range(2)]
            rounds.append([*profiles, seconds_to_picture(large, Path(folder) / "window.png")])
    names = ("first profile", "second profile", "50,000 nodes on screen")
    for name, times in zip(names, zip(*rounds, strict=True), strict=True):
        print(f"{name}: {statistics.median(times):.2f} s ({min(times):.2f} to {max(times):.2f})")


if __name__ == "__main__":
    main()
