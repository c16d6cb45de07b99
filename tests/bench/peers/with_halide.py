"""Times a matmul as Halide's autoscheduler Adams2019 schedules it."""

import os
from importlib import metadata
from pathlib import Path

import halide
from serving import PRODUCTS, Job, Product


def estimates(shape: tuple[int, ...]) -> list[tuple[int, int]]:
    """Halide lists the axes from the innermost outwards."""
    return [(0, extent) for extent in reversed(shape)]


def compile_product(product: Product, threads: int) -> halide.Callable:
    a_shape, b_shape, c_shape = product.shapes()
    # The autoscheduler does far worse with constant buffers than with parameters.
    a = halide.ImageParam(halide.Float(32), len(a_shape), "a")
    b = halide.ImageParam(halide.Float(32), len(b_shape), "b")
    i, j = halide.Var("i"), halide.Var("j")
    batch = [halide.Var("batch")] if product.batch > 1 else []
    k = halide.RDom([(0, product.k)]).x
    sums, c = halide.Func("sums"), halide.Func("c")
    right = (k, j) if product.transposed else (j, k)
    sums[j, i, *batch] = halide.f32(0)
    sums[j, i, *batch] += a[k, i, *batch] * b[*right, *batch]
    c[j, i, *batch] = sums[j, i, *batch]
    for array, shape in ((a, a_shape), (b, b_shape), (c, c_shape)):
        array.set_estimates(estimates(shape))

    plugin = next(Path(halide.install_dir()).rglob("libautoschedule_adams2019.so"))
    halide.load_plugin(str(plugin))
    target = halide.get_host_target()
    pipeline = halide.Pipeline(c)
    parameters = halide.AutoschedulerParams("Adams2019", {"parallelism": str(threads)})
    pipeline.apply_autoscheduler(target, parameters)
    return pipeline.compile_to_callable([a, b], target)


def main() -> None:
    job = Job.from_command_line()
    os.environ["HL_NUM_THREADS"] = str(job.threads)
    product = PRODUCTS[job.kernel]
    function = compile_product(product, job.threads)
    arrays = [*job.inputs(), product.zeroed_result()]
    a, b, c = (halide.Buffer(array) for array in arrays)
    version = f"Halide {metadata.version('halide')}, Adams2019"
    job.serve("halide", version, lambda: function(a, b, c), lambda: arrays[2])


if __name__ == "__main__":
    main()
