"""Builds a two-stage blur with Halide's JIT compiler, and runs it."""

import time

import halide
import numpy

x, y = halide.Var("x"), halide.Var("y")
image = halide.Buffer(numpy.ones((1026, 2050), "float32"))
rows, blur = halide.Func("rows"), halide.Func("blur")
rows[x, y] = (image[x, y] + image[x + 1, y] + image[x + 2, y]) / 3
blur[x, y] = halide.sqrt(rows[x, y] + rows[x, y + 1] + rows[x, y + 2])
rows.compute_root().vectorize(x, 8)
blur.vectorize(x, 8)
output = blur.realize([2048, 1024])
end = time.monotonic() + 3
while time.monotonic() < end:
    blur.realize(output)
