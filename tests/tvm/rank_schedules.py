#!/usr/bin/env python3
"""Checks that schedules rank in Loopscope as they do in TVM. It needs TVM and SciPy.

    build/tvm/bin/python tests/tvm/rank_schedules.py [--seed N] [--keep FOLDER] [KERNEL...]

MetaSchedule draws candidates for each kernel and prints them. TVM and Loopscope then build the same
text, and take turns to time it on one thread. The shortest time of each counts. DLight's schedule
for a matrix-vector product compares the times to compile. It exits 1 if a limit is missed.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from compare_speed import LOOPSCOPE, Tensors, conv_nchw, layer_norm, matmul, softmax

os.environ["TVM_NUM_THREADS"] = "1"  # TVM reads it when it first runs a parallel loop.

import numpy as np  # noqa: E402
import tvm  # noqa: E402
from scipy.stats import spearmanr  # noqa: E402
from tvm import te  # noqa: E402
from tvm.s_tir import dlight, meta_schedule  # noqa: E402

KERNELS: dict[str, Callable[[], Tensors]] = {
    "matmul": matmul,
    "conv": conv_nchw,
    "layer_norm": layer_norm,
    "softmax": softmax,
}
CANDIDATES = 12
ROUNDS = 6
MICROSECONDS_PER_TURN = 50_000
MAX_RATIO = 1.5
MIN_CORRELATION = 0.9
TARGET = tvm.target.Target(
    {"kind": "llvm", "mcpu": tvm.target.codegen.llvm_get_system_cpu(), "num-cores": 2}
)


def draw_candidates(tensors: Tensors, seed: int) -> list[tvm.IRModule]:
    context = meta_schedule.TuneContext(
        tvm.IRModule({"main": te.create_prim_func(tensors)}),
        target=TARGET,
        space_generator="post-order-apply",
        search_strategy="replay-trace",
        rand_state=seed,
        num_threads=1,
    )
    context.pre_tuning(4 * CANDIDATES, 4 * CANDIDATES)
    by_text = {one.sch.mod.script(): one.sch.mod for one in context.generate_measure_candidates()}
    return list(by_text.values())[:CANDIDATES]


def profile(script: Path, *options: str | Path) -> dict:
    command = [LOOPSCOPE, "profile", script, "--json", "--sampler", "off", "--threads", "1"]
    return json.loads(subprocess.run([*command, *options], check=True, capture_output=True).stdout)


class Candidate:
    """One schedule, built by both. `ours` and `theirs` are the shortest times so far, in µs."""

    def __init__(self, module: tvm.IRModule, tensors: Tensors, script: Path) -> None:
        """Runs both once, and compares their results."""
        self.script = script
        script.write_text(module.script())
        random = np.random.default_rng(0)
        arrays = [random.uniform(-1, 1, list(map(int, t.shape))).astype("float32") for t in tensors]
        self.inputs: list[str] = []
        for tensor, array in zip(tensors[:-1], arrays, strict=False):
            np.save(script.parent / f"{tensor.op.name}.npy", array)
            self.inputs += ["--input", f"{tensor.op.name}={script.parent}/{tensor.op.name}.npy"]
        self.args = [tvm.runtime.tensor(array) for array in arrays]
        self.built = tvm.tirx.build(module, target=TARGET)
        self.ours = self.theirs = math.inf
        self.take_turns("--outputs", script.parent)
        result = np.load(script.parent / "0.npy")
        np.testing.assert_allclose(result, self.args[-1].numpy(), rtol=1e-3, atol=1e-4)

    def take_turns(self, *options: str | Path) -> None:
        repeat = int(np.clip(MICROSECONDS_PER_TURN / self.theirs, 1, 100))
        timer = self.built.time_evaluator("main", tvm.cpu(), number=1, repeat=2 * repeat)
        self.theirs = min(self.theirs, timer(*self.args).min * 1e6)
        # Loopscope takes as many steps with its timers as without.
        run = profile(self.script, *self.inputs, "--repeat", str(repeat), *options)
        self.ours = min(self.ours, run["unprofiled_wall_ns"]["min"] / 1e3)


def ranks_alike(name: str, seed: int, folder: Path) -> bool:
    tensors = KERNELS[name]()
    candidates = [
        Candidate(module, tensors, folder / f"{name}_{number}.py")
        for number, module in enumerate(draw_candidates(tensors, seed))
    ]
    # A round visits all of them, so that a slow spell of the machine does not fall on one.
    for candidate in candidates * ROUNDS:
        candidate.take_turns()
    for one in candidates:
        print(f"{one.script.stem:16}{one.ours:10.1f}{one.theirs:10.1f}{one.ours / one.theirs:8.2f}")
    correlation = spearmanr([(one.ours, one.theirs) for one in candidates]).statistic
    worst = max(one.ours / one.theirs for one in candidates)
    print(f"{name}: rank correlation {correlation:.3f}, worst ratio {worst:.2f}", flush=True)
    return correlation >= MIN_CORRELATION and worst <= MAX_RATIO


def compiles_as_fast(folder: Path) -> bool:
    a, b = te.placeholder((1, 2048), name="A"), te.placeholder((2048, 2048), name="B")
    k = te.reduce_axis((0, 2048), name="k")
    c = te.compute((1, 2048), lambda i, j: te.sum(a[i, k] * b[j, k], axis=k), name="C")
    with TARGET:
        schedule = dlight.ApplyDefaultSchedule(dlight.cpu.GEMV())
        module = schedule(tvm.IRModule({"main": te.create_prim_func([a, b, c])}))
    (folder / "gemv.py").write_text(module.script())
    start = time.perf_counter()
    tvm.compile(module, TARGET).jit()["main"]
    theirs = time.perf_counter() - start
    with tempfile.TemporaryDirectory() as os.environ["XDG_CACHE_HOME"]:
        ours = profile(folder / "gemv.py", "--repeat", "1")["compile_ns"] / 1e9
    print(f"DLight's GEMV compiles in {ours:.2f} s, and in TVM in {theirs:.2f} s")
    return ours <= MAX_RATIO * theirs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="*", default=[*KERNELS, "gemv"])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the candidates")
    arguments = parser.parse_args()
    print(f"{'candidate':16}{'ours, µs':>10}{'TVM, µs':>10}{'ratio':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        passed = [
            compiles_as_fast(folder)
            if name == "gemv"
            else ranks_alike(name, arguments.seed, folder)
            for name in arguments.kernels
        ]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
