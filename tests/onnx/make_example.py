#!/usr/bin/env python3
"""Makes the bundled model, and a profile of it from ONNX Runtime. It needs onnx and onnxruntime.

The model has the shape of a keyword spotter, and seeded weights that were never trained.
"""

import shutil
import tempfile
from pathlib import Path

import numpy as np
import onnx
import onnxruntime as ort
from onnx import helper, numpy_helper

ROOT = Path(__file__).resolve().parents[2]
MODEL = ROOT / "resources/examples/keywords.onnx"
PROFILE = ROOT / "resources/examples/keywords_profile.json"
EXPECTED = ROOT / "tests/fixtures/keywords"
INPUT_SHAPE = (1, 1, 96, 64)
WIDTH = 48


class Net:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[onnx.TensorProto] = []
        self.random = np.random.default_rng(0)

    def constant(self, name: str, values: np.ndarray) -> str:
        self.weights.append(numpy_helper.from_array(values, name))
        return name

    def weight(self, name: str, shape: tuple[int, ...], fan_in: int, mean: float = 0) -> str:
        return self.constant(name, self.random.normal(mean, fan_in**-0.5, shape).astype("float32"))

    def node(self, scope: str, op: str, inputs: list[str], **attributes: object) -> str:
        name = f"/{scope}/{op}"
        self.nodes.append(helper.make_node(op, inputs, [f"{name}_out"], name, **attributes))
        return f"{name}_out"

    def conv(self, scope: str, x: str, shape: tuple[int, int, int], **attributes: object) -> str:
        outputs, inputs, size = shape
        weights = self.weight(f"{scope}.weight", (outputs, inputs, size, size), inputs * size**2)
        y = self.node(scope, "Conv", [x, weights], pads=[size // 2] * 4, **attributes)
        means = {"scale": 1, "bias": 0, "mean": 0, "variance": 1}
        norm = [self.weight(f"{scope}.{key}", (outputs,), 100, mean) for key, mean in means.items()]
        return self.node(scope, "BatchNormalization", [y, *norm])

    def dense(self, scope: str, x: str, inputs: int, outputs: int) -> str:
        y = self.node(
            scope, "MatMul", [x, self.weight(f"{scope}.weight", (inputs, outputs), inputs)]
        )
        return self.node(scope, "Add", [y, self.weight(f"{scope}.bias", (outputs,), 100)])

    def block(self, scope: str, x: str) -> str:
        y = self.conv(f"{scope}/depthwise", x, (WIDTH, 1, 3), group=WIDTH)
        y = self.conv(
            f"{scope}/pointwise", self.node(f"{scope}/depthwise", "Relu", [y]), (WIDTH, WIDTH, 1)
        )
        return self.node(scope, "Relu", [self.node(scope, "Add", [y, x])])

    def attention(self, x: str) -> str:
        norm = [
            self.weight("norm.scale", (WIDTH,), 100, 1),
            self.weight("norm.bias", (WIDTH,), 100),
        ]
        y = self.node("attention/norm", "LayerNormalization", [x, *norm])
        query, key, value = (
            self.dense(f"attention/{part}", y, WIDTH, WIDTH) for part in ("query", "key", "value")
        )
        key = self.node("attention/key", "Transpose", [key], perm=[0, 2, 1])
        scores = self.node("attention/scores", "MatMul", [query, key])
        root = self.constant("root", np.array(WIDTH**0.5, "float32"))
        scores = self.node("attention/scores", "Div", [scores, root])
        y = self.node("attention", "MatMul", [self.node("attention", "Softmax", [scores]), value])
        return self.node("attention", "Add", [y, x])


def make_model() -> onnx.ModelProto:
    net = Net()
    x = net.node("stem", "Relu", [net.conv("stem", "spectrogram", (24, 1, 5), strides=[2, 2])])
    x = net.node("widen", "Relu", [net.conv("widen", x, (WIDTH, 24, 3))])
    x = net.block("blocks/1", net.block("blocks/0", x))
    x = net.node("tokens", "MaxPool", [x], kernel_shape=[4, 2], strides=[4, 2])
    x = net.node("tokens", "Reshape", [x, net.constant("tokens.shape", np.array([1, WIDTH, -1]))])
    x = net.attention(net.node("tokens", "Transpose", [x], perm=[0, 2, 1]))
    x = net.node("head", "ReduceMean", [x], axes=[1], keepdims=0)
    x = net.node("head", "Softmax", [net.dense("head", x, WIDTH, 12)])
    graph = helper.make_graph(
        net.nodes,
        "keywords",
        [helper.make_tensor_value_info("spectrogram", onnx.TensorProto.FLOAT, INPUT_SHAPE)],
        [helper.make_tensor_value_info(x, onnx.TensorProto.FLOAT, (1, 12))],
        net.weights,
    )
    return helper.make_model(
        graph, producer_name="Loopscope", ir_version=8, opset_imports=[helper.make_opsetid("", 17)]
    )


def main() -> None:
    onnx.save(make_model(), MODEL)
    spectrogram = np.random.default_rng(1).normal(size=INPUT_SHAPE).astype("float32")
    with tempfile.TemporaryDirectory() as folder:
        options = ort.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_profiling = True
        options.profile_file_prefix = f"{folder}/profile"
        session = ort.InferenceSession(MODEL, options)
        for _ in range(4):
            (result,) = session.run(None, {"spectrogram": spectrogram})
        shutil.copy(session.end_profiling(), PROFILE)
    EXPECTED.mkdir(exist_ok=True)
    np.save(EXPECTED / "spectrogram.npy", spectrogram)
    np.save(EXPECTED / "result.npy", result)


if __name__ == "__main__":
    main()
