"""Builds a matmul with TVM and runs it: from memory, or from the library in the argument."""

import sys
import time

import numpy
import tvm
from tvm import te

SIZE = 256
a, b = te.placeholder((SIZE, SIZE), name="a"), te.placeholder((SIZE, SIZE), name="b")
k = te.reduce_axis((0, SIZE), name="k")
c = te.compute((SIZE, SIZE), lambda i, j: te.sum(a[i, k] * b[k, j], axis=k), name="c")
module = tvm.compile(te.create_prim_func([a, b, c]), target="llvm")
if len(sys.argv) > 1:
    module.export_library(sys.argv[1])
    module = tvm.runtime.load_module(sys.argv[1])
arrays = [tvm.runtime.tensor(numpy.ones((SIZE, SIZE), "float32")) for _ in range(3)]
end = time.monotonic() + 3
while time.monotonic() < end:
    module["main"](*arrays)
