#!/usr/bin/env python3
"""Runs the node tests of the installed `onnx` package, which makes them as it is asked for them.

    tests/onnx/node_cases.py [--backend ID] [PATTERN]

A case passes, is refused with a blocker, or is wrong. It exits 1 if any is wrong.
"""

import argparse
import collections
import re
import subprocess
import sys
import tempfile
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnx
from onnx.backend.test.case import node
from onnx.backend.test.case.test_case import TestCase

LOOPSCOPE = Path(__file__).resolve().parents[2] / "build/release/bin/loopscope"


def as_array(value: object) -> np.ndarray:
    if isinstance(value, onnx.TensorProto):
        return onnx.numpy_helper.to_array(value)
    return np.asarray(value)


def agrees(ours: np.ndarray, right: np.ndarray, case: TestCase) -> bool:
    tolerance = case.rtol
    if right.dtype.name == "bfloat16":
        # NumPy has no such type of its own. ONNX's runner allows it two units in the last place.
        ours, tolerance = ours.view(right.dtype), 2**-6
    if ours.shape != right.shape or ours.dtype != right.dtype:
        return False
    if right.dtype.kind in "biu":
        return np.array_equal(ours, right)
    return np.allclose(ours.astype(float), right.astype(float), tolerance, case.atol, True)


def run(case: TestCase, backend: str) -> tuple[str, str]:
    """The outcome, and what the program said."""
    inputs, expected = case.data_sets[0]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        onnx.save(case.model, folder / "model.onnx")
        command = [LOOPSCOPE, "profile", folder / "model.onnx", "--backend", backend]
        command += ["--threads", "1", "--repeat", "1", "--sampler", "off", "--outputs", folder]
        for index, (info, value) in enumerate(zip(case.model.graph.input, inputs, strict=True)):
            if info.type.HasField("tensor_type"):
                path = folder / f"input_{index}.pb"
                onnx.save_tensor(onnx.numpy_helper.from_array(as_array(value)), path)
                command += ["--input", f"{info.name}={path}"]
        done = subprocess.run(command, capture_output=True, text=True)
        said = done.stderr.partition("\n")[0].rpartition(": ")[2]
        if done.returncode != 0:
            return ("refused" if done.returncode == 2 else "wrong"), said
        passes = all(
            agrees(np.load(folder / f"{index}.npy"), as_array(right), case)
            for index, right in enumerate(expected)
        )
        return ("passed" if passes else "wrong"), said


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pattern", nargs="?", default="")
    parser.add_argument("--backend", default="llvm")
    given = parser.parse_args()
    warnings.simplefilter("ignore")
    cases = [one for one in node.collect_testcases(None) if re.search(given.pattern, one.name)]
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda case: run(case, given.backend), cases))
    for case, (outcome, said) in zip(cases, results, strict=True):
        if outcome != "passed":
            print(f"{outcome:8}{case.name}: {said}")
    counts = collections.Counter(outcome for outcome, _ in results)
    print(f"ONNX {onnx.__version__}: {dict(counts)}")
    sys.exit(1 if counts["wrong"] else 0)


if __name__ == "__main__":
    main()
