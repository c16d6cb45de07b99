"""A matrix multiplication as a textbook writes it. Run it, and try the advice."""

from tvm.script import tir as T

N = 384


@T.prim_func
def matmul(A: T.Buffer((N, N)), B: T.Buffer((N, N)), C: T.Buffer((N, N))):
    T.func_attr({"tir.noalias": True})
    for i in range(N):
        for j in range(N):
            C[i, j] = T.float32(0)
            # A row of A times a column of B.
            for k in range(N):
                C[i, j] += A[i, k] * B[k, j]
