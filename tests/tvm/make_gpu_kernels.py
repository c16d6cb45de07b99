#!/usr/bin/env python3
"""Has TVM's DLight schedule kernels for a GPU, and writes them to tests/fixtures/dlight.tvms."""

from pathlib import Path

import tvm
from tvm import relax
from tvm.relax import op
from tvm.s_tir import dlight

FIXTURE = Path(__file__).resolve().parents[1] / "fixtures/dlight.tvms"

# Sizes that no tile divides, where DLight takes them.
CASES = {
    "matmul": (op.matmul, (40, 24), (24, 70)),
    "matmul_even": (op.matmul, (32, 32), (32, 64)),
    "matmul_batched": (op.matmul, (2, 9, 20), (2, 20, 11)),
    "matmul_half": (lambda a, b: op.matmul(a, b, "float32"), (20, 16), (16, 24)),
    "linear_relu": (lambda x, w, b: op.nn.relu(op.linear(x, w, b)), (20, 36), (28, 36), (28,)),
    "vector_by_matrix": (op.matmul, (1, 256), (256, 48)),
    "matrix_by_vector": (op.matmul, (48, 256), (256,)),
    "gemv": (op.linear, (1, 1, 512), (24, 512)),
    "row_sum": (lambda x: op.sum(x, 1), (8, 500)),
    "column_sum": (lambda x: op.sum(x, 0), (100, 24)),
    "whole_sum": (op.sum, (7, 90)),
    "row_max": (lambda x: op.max(x, 1), (5, 300)),
    "row_min": (lambda x: op.min(x, -1, keepdims=True), (2, 3, 70)),
    "mean": (lambda x: op.mean(x, (2, 3)), (1, 6, 7, 7)),
    "variance": (lambda x: op.variance(x, 1), (4, 130)),
    "softmax": (op.nn.softmax, (4, 300)),
    "softmax_inner": (lambda x: op.nn.softmax(x, 1), (2, 40, 3)),
    "log_softmax": (op.nn.log_softmax, (3, 77)),
    "layer_norm": (lambda x, g, b: op.nn.layer_norm(x, g, b, [-1]), (3, 280), (280,), (280,)),
    "rms_norm": (op.nn.rms_norm, (3, 320), (320,)),
    "transpose": (op.permute_dims, (37, 50)),
    "transpose_heads": (lambda x: op.permute_dims(x, (0, 2, 1, 3)), (1, 10, 4, 8)),
    "gelu": (op.nn.gelu, (33, 45)),
    "broadcast_add": (op.add, (6, 1, 20), (9, 20)),
    "convolution": (lambda x, w: op.nn.conv2d(x, w, padding=1), (1, 3, 8, 8), (5, 3, 3, 3)),
    "max_pool": (lambda x: op.nn.max_pool2d(x, 3, 2, 1), (1, 3, 9, 9)),
}


def schedule(name: str, apply: object, shapes: list[tuple[int, ...]]) -> tvm.tirx.PrimFunc:
    dtype = "float16" if name.endswith("half") else "float32"
    inputs = [relax.Var(f"x{i}", relax.TensorType(shape, dtype)) for i, shape in enumerate(shapes)]
    builder = relax.BlockBuilder()
    with builder.function("main", inputs):
        with builder.dataflow():
            result = builder.emit_output(apply(*inputs))
        builder.emit_func_output(result)
    module = builder.get()
    passes = relax.transform
    for step in (passes.LegalizeOps, passes.AnnotateTIROpPattern, passes.FuseOps, passes.FuseTIR):
        module = step()(module)
    gpu = dlight.gpu
    rules = (gpu.Matmul, gpu.GEMV, gpu.Reduction, gpu.GeneralReduction, gpu.Transpose, gpu.Fallback)
    with tvm.target.Target({"kind": "cuda", "arch": "sm_61"}):  # It has no tensor cores.
        module = dlight.ApplyDefaultSchedule(*(rule() for rule in rules))(module)
    kernels = [one for one in module.functions.values() if isinstance(one, tvm.tirx.PrimFunc)]
    return max(kernels, key=lambda kernel: len(kernel.script()))


def main() -> None:
    kernels = {name: schedule(name, apply, shapes) for name, (apply, *shapes) in CASES.items()}
    lines = tvm.IRModule(kernels).script().splitlines()
    # Regions do not execute, and would be half of the text.
    kept = [line for line in lines if not line.lstrip().startswith(("T.reads(", "T.writes("))]
    FIXTURE.write_text("\n".join(kept) + "\n")


if __name__ == "__main__":
    main()
