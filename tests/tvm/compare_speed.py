#!/usr/bin/env python3
"""Times Loopscope's generated code against TVM's own LLVM build of the same text. It needs TVM.

    build/tvm/bin/python tests/tvm/compare_speed.py [NAME...]

TVM schedules and prints each kernel. Both get the same inputs and threads, and take turns. A ratio
is the median over the rounds of our median time over TVM's.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

THREADS = len(os.sched_getaffinity(0))
os.environ["TVM_NUM_THREADS"] = str(THREADS)

import numpy as np  # noqa: E402
import tvm  # noqa: E402
from tvm import s_tir, te, topi  # noqa: E402

LOOPSCOPE = Path(__file__).resolve().parents[2] / "build/release/bin/loopscope"
ROUNDS = 7

Tensors = list[te.Tensor]


def matmul(n: int = 256) -> Tensors:
    a, b = te.placeholder((n, n), name="A"), te.placeholder((n, n), name="B")
    k = te.reduce_axis((0, n), name="k")
    return [a, b, te.compute((n, n), lambda i, j: te.sum(a[i, k] * b[k, j], axis=k), name="C")]


def conv_nchw() -> Tensors:
    x, w = te.placeholder((1, 16, 28, 28), name="X"), te.placeholder((32, 16, 3, 3), name="W")
    return [x, w, topi.nn.conv2d_nchw(x, w, 1, 1, 1)]


def conv_nhwc() -> Tensors:
    x, w = te.placeholder((1, 28, 28, 64), name="X"), te.placeholder((3, 3, 64, 64), name="W")
    return [x, w, topi.nn.conv2d_nhwc(x, w, 1, 1, 1)]


def softmax() -> Tensors:
    x = te.placeholder((256, 512), name="X")
    return [x, topi.nn.softmax(x)]


def layer_norm() -> Tensors:
    x = te.placeholder((256, 768), name="X")
    gamma, beta = te.placeholder((768,), name="G"), te.placeholder((768,), name="B")
    return [x, gamma, beta, topi.nn.layer_norm(x, gamma, beta, axis=[1])]


def add_relu() -> Tensors:
    a, b = te.placeholder((256, 1024), name="A"), te.placeholder((1024,), name="B")
    return [a, b, te.compute(a.shape, lambda i, j: te.max(a[i, j] + b[j], 0.0), name="C")]


def activation(function: Callable[[te.Tensor], te.Tensor]) -> Callable[[], Tensors]:
    def tensors() -> Tensors:
        x = te.placeholder((128, 1024), name="X")
        return [x, te.compute(x.shape, lambda i, j: x[i, j] * function(x[i, j]), name="C")]

    return tensors


def reorder(s: s_tir.Schedule) -> None:
    i, j, k = s.get_loops("C")
    s.reorder(i, k, j)


def vectorise_outer(s: s_tir.Schedule) -> None:
    s.vectorize(s.split(s.get_loops("C")[1], [None, 16])[1])


def vectorise_by_48(s: s_tir.Schedule) -> None:
    reorder(s)
    s.vectorize(s.split(s.get_loops("C")[2], [None, 48])[1])


def tile(s: s_tir.Schedule) -> None:
    i, j, k = s.get_loops("C")
    i0, i1 = s.split(i, [None, 4])
    j0, j1 = s.split(j, [None, 32])
    s.reorder(i0, j0, k, i1, j1)
    s.reverse_compute_at(s.cache_write("C", 0, "global"), j0)
    s.parallel(i0)
    s.unroll(i1)
    s.vectorize(j1)
    s.decompose_reduction("C", k)


def tile_by_pragma(s: s_tir.Schedule) -> None:
    """As MetaSchedule leaves it, with sizes that do not divide."""
    i, j, k = s.get_loops("C")
    i0, i1 = s.split(i, [None, 8])
    j0, j1 = s.split(j, [None, 16])
    k0, k1 = s.split(k, [None, 4])
    s.reorder(i0, j0, k0, k1, i1, j1)
    outer = s.fuse(i0, j0)
    s.parallel(outer)
    s.vectorize(j1)
    s.annotate(outer, "pragma_auto_unroll_max_step", 64)
    s.annotate(outer, "pragma_unroll_explicit", 1)
    s.decompose_reduction("C", k0)


def tile_conv(s: s_tir.Schedule) -> None:
    _, y, x, f, ry, rx, rc = s.get_loops("conv2d_nhwc")
    x0, x1 = s.split(x, [None, 4])
    f0, f1 = s.split(f, [None, 32])
    s.reorder(y, x0, f0, ry, rx, rc, x1, f1)
    s.reverse_compute_at(s.cache_write("conv2d_nhwc", 0, "global"), f0)
    s.compute_at("pad_temp", y)
    s.parallel(y)
    s.unroll(x1)
    s.vectorize(f1)
    s.decompose_reduction("conv2d_nhwc", ry)


def by_rows(s: s_tir.Schedule) -> None:
    *producers, last = s.get_child_blocks(s.get_sblock("root"))
    row, column = s.get_loops(last)
    for block in reversed(producers):
        s.compute_at(block, row)
    s.parallel(row)
    s.vectorize(s.split(column, [None, 16])[1])


def as_is(_: s_tir.Schedule) -> None:
    pass


KERNELS: dict[str, tuple[Callable[[], Tensors], Callable[[s_tir.Schedule], None]]] = {
    "matmul": (matmul, as_is),
    "matmul_reordered": (matmul, reorder),
    "matmul_outer_vector": (matmul, vectorise_outer),
    "matmul_by_48": (matmul, vectorise_by_48),
    "matmul_tiled": (lambda: matmul(512), tile),
    "matmul_ragged": (lambda: matmul(300), tile_by_pragma),
    "conv": (conv_nchw, as_is),
    "conv_tiled": (conv_nhwc, tile_conv),
    "softmax": (softmax, as_is),
    "softmax_by_rows": (softmax, by_rows),
    "layer_norm": (layer_norm, as_is),
    "layer_norm_by_rows": (layer_norm, by_rows),
    "add_relu": (add_relu, as_is),
    "add_relu_by_rows": (add_relu, by_rows),
    "swish": (activation(te.sigmoid), as_is),
    "x_tanh_by_rows": (activation(te.tanh), by_rows),
}


def compare(name: str, folder: Path) -> tuple[float, float, float]:
    """Returns the ratio, and both times in microseconds."""
    make, schedule = KERNELS[name]
    tensors = make()
    scheduled = s_tir.Schedule(te.create_prim_func(tensors))
    schedule(scheduled)
    (folder / f"{name}.py").write_text(scheduled.mod.script())
    target = {"kind": "llvm", "mcpu": tvm.target.codegen.llvm_get_system_cpu()}
    built = tvm.tirx.build(scheduled.mod, target=tvm.target.Target(target))

    random = np.random.default_rng(0)
    arrays = [random.uniform(-1, 1, [int(n) for n in t.shape]).astype("float32") for t in tensors]
    command = [LOOPSCOPE, "profile", folder / f"{name}.py", "--json", "--sampler", "off"]
    command += ["--threads", str(THREADS), "--outputs", folder]
    for tensor, array in zip(tensors[:-1], arrays, strict=False):
        np.save(folder / f"{tensor.op.name}.npy", array)
        command += ["--input", f"{tensor.op.name}={folder}/{tensor.op.name}.npy"]
    args = [tvm.runtime.tensor(array) for array in arrays]
    timer = built.time_evaluator("main", tvm.cpu(), number=1, repeat=30, min_repeat_ms=5)
    pairs = []
    for _ in range(ROUNDS):
        theirs = timer(*args).median * 1e6
        run = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        pairs.append((run["unprofiled_wall_ns"]["median"] / 1e3, theirs))
    np.testing.assert_allclose(np.load(folder / "0.npy"), args[-1].numpy(), rtol=1e-3, atol=1e-3)
    medians = (statistics.median(times) for times in zip(*pairs, strict=True))
    return statistics.median(ours / theirs for ours, theirs in pairs), *medians


def main() -> None:
    ratios = []
    print(f"{'kernel':20}{'ours, µs':>10}{'TVM, µs':>10}{'ratio':>8}")
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or KERNELS:
            ratio, ours, theirs = compare(name, Path(folder))
            print(f"{name:20}{ours:10.0f}{theirs:10.0f}{ratio:8.2f}", flush=True)
            ratios.append(ratio)
    print(f"geometric mean {statistics.geometric_mean(ratios):.2f}, worst {max(ratios):.2f}")


if __name__ == "__main__":
    main()
