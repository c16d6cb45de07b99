#!/usr/bin/env python3
"""Checks Loopscope against Apache TVM on three small models. It is optional: it needs TVM.

    python3 -m venv build/tvm && build/tvm/bin/pip install apache-tvm numpy
    build/tvm/bin/python tests/tvm/compare_with_tvm.py [--keep tests/fixtures/tvm]

TVM legalises, prints, compiles and runs each model. Loopscope runs the text from before and after,
unchanged. With --keep, the modules, inputs and results stay in that folder.
"""

import argparse
import itertools
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import tvm
from tvm import relax
from tvm.relax import op

LOOPSCOPE = Path(__file__).resolve().parents[2] / "build/release/bin/loopscope"
LIMIT = 1e-4

Parameters = dict[str, relax.Var]
Shapes = dict[str, tuple[int, ...]]
Model = Callable[[Parameters], relax.Expr]


def convnet(p: Parameters) -> relax.Expr:
    x = op.nn.conv2d(p["image"], p["conv1"], padding=1)
    x = op.nn.batch_norm(x, p["gamma"], p["beta"], p["mean"], p["var"], axis=1, training=False)[0]
    x = op.nn.max_pool2d(op.nn.relu(x), pool_size=2, strides=2)
    x = op.nn.relu(op.nn.conv2d(x, p["conv2"], padding=1, groups=2) + x)
    x = op.nn.avg_pool2d(x, pool_size=3, strides=2, padding=1)
    return op.nn.softmax(op.linear(op.reshape(x, (1, 36)), p["dense"], p["bias"]))


def attention(p: Parameters) -> relax.Expr:
    x = op.nn.layer_norm(p["tokens"], p["gamma"], p["beta"], axes=[-1])
    q, k, v = (
        op.permute_dims(op.reshape(op.matmul(x, p[name]), (6, 2, 4)), (1, 0, 2))
        for name in ("query", "key", "value")
    )
    scores = op.matmul(q, op.permute_dims(k, (0, 2, 1))) * relax.const(0.5)
    heads = op.matmul(op.nn.softmax(scores), v)
    merged = op.reshape(op.permute_dims(heads, (1, 0, 2)), (6, 8))
    return op.nn.gelu(op.matmul(merged, p["output"])) + p["tokens"]


def assortment(p: Parameters) -> relax.Expr:
    x, w, v, m = p["image"], p["filters"], p["vector"], p["matrix"]
    last = op.permute_dims(x, (0, 2, 3, 1))
    index = op.arange(3, 0, -2, "int64")
    parts = [
        op.nn.conv2d(last, w, strides=2, padding=(1, 0, 2, 1), data_layout="NHWC"),
        op.nn.conv2d_transpose(x, w, strides=2, padding=1, output_padding=1),
        op.nn.max_pool2d(last, 3, 2, ceil_mode=True, layout="NHWC"),
        op.nn.adaptive_avg_pool2d(x, (2, 3)),
        op.image.resize2d(x, (9, 4)),
        op.image.resize2d(x, (8, 12), method="nearest_neighbor"),
        op.nn.batch_norm(x, v, v, v, v, axis=1)[0],
        op.nn.group_norm(x, v, v, 2, 1, (2, 3)),
        op.nn.rms_norm(last, v),
        op.nn.attention(x, x, x, causal_mask="TopLeft"),
        op.nn.pad(m, (1, 0, 2, 1), "reflect"),
        op.nn.log_softmax(m, 0) + op.nn.silu(m) * op.nn.gelu_tanh(m),
        op.nn.prelu(x, v),
        op.std(x, (0, 2)),
        op.astype(op.argmax(m, 1), "float32"),
        op.cumsum(m, 1),
        op.where(m > op.flip(m, 0), op.triu(m, 1), op.clip(m, -0.2, 0.3)),
        op.strided_slice(m, [1], [4], [0], [-2]),
        op.take(m, index, 0),
        op.split(m, [1, 3], 1)[1],
        op.tile(op.repeat(v, 2), (2, 1)),
        op.einsum([m, m], "ij,ik->kj"),
        op.arange(1, 7, 2, "float32") * op.full((3,), relax.const(0.5)),
    ]
    return op.concat([op.flatten(part) for part in parts])


MODELS: dict[Model, Shapes] = {
    assortment: {"image": (1, 4, 6, 6), "filters": (4, 4, 3, 3), "vector": (4,), "matrix": (4, 5)},
    convnet: {"image": (1, 3, 12, 12), "conv1": (4, 3, 3, 3), "conv2": (4, 2, 3, 3)}
    | dict.fromkeys(("gamma", "beta", "mean", "var"), (4,))
    | {"dense": (5, 36), "bias": (5,)},
    attention: {"tokens": (6, 8), "gamma": (8,), "beta": (8,)}
    | dict.fromkeys(("query", "key", "value", "output"), (8, 8)),
}


def build(model: Model, shapes: Shapes) -> tvm.IRModule:
    parameters = {
        name: relax.Var(name, relax.TensorType(shape, "float32")) for name, shape in shapes.items()
    }
    builder = relax.BlockBuilder()
    with builder.function("main", list(parameters.values())):
        with builder.dataflow():
            result = builder.emit_output(model(parameters))
        builder.emit_func_output(result)
    return builder.get()


def write_case(model: Model, shapes: Shapes, folder: Path) -> None:
    (folder / "inputs").mkdir(parents=True, exist_ok=True)
    operators = build(model, shapes)
    (folder / "operators.tvms").write_text(operators.script())
    module = relax.transform.LegalizeOps()(operators)
    if model is not assortment:  # Its kernels would be a long file.
        (folder / "module.tvms").write_text(module.script())
    random = np.random.default_rng(0)
    tensors = []
    for name, shape in shapes.items():
        low, high = (0.5, 1.5) if len(shape) == 1 else (-0.6, 0.6)
        values = random.uniform(low, high, shape).astype("float32")
        np.save(folder / "inputs" / f"{name}.npy", values)
        tensors.append(tvm.runtime.tensor(values))
    machine = relax.VirtualMachine(tvm.compile(module, target="llvm"), tvm.cpu())
    np.save(folder / "result.npy", machine["main"](*tensors).numpy())


def relative_error(script: Path, backend: str) -> float:
    folder = script.parent
    with tempfile.TemporaryDirectory() as outputs:
        command = [LOOPSCOPE, "profile", script, "--backend", backend]
        command += ["--repeat", "1", "--outputs", outputs]
        command += [f"--input={file.stem}={file}" for file in (folder / "inputs").iterdir()]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        ours = np.load(Path(outputs) / "0.npy")
    theirs = np.load(folder / "result.npy")
    return float(np.abs(ours - theirs).max() / np.abs(theirs).max())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--keep", type=Path, help="the folder in which to keep each case")
    keep = parser.parse_args().keep
    passed = True
    with tempfile.TemporaryDirectory() as scratch:
        for model, shapes in MODELS.items():
            folder = (keep or Path(scratch)) / model.__name__
            write_case(model, shapes, folder)
            for script, backend in itertools.product(folder.glob("*.tvms"), ("llvm", "reference")):
                error = relative_error(script, backend)
                print(f"TVM {tvm.__version__}, {folder.name}/{script.name}, {backend}: {error:.1e}")
                passed = passed and error <= LIMIT
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
