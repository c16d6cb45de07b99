"""Times a naive matmul in C as Polly optimises it, on one thread."""

import ctypes
import subprocess

from serving import PRODUCTS, Job, Product

COMPILER = "clang-19"
OPTIONS = ["-O3", "-march=native", "-mllvm", "-polly", "-shared", "-fPIC"]


def source(product: Product) -> str:
    """Returns the C text. Polly recognises a matmul only in a function for one pair of matrices."""
    m, k, n = product.m, product.k, product.n
    b_row, b_element = (k, "b[j][k]") if product.transposed else (n, "b[k][j]")
    return f"""
        __attribute__((noinline)) void multiply(
            float a[restrict][{k}], float b[restrict][{b_row}], float c[restrict][{n}]) {{
          for (long i = 0; i < {m}; ++i)
            for (long j = 0; j < {n}; ++j) {{
              c[i][j] = 0;
              for (long k = 0; k < {k}; ++k) c[i][j] += a[i][k] * {b_element};
            }}
        }}

        void kernel(float *a, float *b, float *c) {{
          for (long p = 0; p < {product.batch}; ++p)
            multiply((void *)(a + p * {m * k}), (void *)(b + p * {k * n}),
                     (void *)(c + p * {m * n}));
        }}
    """


def main() -> None:
    job = Job.from_command_line()
    product = PRODUCTS[job.kernel]
    library = (job.folder / "polly.so").resolve()
    command = [COMPILER, *OPTIONS, "-x", "c", "-", "-o", str(library)]
    subprocess.run(command, input=source(product), text=True, check=True)
    function = ctypes.CDLL(str(library)).kernel
    arrays = [*job.inputs(), product.zeroed_result()]
    a, b, c = (ctypes.c_void_p(array.ctypes.data) for array in arrays)
    version = subprocess.check_output([COMPILER, "-dumpversion"], text=True).strip()
    job.serve("polly", f"Polly {version}", lambda: function(a, b, c), lambda: arrays[2])


if __name__ == "__main__":
    main()
