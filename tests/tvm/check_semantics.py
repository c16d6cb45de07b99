#!/usr/bin/env python3
"""Runs the corners of TVMScript in TVM and on each backend, and compares. It needs TVM.

    build/tvm/bin/python tests/tvm/check_semantics.py

It also has DLight schedule kernels for a GPU, whose results on a CPU must not change, and runs a
module that was printed with its metadata.
"""

import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path

import ml_dtypes
import numpy as np
import tvm
from tvm import relax, te, topi
from tvm.s_tir import dlight

LOOPSCOPE = Path(__file__).resolve().parents[2] / "build/release/bin/loopscope"

INTEGERS = np.array([-7, 7, -8, 0, 5, -1, 100, -100], "int32")
DIVISORS = np.array([2, -2, -3, 5, 7, 3, -7, 9], "int32")
HALVES = np.array([0.5, 1.5, 2.5, -0.5, -1.5, -2.5, 0.49, 3], "float32")
ODD = np.array([np.nan, 1, np.nan, -np.inf, 0, np.inf, -2, 1e-4], "float32")
UNIT = np.linspace(-0.9, 0.8, 8, dtype="float32")

# The body of a function of A, B and the result C, all of 8 elements: (A, B, C's type, body).
Case = tuple[np.ndarray, np.ndarray, str, str]


def each(a: np.ndarray, b: np.ndarray, dtype: str, value: str) -> Case:
    return a, b, dtype, f"for i in range(8):\n    C[i] = {value}"


def reduction(loop: str, axis: str, where: str = "") -> Case:
    body = f"""
        for i, k in T.grid(8, {loop}):
            with T.sblock("C"):
                vi = T.axis.spatial(8, i)
                vk = T.axis.reduce({axis})
                {where}
                with T.init():
                    C[vi] = 100
                C[vi] = C[vi] * 2 + A[vk]"""
    return INTEGERS, DIVISORS, "int32", body


def integers(body: str) -> Case:
    return INTEGERS, DIVISORS, "int32", body


CASES: dict[str, Case] = {
    "floor division": each(INTEGERS, DIVISORS, "int32", "A[i] // B[i] * 1000 + A[i] % B[i]"),
    "truncation": each(INTEGERS, DIVISORS, "int32", "T.truncdiv(A[i], B[i]) * T.truncmod(A[i], 3)"),
    "a float beats an integer": each(INTEGERS, HALVES.astype("float16"), "float32", "A[i] * B[i]"),
    "widening": each(INTEGERS.astype("int8"), DIVISORS, "int32", "A[i] * B[i] * 1000"),
    "shifts": each(INTEGERS, DIVISORS, "int32", "(A[i] >> 1) ^ (B[i] << 3) & ~A[i]"),
    "init at the axis's start": reduction("8", "8, 7 - k"),
    "init of a shifted domain": reduction("5", "(2, 7), k + 2"),
    "where guards init": reduction("8", "8, k", "T.where(k > 0 and i < 6)"),
    "serial takes an end": integers("for i in T.serial(2, 5):\n    C[i] = i"),
    "a step": integers("for i in range(1, 8, 3):\n    C[i] = i"),
    "a window": integers("""
        for i in range(2):
            with T.sblock("outer"):
                vi = T.axis.spatial(2, i)
                W = T.match_buffer(A[vi * 4 : vi * 4 + 4], (4,), "int32", offset_factor=1)
                C[vi] = W[1] + W[3]"""),
    "one side only": each(INTEGERS, DIVISORS, "int32", "T.if_then_else(i > 0, A[i - 1], 0)"),
    "Select": each(INTEGERS, DIVISORS, "int32", "T.Select(A[i] < 0 or i == 3, B[i], 9)"),
    "round": each(HALVES, HALVES, "float32", "T.round(A[i])"),
    "min of NaN": each(ODD, HALVES, "float32", "T.min(A[i], B[i])"),
    "max of NaN": each(ODD, HALVES, "float32", "T.max(A[i], B[i])"),
    "max with NaN": each(ODD, HALVES, "float32", "T.max(B[i], A[i])"),
    "!= of NaN": each(ODD, HALVES, "int32", 'T.Cast("int32", A[i] != B[i])'),
    "isnan": each(ODD, HALVES, "bool", "T.isnan(A[i]) or T.isinf(A[i])"),
    "casts truncate": each(HALVES, HALVES, "int32", 'T.Cast("int32", A[i] * T.float32(3))'),
    "a float16 sum stays float16": (
        np.full(8, 1, "float16"),
        np.full(8, 2048, "float16"),
        "float16",
        "C[0] = B[0]\nfor i in range(8):\n    C[0] = C[0] + A[i]",
    ),
    "bfloat16 is computed wider": each(
        np.full(8, 1, ml_dtypes.bfloat16),
        np.linspace(250, 264, 8).astype(ml_dtypes.bfloat16),
        "bfloat16",
        "B[i] + A[i] + A[i] + A[i]",
    ),
    "a mutable scalar": integers("""
        total = 0
        for i in range(8):
            total = total + A[i]
            C[i] = total"""),
    "while, break and continue": integers("""
        for i in range(8):
            if A[i] < 0:
                continue
            while C[i] < 50:
                C[i] = C[i] + 7
                if C[i] > A[i]:
                    break"""),
    "vectors": integers("C[0:4] = A[T.Ramp(1, 2, 4)] * T.Broadcast(B[1], 4) + T.Ramp(5, 3, 4)"),
    "lanes are read first": integers("""
        C[0:8] = A[T.Ramp(0, 1, 8)]
        C[1:5] = C[T.Ramp(0, 1, 4)] * 2"""),
    "bit counts": each(INTEGERS, DIVISORS, "int32", "T.clz(A[i] | 1) * 100 + T.popcount(B[i])"),
    "fixed point": each(INTEGERS, DIVISORS, "int32", "T.q_multiply_shift(A[i], 1518500250, 31, 1)"),
    "fixed point by axis": each(
        INTEGERS,
        DIVISORS,
        "int32",
        "T.q_multiply_shift_per_axis(A[i], 1518500250, 2, 1, 31, T.bool(True), T.bool(False))",
    ),
    **{
        name: each(UNIT, UNIT + 2, "float32", f"T.{name}({operands})")
        for names, operands in [
            ("exp exp2 exp10 log1p sigmoid tanh erf sin cos tan sinh cosh atan asinh", "A[i]"),
            ("asin acos atanh floor ceil trunc", "A[i]"),
            ("log log2 log10 sqrt rsqrt acosh", "B[i]"),
            ("pow atan2 hypot copysign", "B[i], A[i]"),
        ]
        for name in names.split()
    },
}

