#!/usr/bin/env python3
"""Writes a Llama-like decoder with random 4-bit weights, as ONNX Runtime's model builder would.

    tests/onnx/make_decoder.py OUT.onnx [--layers 26] [--tokens 1] [--past 255] [--accuracy-level 0]

The default has 1 GB of weights, in OUT.onnx.data. Its inputs are written to OUT.npz.
"""

import argparse
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

WIDTH, INNER, HEADS, GROUPS, HEAD, WORDS, BLOCK = 2048, 8192, 32, 8, 64, 16000, 32


class Decoder:
    def __init__(self, accuracy_level: int) -> None:
        self.accuracy_level = accuracy_level
        self.random = np.random.default_rng(0)
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[TensorProto] = []

    def weight(self, name: str, values: np.ndarray) -> str:
        self.weights.append(numpy_helper.from_array(values, name))
        return name

    def node(
        self, scope: str, op: str, inputs: list[str], results: int = 1, **more: object
    ) -> list[str]:
        domain, _, short = op.rpartition(".")
        outputs = [f"{scope}/{short}/output_{i}" for i in range(results)]
        self.nodes.append(
            helper.make_node(short, inputs, outputs, f"{scope}/{short}", None, domain, **more)
        )
        return outputs

    def linear(self, scope: str, x: str, depth: int, columns: int) -> str:
        shape = (columns, depth // BLOCK)
        numbers = self.random.integers(1, 16, (*shape, BLOCK // 2, 2), np.uint8)
        packed = self.weight(f"{scope}.qweight", numbers[..., 0] | numbers[..., 1] << 4)
        scales = (self.random.uniform(0.1, 0.2, shape) / depth**0.5).astype(np.float32)
        inputs = [x, packed, self.weight(f"{scope}.scales", scales)]
        sizes = {"K": depth, "N": columns, "bits": 4, "block_size": BLOCK}
        return self.node(
            scope, "com.microsoft.MatMulNBits", inputs, accuracy_level=self.accuracy_level, **sizes
        )[0]

    def norm(self, scope: str, x: str, skip: str) -> tuple[str, str]:
        """The normalised sum, and the sum."""
        gamma = self.weight(f"{scope}.weight", np.ones(WIDTH, np.float32))
        op = "com.microsoft.SkipSimplifiedLayerNormalization"
        results = self.node(scope, op, [x, skip, gamma], 4, epsilon=1e-5)
        self.nodes[-1].output[1:3] = ["", ""]
        return results[0], results[3]

    def layer(self, index: int, x: str, skip: str) -> tuple[str, str, list[str]]:
        scope = f"/model/layers.{index}"
        x, skip = self.norm(f"{scope}/input_layernorm", x, skip)
        qkv = self.linear(f"{scope}/attn/qkv_proj", x, WIDTH, (HEADS + 2 * GROUPS) * HEAD)
        inputs = [
            qkv,
            "",
            "",
            f"past.{index}.key",
            f"past.{index}.value",
            "last",
            "total",
            "cos",
            "sin",
        ]
        heads = {"num_heads": HEADS, "kv_num_heads": GROUPS, "do_rotary": 1}
        x, *present = self.node(
            f"{scope}/attn", "com.microsoft.GroupQueryAttention", inputs, 3, **heads
        )
        x = self.linear(f"{scope}/attn/o_proj", x, WIDTH, WIDTH)
        x, skip = self.norm(f"{scope}/post_attention_layernorm", x, skip)
        gate = self.linear(f"{scope}/mlp/gate_proj", x, WIDTH, INNER)
        [sigmoid] = self.node(f"{scope}/mlp/act_fn", "Sigmoid", [gate])
        [gate] = self.node(f"{scope}/mlp/act_fn", "Mul", [gate, sigmoid])
        [x] = self.node(
            f"{scope}/mlp", "Mul", [gate, self.linear(f"{scope}/mlp/up_proj", x, WIDTH, INNER)]
        )
        return self.linear(f"{scope}/mlp/down_proj", x, INNER, WIDTH), skip, present


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("out", type=Path)
    for name, default in (("layers", 26), ("tokens", 1), ("past", 255), ("accuracy-level", 0)):
        parser.add_argument(f"--{name}", type=int, default=default)
    given = parser.parse_args()
    decoder = Decoder(given.accuracy_level)
    random, total = decoder.random, given.past + given.tokens
    angles = np.outer(np.arange(2048), 1e4 ** -np.linspace(0, 1, HEAD // 2)).astype(np.float32)
    decoder.weight("cos", np.cos(angles))
    decoder.weight("sin", np.sin(angles))
    decoder.weight("total", np.array(total, np.int32))
    table = decoder.weight("embeddings", random.standard_normal((WORDS, WIDTH), np.float32))
    inputs = {
        "ids": random.integers(0, WORDS, (1, given.tokens)),
        "last": np.array([total - 1], np.int32),
    }
    x = skip = decoder.node("/model/embed_tokens", "Gather", [table, "ids"])[0]
    outputs = []
    for index in range(given.layers):
        x, skip, present = decoder.layer(index, x, skip)
        outputs += present
        for kind in ("key", "value"):
            inputs[f"past.{index}.{kind}"] = random.standard_normal(
                (1, GROUPS, given.past, HEAD), np.float32
            )
    logits = decoder.linear("/lm_head", decoder.norm("/model/norm", x, skip)[0], WIDTH, WORDS)
    graph = helper.make_graph(
        decoder.nodes,
        "decoder",
        [
            helper.make_tensor_value_info(
                name, helper.np_dtype_to_tensor_dtype(value.dtype), value.shape
            )
            for name, value in inputs.items()
        ],
        [
            helper.make_tensor_value_info(name, TensorProto.FLOAT, None)
            for name in (logits, *outputs)
        ],
        decoder.weights,
    )
    opsets = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    data = given.out.with_name(given.out.name + ".data")
    data.unlink(missing_ok=True)
    model = helper.make_model(graph, opset_imports=opsets, ir_version=10)
    onnx.save(model, given.out, save_as_external_data=True, location=data.name)
    np.savez(given.out.with_suffix(".npz"), **inputs)


if __name__ == "__main__":
    main()
