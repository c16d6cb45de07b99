"""What the peers share: their arguments, their arrays, and how they are asked for a time.

A peer is started as `with_NAME.py KERNEL FOLDER THREADS`. It reads the inputs in FOLDER, writes its
result there as NAME.npy, and prints its version. Then it answers each line of its standard input,
which holds a number of repeats, with the median time of that many calls in nanoseconds.
"""

import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy
from numpy.typing import NDArray

Array = NDArray[numpy.float32]
ALIGNMENT = 64
WARM_UP_CALLS = 3
# The libraries print to the standard output too, so an answer is marked.
ANSWER = "answer: "


def aligned(array: Array) -> Array:
    """Copies an array to the start of a cache line, which is where Loopscope puts its own."""
    memory = numpy.empty(array.nbytes + ALIGNMENT, numpy.uint8)
    start = -memory.ctypes.data % ALIGNMENT
    copy = memory[start : start + array.nbytes].view(numpy.float32).reshape(array.shape)
    copy[...] = array
    return copy


@dataclass(frozen=True)
class Job:
    kernel: str
    folder: Path
    threads: int

    @staticmethod
    def from_command_line() -> "Job":
        return Job(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))

    def inputs(self) -> list[Array]:
        return [aligned(numpy.load(path)) for path in sorted(self.folder.glob("input_*.npy"))]

    def serve(
        self, name: str, version: str, call: Callable[[], object], result: Callable[[], Array]
    ) -> None:
        call()
        numpy.save(self.folder / f"{name}.npy", result())
        print(ANSWER + version, flush=True)
        for line in sys.stdin:
            for _ in range(WARM_UP_CALLS):
                call()
            times = []
            for _ in range(int(line)):
                start = time.perf_counter_ns()
                call()
                times.append(time.perf_counter_ns() - start)
            print(f"{ANSWER}{statistics.median(times)}", flush=True)


@dataclass(frozen=True)
class Product:
    """A matmul of `batch` pairs, each m by k times k by n. A transposed B is stored n by k."""

    m: int
    k: int
    n: int
    batch: int = 1
    transposed: bool = False

    def shapes(self) -> list[tuple[int, ...]]:
        """Returns the shapes of A, B and the result."""
        batch = (self.batch,) if self.batch > 1 else ()
        b = (self.n, self.k) if self.transposed else (self.k, self.n)
        return [(*batch, self.m, self.k), (*batch, *b), (*batch, self.m, self.n)]

    def zeroed_result(self) -> Array:
        return aligned(numpy.zeros(self.shapes()[2], numpy.float32))


PRODUCTS = {
    "matmul_512": Product(512, 512, 512),
    "matmul_1024": Product(1024, 1024, 1024),
    "matmul_batched": Product(128, 64, 128, batch=12),
    "matmul_transposed": Product(256, 768, 768, transposed=True),
    "matmul_odd": Product(255, 383, 511),
}
