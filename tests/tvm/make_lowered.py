#!/usr/bin/env python3
"""Remakes tests/fixtures/tvm/lowered/: a model and a kernel, as TVM prints them while it lowers."""

import tempfile
from pathlib import Path

import numpy as np
import tvm
from tvm import relax
from tvm.ir.instrument import DumpIR

FOLDER = Path(__file__).resolve().parents[1] / "fixtures" / "tvm" / "lowered"
TARGET = tvm.target.Target({"kind": "llvm"})

KERNEL = """
@T.prim_func(s_tir=True)
def main(a: T.handle, B: T.Buffer((4, 512), "float32"), scale: T.float32, c: T.handle):
    n = T.int64()
    A = T.match_buffer(a, (n, 4), "float32")
    C = T.match_buffer(c, (n,), "float32")
    L = T.sblock_alloc_buffer((n, 512), "float32", scope="local")
    for i in range(n):
        for j, k in T.grid(512, 4):
            with T.sblock("product"):
                vi, vj, vk = T.axis.remap("SSR", [i, j, k])
                with T.init():
                    L[vi, vj] = 0.0
                L[vi, vj] = L[vi, vj] + A[vi, vk] * B[vk, vj]
        for j in range(512):
            with T.sblock("sum"):
                vi, vj = T.axis.remap("SR", [i, j])
                with T.init():
                    C[vi] = 0.0
                C[vi] = C[vi] + T.exp(L[vi, vj] * scale) + T.erf(L[vi, vj])
"""


def model(random: np.random.Generator) -> tvm.IRModule:
    """It has a symbolic size, weights, a reshape and a kernel with two results."""
    n = tvm.tirx.Var("n", "int64")
    x = relax.Var("x", relax.TensorType((n, 3), "float32"))
    builder = relax.BlockBuilder()
    with builder.function("main", [x]):
        with builder.dataflow():
            weights = relax.const(random.standard_normal((3, 8)).astype("float32"))
            product = builder.emit(relax.op.matmul(x, weights))
            rows = builder.emit(relax.op.reshape(product, (n * 2, 4)))
            halves = builder.emit(relax.op.split(rows, 2, axis=1))
            result = builder.emit_output(relax.op.subtract(halves[0], halves[1]))
        builder.emit_func_output(result)
    return builder.get()


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    random = np.random.default_rng(0)
    module = model(random)
    x = random.standard_normal((5, 3)).astype("float32")
    machine = relax.VirtualMachine(tvm.compile(module, TARGET), tvm.cpu())
    np.save(FOLDER / "x.npy", x)
    np.save(FOLDER / "y.npy", machine["main"](tvm.runtime.tensor(x)).numpy())
    with TARGET:
        lowered = relax.get_pipeline("default")(module)
    (FOLDER / "default.tvms").write_text(lowered.script(show_meta=True) + "\n")

    with tempfile.TemporaryDirectory() as dumps:
        with tvm.transform.PassContext(instruments=[DumpIR(dumps)]):
            tvm.compile(tvm.script.from_source(KERNEL), TARGET)
        for name in ["BindTarget", "LowerOpaqueBlock", "LowerIntrin"]:
            text = next(Path(dumps).glob(f"*.{name}.py")).read_text()
            (FOLDER / f"{name}.tvms").write_text(text + "\n")


if __name__ == "__main__":
    main()
