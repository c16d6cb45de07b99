"""A small residual network that sorts one 32 x 32 colour image into ten classes.

Weights are parameters, so a run makes them up unless it is given files. The residual
convolution is scheduled; the stem and the downsampling one are plain loop nests.
"""

from tvm.script import ir as I
from tvm.script import relax as R
from tvm.script import tir as T


@I.ir_module
class ConvNet:
    @T.prim_func(private=True)
    def normalise(image: T.Buffer((3, 32, 32)), out: T.Buffer((3, 32, 32))):
        T.func_attr({"tir.noalias": True})
        statistics = T.allocate_const(
            [0.491, 0.482, 0.447, 0.247, 0.243, 0.262],
            "float32",
            [2, 3],
            annotations={"rows": "mean, deviation", "columns": "red, green, blue"},
        )
        stats = T.decl_buffer((2, 3), "float32", data=statistics)
        for c, y, x in T.grid(3, 32, 32):
            out[c, y, x] = (image[c, y, x] - stats[0, c]) / stats[1, c]

    @T.prim_func(private=True)
    def conv_stem(
        data: T.Buffer((3, 32, 32)), weight: T.Buffer((32, 3, 3, 3)), out: T.Buffer((32, 32, 32))
    ):
        T.func_attr({"tir.noalias": True})
        padded = T.alloc_buffer((3, 34, 34))
        for c, y, x in T.grid(3, 34, 34):
            with T.block("pad"):
                vc, vy, vx = T.axis.remap("SSS", [c, y, x])
                padded[vc, vy, vx] = T.if_then_else(
                    1 <= vy and vy < 33 and 1 <= vx and vx < 33, data[vc, vy - 1, vx - 1], 0.0
                )
        for f, y, x, c, ky, kx in T.grid(32, 32, 32, 3, 3, 3):
            with T.block("conv"):
                vf, vy, vx, vc, vky, vkx = T.axis.remap("SSSRRR", [f, y, x, c, ky, kx])
                with T.init():
                    out[vf, vy, vx] = 0.0
                out[vf, vy, vx] += padded[vc, vy + vky, vx + vkx] * weight[vf, vc, vky, vkx]

    @T.prim_func(private=True)
    def relu_stem(data: T.Buffer((32, 32, 32)), out: T.Buffer((32, 32, 32))):
        T.func_attr({"tir.noalias": True})
        for c, y in T.grid(32, 32):
            for x in T.vectorized(32):
                out[c, y, x] = T.max(data[c, y, x], 0.0)

    @T.prim_func(private=True)
    def max_pool(data: T.Buffer((32, 32, 32)), out: T.Buffer((32, 16, 16))):
        T.func_attr({"tir.noalias": True})
        for c, y, x, dy, dx in T.grid(32, 16, 16, 2, 2):
            with T.block("pool"):
                vc, vy, vx, vdy, vdx = T.axis.remap("SSSRR", [c, y, x, dy, dx])
                with T.init():
                    out[vc, vy, vx] = T.min_value("float32")
                out[vc, vy, vx] = T.max(out[vc, vy, vx], data[vc, vy * 2 + vdy, vx * 2 + vdx])

    @T.prim_func(private=True)
    def pad(data: T.Buffer((32, 16, 16)), out: T.Buffer((32, 18, 18))):
        T.func_attr({"tir.noalias": True})
        for c, y, x in T.grid(32, 18, 18):
            if 1 <= y and y < 17 and 1 <= x and x < 17:
                out[c, y, x] = data[c, y - 1, x - 1]
            else:
                out[c, y, x] = 0.0

    @T.prim_func(private=True)
    def conv_residual(
        data: T.Buffer((32, 18, 18)), weight: T.Buffer((32, 32, 3, 3)), out: T.Buffer((32, 16, 16))
    ):
        T.func_attr({"tir.noalias": True})
        for f in T.parallel(32):
            for y, c, ky in T.grid(16, 32, 3):
                for kx in T.unroll(3):
                    for x in T.vectorized(16):
                        with T.block("conv"):
                            vf, vy, vx = T.axis.remap("SSS", [f, y, x])
                            vc, vky, vkx = T.axis.remap("RRR", [c, ky, kx])
                            with T.init():
                                out[vf, vy, vx] = 0.0
                            out[vf, vy, vx] += (
                                data[vc, vy + vky, vx + vkx] * weight[vf, vc, vky, vkx]
                            )

    @T.prim_func(private=True)
    def bias_relu(
        data: T.Buffer((32, 16, 16)), bias: T.Buffer((32,)), out: T.Buffer((32, 16, 16))
    ):
        T.func_attr({"tir.noalias": True})
        for c, y, x in T.grid(32, 16, 16):
            out[c, y, x] = T.max(data[c, y, x] + bias[c], 0.0)

    @T.prim_func(private=True)
    def add_relu(a: T.Buffer((32, 16, 16)), b: T.Buffer((32, 16, 16)), out: T.Buffer((32, 16, 16))):
        T.func_attr({"tir.noalias": True})
        for c, y, x in T.grid(32, 16, 16):
            out[c, y, x] = T.max(a[c, y, x] + b[c, y, x], 0.0)

    @T.prim_func(private=True)
    def conv_down(
        data: T.Buffer((32, 18, 18)), weight: T.Buffer((32, 32, 3, 3)), out: T.Buffer((32, 8, 8))
    ):
        T.func_attr({"tir.noalias": True})
        for f, y, x, c, ky, kx in T.grid(32, 8, 8, 32, 3, 3):
            with T.block("conv"):
                vf, vy, vx, vc, vky, vkx = T.axis.remap("SSSRRR", [f, y, x, c, ky, kx])
                with T.init():
                    out[vf, vy, vx] = 0.0
                out[vf, vy, vx] += data[vc, vy * 2 + vky, vx * 2 + vkx] * weight[vf, vc, vky, vkx]

    @T.prim_func(private=True)
    def gelu(data: T.Buffer((32, 8, 8)), out: T.Buffer((32, 8, 8))):
        T.func_attr({"tir.noalias": True})
        for c, y, x in T.grid(32, 8, 8):
            value = data[c, y, x]
            out[c, y, x] = 0.5 * value * (1.0 + T.erf(value * 0.70710678))

    @T.prim_func(private=True)
    def mean_pool(data: T.Buffer((32, 8, 8)), out: T.Buffer((32,))):
        T.func_attr({"tir.noalias": True})
        for c, y, x in T.grid(32, 8, 8):
            with T.block("mean"):
                vc, vy, vx = T.axis.remap("SRR", [c, y, x])
                with T.init():
                    out[vc] = 0.0
                out[vc] += data[vc, vy, vx] * (1 / 64)

    @T.prim_func(private=True)
    def dense(data: T.Buffer((32,)), weight: T.Buffer((10, 32)), out: T.Buffer((10,))):
        T.func_attr({"tir.noalias": True})
        class_bias = T.allocate_const(
            [0.02, -0.05, 0.11, 0.08, 0.03, -0.01, -0.07, -0.04, 0.06, -0.13], "float32", [10]
        )
        bias = T.decl_buffer((10,), "float32", data=class_bias)
        for n, k in T.grid(10, 32):
            with T.block("dense"):
                vn, vk = T.axis.remap("SR", [n, k])
                with T.init():
                    out[vn] = bias[vn]
                out[vn] += data[vk] * weight[vn, vk]

    @T.prim_func(private=True)
    def softmax(data: T.Buffer((10,)), out: T.Buffer((10,))):
        T.func_attr({"tir.noalias": True})
        largest = T.alloc_buffer(())
        total = T.alloc_buffer(())
        largest[()] = T.min_value("float32")
        total[()] = 0.0
        for n in range(10):
            largest[()] = T.max(largest[()], data[n])
        for n in range(10):
            out[n] = T.exp(data[n] - largest[()])
            total[()] += out[n]
        for n in range(10):
            out[n] = out[n] / total[()]

    @R.function
    def main(
        image: R.Tensor((3, 32, 32), "float32"),
        w_stem: R.Tensor((32, 3, 3, 3), "float32"),
        w1: R.Tensor((32, 32, 3, 3), "float32"),
        b1: R.Tensor((32,), "float32"),
        w2: R.Tensor((32, 32, 3, 3), "float32"),
        w3: R.Tensor((32, 32, 3, 3), "float32"),
        b3: R.Tensor((32,), "float32"),
        w4: R.Tensor((32, 32, 3, 3), "float32"),
        w_down: R.Tensor((32, 32, 3, 3), "float32"),
        w_dense: R.Tensor((10, 32), "float32"),
    ) -> R.Tensor((10,), "float32"):
        cls = ConvNet
        with R.dataflow():
            x = R.call_tir(cls.normalise, (image,), R.Tensor((3, 32, 32), "float32"))
            s1 = R.call_tir(cls.conv_stem, (x, w_stem), R.Tensor((32, 32, 32), "float32"))
            s2 = R.call_tir(cls.relu_stem, (s1,), R.Tensor((32, 32, 32), "float32"))
            s3 = R.call_tir(cls.max_pool, (s2,), R.Tensor((32, 16, 16), "float32"))
            # First residual block.
            a1 = R.call_tir(cls.pad, (s3,), R.Tensor((32, 18, 18), "float32"))
            a2 = R.call_tir(cls.conv_residual, (a1, w1), R.Tensor((32, 16, 16), "float32"))
            a3 = R.call_tir(cls.bias_relu, (a2, b1), R.Tensor((32, 16, 16), "float32"))
            a4 = R.call_tir(cls.pad, (a3,), R.Tensor((32, 18, 18), "float32"))
            a5 = R.call_tir(cls.conv_residual, (a4, w2), R.Tensor((32, 16, 16), "float32"))
            a6 = R.call_tir(cls.add_relu, (a5, s3), R.Tensor((32, 16, 16), "float32"))
            # Second residual block.
            c1 = R.call_tir(cls.pad, (a6,), R.Tensor((32, 18, 18), "float32"))
            c2 = R.call_tir(cls.conv_residual, (c1, w3), R.Tensor((32, 16, 16), "float32"))
            c3 = R.call_tir(cls.bias_relu, (c2, b3), R.Tensor((32, 16, 16), "float32"))
            c4 = R.call_tir(cls.pad, (c3,), R.Tensor((32, 18, 18), "float32"))
            c5 = R.call_tir(cls.conv_residual, (c4, w4), R.Tensor((32, 16, 16), "float32"))
            c6 = R.call_tir(cls.add_relu, (c5, a6), R.Tensor((32, 16, 16), "float32"))
            # Head.
            h1 = R.call_tir(cls.pad, (c6,), R.Tensor((32, 18, 18), "float32"))
            h2 = R.call_tir(cls.conv_down, (h1, w_down), R.Tensor((32, 8, 8), "float32"))
            h3 = R.call_tir(cls.gelu, (h2,), R.Tensor((32, 8, 8), "float32"))
            h4 = R.call_tir(cls.mean_pool, (h3,), R.Tensor((32,), "float32"))
            logits = R.call_tir(cls.dense, (h4, w_dense), R.Tensor((10,), "float32"))
            scores = R.call_tir(cls.softmax, (logits,), R.Tensor((10,), "float32"))
            R.output(scores)
        return scores
