"""A 256 x 256 matrix multiplication, tiled so that a 4 x 16 block of C stays in registers."""

from tvm.script import tir as T


@T.prim_func
def matmul(
    A: T.Buffer((256, 256), "float32"),
    B: T.Buffer((256, 256), "float32"),
    C: T.Buffer((256, 256), "float32"),
):
    T.func_attr({"tir.noalias": True})
    for i_tile in T.parallel(64):
        for j_tile in range(16):
            tile = T.decl_buffer((4, 16), "float32")
            for i in T.unroll(4):
                for j in T.vectorized(16):
                    tile[i, j] = T.float32(0)
            for k in range(256):
                for i in T.unroll(4):
                    for j in T.vectorized(16):
                        tile[i, j] += A[i_tile * 4 + i, k] * B[k, j_tile * 16 + j]
            for i in T.unroll(4):
                for j in T.vectorized(16):
                    C[i_tile * 4 + i, j_tile * 16 + j] = tile[i, j]
