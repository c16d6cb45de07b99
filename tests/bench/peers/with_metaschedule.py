"""Times a matmul after 64 trials of TVM's MetaSchedule.

The search takes minutes, so the library that it gives stays in the job's folder and is used again.
It needs apache-tvm 0.27, apache-tvm-ffi 0.1.14.post1, xgboost-cpu, cloudpickle, psutil, tornado
and scipy.
"""

import json
import os
import tempfile
import time
from pathlib import Path

import tvm
from serving import PRODUCTS, Job, Product
from tvm import te
from tvm.s_tir import meta_schedule

TRIALS = 64
# A new worker imports for a long time, and that counts against its first trial.
TIMEOUT_S = 180


def naive(product: Product) -> tvm.tirx.PrimFunc:
    a_shape, b_shape, c_shape = product.shapes()
    a, b = te.placeholder(a_shape, name="A"), te.placeholder(b_shape, name="B")
    k = te.reduce_axis((0, product.k), name="k")

    def element(*indices: tvm.tirx.Var) -> object:
        *batch, i, j = indices
        right = (j, k) if product.transposed else (k, j)
        return te.sum(a[(*batch, i, k)] * b[(*batch, *right)], axis=k)

    return te.create_prim_func([a, b, te.compute(c_shape, element, name="C")])


def search(product: Product, threads: int, library: Path) -> None:
    """Writes the best library, and beside it its schedule and what the search cost."""
    processor = tvm.target.codegen.llvm_get_system_cpu()
    target = tvm.target.Target({"kind": "llvm", "mcpu": processor, "num-cores": threads})
    function = naive(product)
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as logs:
        database = meta_schedule.tune_tir(
            function,
            target,
            logs,
            TRIALS,
            builder=meta_schedule.builder.LocalBuilder(max_workers=threads, timeout_sec=TIMEOUT_S),
            runner=meta_schedule.runner.LocalRunner(timeout_sec=TIMEOUT_S),
            num_tuning_cores=threads,
            seed=1,
        )
        schedule = meta_schedule.tir_integration.compile_tir(database, function, target)
        records = database.get_all_tuning_records()
    # A trial that failed is recorded with an enormous time.
    measured = sum(float(record.run_secs[0]) < TIMEOUT_S for record in records)
    facts = {"processor": processor, "trials": measured, "seconds": time.monotonic() - start}
    library.with_suffix(".json").write_text(json.dumps(facts))
    library.with_suffix(".tvms").write_text(schedule.mod.script())
    tvm.compile(schedule.mod, target=target).export_library(str(library))


def main() -> None:
    job = Job.from_command_line()
    os.environ["TVM_NUM_THREADS"] = str(job.threads)
    product = PRODUCTS[job.kernel]
    library = job.folder / f"metaschedule_{job.threads}.so"
    if not library.exists():
        search(product, job.threads, library)
    facts = json.loads(library.with_suffix(".json").read_text())
    function = tvm.runtime.load_module(str(library))["main"]
    a, b, c = (tvm.runtime.tensor(array) for array in [*job.inputs(), product.zeroed_result()])
    version = (
        f"TVM {tvm.__version__}, {facts['trials']} trials for {facts['processor']}"
        f" in {facts['seconds']:.0f} s"
    )
    job.serve("metaschedule", version, lambda: function(a, b, c), c.numpy)


if __name__ == "__main__":
    main()
