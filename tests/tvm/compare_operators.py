#!/usr/bin/env python3
"""Runs each Relax function in a folder of scripts through TVM and Loopscope, and compares results.

    tests/tvm/compare_operators.py DIR [--backend ID]

It takes the functions that have graph operators, and only tensors as parameters. A symbolic size is
4. It needs the packages that CONTRIBUTING.md names.
"""

import argparse
import collections
import json
import os
import re
import runpy
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import tvm
from tvm import relax

LOOPSCOPE = Path(__file__).resolve().parents[2] / "build/release/bin/loopscope"
MOST_ELEMENTS = 1_000_000
SIZE = 4


def functions_of(script: Path) -> Iterator[tuple[str, tvm.IRModule, str]]:
    for name, value in runpy.run_path(str(script)).items():
        if isinstance(value, relax.Function):
            yield name, tvm.IRModule({"main": value.with_attr("global_symbol", "main")}), "main"
        elif isinstance(value, tvm.IRModule):
            for var, function in value.functions.items():
                if isinstance(function, relax.Function) and "global_symbol" in function.attrs:
                    yield var.name_hint, value, var.name_hint


def make_inputs(function: relax.Function) -> dict[str, np.ndarray]:
    random = np.random.default_rng(0)
    inputs = {}
    for param in function.params:
        shape = [getattr(n, "value", SIZE) for n in param.ty.shape.values]
        if np.prod(shape) > MOST_ELEMENTS:
            raise ValueError("too large")
        dtype = str(param.ty.dtype)
        values = random.uniform(0.1, 1, shape) if "float" in dtype else random.integers(1, 3, shape)
        inputs[str(param.name)] = np.array(values, dtype)
    return inputs


def flatten(value: object) -> list[np.ndarray]:
    return [value.numpy()] if hasattr(value, "numpy") else [x for v in value for x in flatten(v)]


def compare(script: Path, name: str, inputs: dict, expected: list, backend: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        command = [LOOPSCOPE, "profile", script, "--function", name, "--backend", backend]
        command += ["--repeat", "1", "--sampler", "off", "--outputs", folder]
        for key, array in inputs.items():
            np.save(f"{folder}/in_{key}.npy", array)
            command.append(f"--input={key}={folder}/in_{key}.npy")
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode != 0:
            return f"{'refused' if run.returncode == 2 else 'FAILED'}: {run.stderr[:300].strip()}"
        for i, theirs in enumerate(expected):
            ours = np.load(f"{folder}/{i}.npy")
            if ours.shape != theirs.shape or ours.dtype != theirs.dtype:
                return f"DIFFERS: {ours.dtype}{ours.shape} for {theirs.dtype}{theirs.shape}"
            limit = 2e-2 if "float16" in script.read_text() else 1e-4
            scale = np.abs(np.nan_to_num(theirs.astype("float64"), posinf=0)).max(initial=0)
            if not np.allclose(ours, theirs, rtol=0, atol=limit * scale, equal_nan=True):
                return f"DIFFERS: result {i}"
    return "agrees"


def check(script: Path, backend: str) -> None:
    for name, module, entry in functions_of(script):
        inputs = make_inputs(module[entry])
        machine = relax.VirtualMachine(tvm.compile(module, target="llvm"), tvm.cpu())
        expected = flatten(machine[entry](*map(tvm.runtime.tensor, inputs.values())))
        verdict = compare(script, name, inputs, expected, backend)
        print(json.dumps([script.name, name, verdict]), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--backend", default="llvm")
    given = parser.parse_args()
    counts = collections.Counter()
    for script in sorted(given.folder.glob("*.py")):
        frames = subprocess.run([LOOPSCOPE, "frames", script], capture_output=True, check=False)
        if not re.search(rb" = R\.", frames.stdout):
            continue
        # In a child, since TVM crashes on some. Those that it cannot run are not counted.
        reader, writer = os.pipe()
        if os.fork() == 0:
            os.dup2(writer, 1)
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            try:
                check(script, given.backend)
            finally:
                os._exit(0)
        os.close(writer)
        with open(reader) as lines:
            for line in (one for one in lines if one.startswith('["')):
                verdict = json.loads(line)[2]
                counts[verdict.partition(":")[0]] += 1
                if verdict != "agrees":
                    print(line, end="", flush=True)
        os.wait()
    print(dict(counts))


if __name__ == "__main__":
    main()