# A name, the text, its inputs by name, and TVM's result.
Trial = tuple[str, str, dict[str, np.ndarray], np.ndarray]


def run_in_tvm(function: tvm.tirx.PrimFunc, arrays: list[np.ndarray]) -> np.ndarray:
    tensors = [tvm.runtime.tensor(array) for array in arrays]
    tvm.tirx.build(function, target="llvm")(*tensors)
    return tensors[-1].numpy()


def parse(text: str) -> tvm.tirx.PrimFunc:
    return tvm.script.from_source(text, {"T": tvm.script.tirx})


def corners() -> Iterator[Trial]:
    for name, (a, b, dtype, body) in CASES.items():
        types = zip("ABC", (a.dtype, b.dtype, dtype), strict=True)
        parameters = ", ".join(f'{buffer}: T.Buffer((8,), "{kind}")' for buffer, kind in types)
        text = f"@T.prim_func(s_tir=True)\ndef main({parameters}):\n"
        text += textwrap.indent(textwrap.dedent(body), "    ")
        result = run_in_tvm(parse(text), [a, b, np.zeros(8, dtype)])
        yield name, text, {"A": a, "B": b, "C": np.zeros(8, dtype)}, result


def scheduled_for_a_gpu() -> Iterator[Trial]:
    x, w = te.placeholder((64, 128), name="X"), te.placeholder((96, 128), name="W")
    row, gamma = te.placeholder((1, 128), name="X"), te.placeholder((128,), name="G")
    target = tvm.target.Target("nvidia/geforce-rtx-3090-ti")
    rules = [getattr(dlight.gpu, rule)() for rule in ("Matmul", "GEMV", "Reduction")]
    rules += [getattr(dlight.gpu, rule)() for rule in ("GeneralReduction", "Transpose", "Fallback")]
    for name, tensors in {
        "matmul": [x, w, topi.nn.dense(x, w)],
        "gemv": [row, w, topi.nn.dense(row, w)],
        "softmax": [x, topi.nn.softmax(x)],
        "sum": [x, topi.sum(x, axis=1)],
        "column sum": [x, topi.sum(x, axis=0)],
        "rms norm": [x, gamma, topi.nn.rms_norm(x, gamma, axis=[1])],
        "transpose": [x, topi.transpose(x)],
    }.items():
        function = te.create_prim_func(tensors)
        with target:
            text = dlight.ApplyDefaultSchedule(*rules)(tvm.IRModule({"main": function})).script()
        random = np.random.default_rng(0)
        arrays = [random.uniform(-1, 1, [int(n) for n in t.shape]).astype("f") for t in tensors]
        inputs = {t.op.name: array for t, array in zip(tensors[:-1], arrays, strict=False)}
        yield f"DLight's {name}", text, inputs, run_in_tvm(function, arrays)


def with_metadata() -> Iterator[Trial]:
    x = relax.Var("x", relax.TensorType((8,), "float32"))
    builder = relax.BlockBuilder()
    with builder.function("main", [x]):
        builder.emit_func_output(x * relax.const(HALVES) + relax.const(UNIT))
    module = relax.transform.LegalizeOps()(builder.get())
    machine = relax.VirtualMachine(tvm.compile(module, target="llvm"), tvm.cpu())
    result = machine["main"](tvm.runtime.tensor(UNIT)).numpy()
    yield "metadata", module.script(show_meta=True), {"x": UNIT}, result


def difference(trial: Trial, backend: str, folder: Path) -> str | None:
    _, text, inputs, theirs = trial
    (folder / "case.py").write_text(text)
    command = [LOOPSCOPE, "profile", folder / "case.py", "--backend", backend, "--repeat", "1"]
    for name, array in inputs.items():
        np.save(folder / f"{name}.npy", array)
        command.append(f"--input={name}={folder}/{name}.npy")
    run = subprocess.run([*command, "--outputs", folder], capture_output=True, text=True)
    if run.returncode != 0:
        return run.stderr.strip()
    ours = np.load(folder / "0.npy").view(theirs.dtype)
    is_same = np.allclose(ours.astype("d"), theirs.astype("d"), 1e-5, 1e-5, equal_nan=True)
    return None if is_same else f"{ours}, where TVM has {theirs}"


def main() -> int:
    trials = [*corners(), *scheduled_for_a_gpu(), *with_metadata()]
    failed = set()
    with tempfile.TemporaryDirectory() as folder:
        for trial in trials:
            for backend in ("llvm", "reference"):
                if found := difference(trial, backend, Path(folder)):
                    print(f"{trial[0]} on {backend}: {found}")
                    failed.add(trial[0])
    print(f"{len(trials) - len(failed)} of {len(trials)} agree with TVM {tvm.__version__}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
