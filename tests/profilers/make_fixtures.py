"""Remakes the files in tests/fixtures/profilers that are not written by hand."""

import gzip
import pickle
from pathlib import Path

import writers
from writers import Allocator, Launch

FOLDER = Path(__file__).resolve().parents[1] / "fixtures/profilers"
MIB = 1 << 20

# GPU 0 is busy for 700 µs, and GPU 1 for 50 µs.
LAUNCHES = [
    Launch("gemm", 0, 0, 10_000, 300_000, "dot.1"),
    Launch("relu", 0, 20_000, 310_000, 100_000),
    Launch("relu", 1, 40_000, 50_000, 50_000),
    Launch("gemm", 0, 900_000, 910_000, 300_000, "dot.1"),
]
BEFORE = [(["main", "load"], 30), (["main", "step", "matmul"], 50), (["main", "step"], 20)]
AFTER = [(["main", "load"], 5), (["main", "step", "matmul"], 50), (["main", "step"], 20)]


def training(leaks: bool) -> bytes:
    """Five steps on 16 MiB of older weights. If each keeps 1 MiB, a sixth runs out of memory."""
    allocator = Allocator(64 * MIB)
    allocator.live[0] = 16 * MIB, []
    forward = ["train.py:30:main", "torch/nn/modules/module.py:9:_call", "model.py:12:forward"]
    for step in range(5):
        allocator.allocate(16 * MIB, 20 * MIB, forward)
        allocator.allocate((40 + 2 * step) * MIB, MIB, ["train.py:33:main", "log.py:5:keep_loss"])
        allocator.free(16 * MIB)
        if not leaks:
            allocator.free((40 + 2 * step) * MIB)
        allocator.allocate(16 * MIB, 2 * MIB, ["train.py:35:main", "torch/optim/adam.py:7:step"])
        allocator.free(16 * MIB)
    if leaks:
        allocator.note("oom", 30 * MIB, allocator.frames_of(forward), device_free=MIB)
    return pickle.dumps(allocator.snapshot(), protocol=4)


def main() -> None:
    (FOLDER / "leak.pickle").write_bytes(training(leaks=True))
    (FOLDER / "steady.pickle").write_bytes(training(leaks=False))
    (FOLDER / "two_gpus.xplane.pb").write_bytes(writers.xplane(LAUNCHES))
    writers.rocprof_csv(FOLDER / "rocprof_csv", LAUNCHES)
    writers.rocprof_json(FOLDER / "rocprof_results.json", LAUNCHES)
    for schema in (3, 4):
        writers.rocpd(FOLDER / f"rocpd_{schema}.db", LAUNCHES, schema)
    (FOLDER / "before.folded").write_text(writers.folded(BEFORE))
    (FOLDER / "after.folded").write_text(writers.folded(AFTER))
    (FOLDER / "before.speedscope.json").write_text(writers.speedscope(BEFORE) + "\n")
    (FOLDER / "after.pprof").write_bytes(gzip.compress(writers.pprof(AFTER), mtime=0))


if __name__ == "__main__":
    main()
