#!/usr/bin/env python3
"""Exports schedules, replays them in TVM, and compares the results with Loopscope's. It needs TVM.

    build/tvm/bin/python tests/tvm/replay_schedules.py [SECONDS]

Each naive kernel is searched for SECONDS, 3 by default, on two threads. The first candidates and
the winner are exported, and so are some sequences that use the other steps.
"""

import importlib.util
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from types import ModuleType

import numpy as np
import tvm

ROOT = Path(__file__).resolve().parents[2]
LOOPSCOPE = ROOT / "build/release/bin/loopscope"
NAIVE = ROOT / "tests/fixtures/naive"
CANDIDATES = 4

BY_HAND = {
    "matmul_512": [
        "fuse i j; parallel i_j_fused",
        "split k 16; rfactor k_1; vectorize k_1",
        "split j 5 7; reorder k j_2; unroll j_2; decompose_reduction k",
    ],
    "conv_3x3": ["compute_inline pad_temp", "compute_at pad_temp yy; parallel ff"],
}


def loopscope(*words: object) -> str:
    return subprocess.run(
        [LOOPSCOPE, *map(str, words)], check=True, capture_output=True, text=True
    ).stdout


def load(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(path.stem, path)
    assert spec is not None and spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    sys.modules[path.stem] = module
    spec.loader.exec_module(module)
    return module


def error_in_tvm(module: tvm.IRModule, inputs: list[np.ndarray], expected: np.ndarray) -> float:
    """Each of these kernels writes its last argument."""
    tensors = [tvm.runtime.tensor(one) for one in inputs]
    tvm.compile(module, target="llvm")["main"](*tensors)
    return float(np.abs(tensors[-1].numpy() - expected).max() / np.abs(expected).max())


def check(kernel: Path, seconds: str, folder: Path) -> int:
    """Returns the number of failures."""
    run = json.loads(loopscope("profile", kernel, "--repeat", 1, "--sampler", "off", "--json"))
    random = np.random.default_rng(0)
    inputs, options = [], []
    for one in run["inputs"]:
        shape = json.loads(one["type"].removeprefix("float32"))
        inputs.append(random.uniform(-1, 1, shape).astype("float32"))
        np.save(folder / f"{one['name']}.npy", inputs[-1])
        options += ["--input", f"{one['name']}={folder / one['name']}.npy"]
    search = json.loads(loopscope("tune", kernel, "--threads", 2, "--budget", seconds, "--json"))
    found = [search, *search["trials"][:CANDIDATES]]
    sequences = ["; ".join(one["steps"]) for one in found if one["steps"]]
    failures = 0
    for number, steps in enumerate(dict.fromkeys(sequences + BY_HAND.get(kernel.stem, []))):
        script, exported = folder / "script.py", folder / f"{kernel.stem}_{number}.py"
        try:
            loopscope("schedule", kernel, "--step", steps, "-o", script, "--tvm", exported)
            loopscope("profile", script, "--repeat", 1, "--outputs", folder / "out", *options)
            replay = load(exported)
            schedule = tvm.s_tir.Schedule(replay.Module)
            replay.apply_steps(schedule)
            error = error_in_tvm(schedule.mod, inputs, np.load(folder / "out/0.npy"))
            left_out = exported.read_text().count("is left out")
            verdict = f"error {error:.1e}, {left_out} of {steps.count(';') + 1} steps left out"
        except (subprocess.CalledProcessError, RuntimeError, ValueError) as failure:
            error, verdict = np.inf, str(getattr(failure, "stderr", failure)).strip()[-300:]
        failures += not error < 1e-4
        print(f"{'ok  ' if error < 1e-4 else 'FAIL'} {kernel.stem}: {verdict}\n     {steps}")
    return failures


def main() -> int:
    seconds = sys.argv[1] if len(sys.argv) > 1 else "3"
    with tempfile.TemporaryDirectory() as folder:
        # The larger matmul adds only time.
        kernels = [one for one in sorted(NAIVE.glob("*.tvms")) if one.stem != "matmul_1024"]
        failures = sum(check(kernel, seconds, Path(folder)) for kernel in kernels)
    print(f"{failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
