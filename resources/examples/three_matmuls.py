"""One 256 x 256 matrix multiplication, written three ways. Run it, and compare their loops."""

from tvm.script import ir as I
from tvm.script import relax as R
from tvm.script import tir as T

N = 256


@I.ir_module
class ThreeMatmuls:
    # The inner loop walks down a column of B and adds to one sum, so it cannot use vectors.
    @T.prim_func
    def naive(A: T.Buffer((N, N)), B: T.Buffer((N, N)), C: T.Buffer((N, N))):
        T.func_attr({"tir.noalias": True})
        for i, j, k in T.grid(N, N, N):
            with T.block("C"):
                vi, vj, vk = T.axis.remap("SSR", [i, j, k])
                with T.init():
                    C[vi, vj] = T.float32(0)
                C[vi, vj] += A[vi, vk] * B[vk, vj]

    # With j innermost it walks along rows, in vectors. But it reads all of B for each row of A.
    @T.prim_func
    def reordered(A: T.Buffer((N, N)), B: T.Buffer((N, N)), C: T.Buffer((N, N))):
        T.func_attr({"tir.noalias": True})
        for i in range(N):
            for j in range(N):
                C[i, j] = T.float32(0)
            for k in range(N):
                for j in range(N):
                    C[i, j] += A[i, k] * B[k, j]

    # A 4 x 16 tile of C stays in registers, and each load of B serves four rows.
    @T.prim_func
    def tiled(A: T.Buffer((N, N)), B: T.Buffer((N, N)), C: T.Buffer((N, N))):
        T.func_attr({"tir.noalias": True})
        for j0 in range(N // 16):
            panel = T.decl_buffer((N, 16))
            for k in range(N):
                for j in T.vectorized(16):
                    panel[k, j] = B[k, j0 * 16 + j]
            for i0 in range(N // 4):
                tile = T.decl_buffer((4, 16))
                for i in T.unroll(4):
                    for j in T.vectorized(16):
                        tile[i, j] = T.float32(0)
                for k in range(N):
                    for i in T.unroll(4):
                        for j in T.vectorized(16):
                            tile[i, j] += A[i0 * 4 + i, k] * panel[k, j]
                for i in T.unroll(4):
                    for j in T.vectorized(16):
                        C[i0 * 4 + i, j0 * 16 + j] = tile[i, j]

    @R.function
    def main(a: R.Tensor((N, N), "float32"), b: R.Tensor((N, N), "float32")):
        cls = ThreeMatmuls
        first = R.call_tir(cls.naive, (a, b), R.Tensor((N, N), "float32"))
        second = R.call_tir(cls.reordered, (a, b), R.Tensor((N, N), "float32"))
        third = R.call_tir(cls.tiled, (a, b), R.Tensor((N, N), "float32"))
        return (first, second, third)
