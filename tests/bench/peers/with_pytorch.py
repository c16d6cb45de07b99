"""Times the PyTorch operator that computes what a naive kernel does."""

import re
from collections.abc import Callable
from functools import partial

import torch
from serving import PRODUCTS, Job
from torch.nn import functional

# These are the stride and the padding of each convolution.
CONVOLUTIONS = {"conv_3x3": (1, 1), "conv_3x3_stride_2": (2, 1), "conv_1x1": (1, 0)}


def operator(kernel: str, inputs: list[torch.Tensor]) -> Callable[[], torch.Tensor]:
    """Returns the call, which writes into one tensor every time if the operator can."""
    if kernel in PRODUCTS:
        product = PRODUCTS[kernel]
        a, b = inputs
        multiply = torch.bmm if product.batch > 1 else torch.mm
        out = torch.empty(product.shapes()[2])
        return partial(multiply, a, b.T if product.transposed else b, out=out)
    if kernel in CONVOLUTIONS:
        return partial(functional.conv2d, *inputs, None, *CONVOLUTIONS[kernel])
    if kernel == "softmax":
        return partial(torch.softmax, inputs[0], 1, out=torch.empty_like(inputs[0]))
    if kernel == "layer_norm":
        x, weight, bias = inputs
        return partial(torch.layer_norm, x, weight.shape, weight, bias, 1e-5)
    raise ValueError(f"no operator is known for {kernel}")


def version() -> str:
    configuration = torch.__config__.show()
    parts = [f"PyTorch {torch.__version__}"]
    for library, pattern in (
        ("oneDNN", r"(?:MKL-DNN|oneDNN) v([\d.]+)"),
        ("MKL", r"Math Kernel Library Version ([\d.]+)"),
    ):
        found = re.search(pattern, configuration)
        parts.append(f"{library} {found[1]}" if found else f"no {library}")
    return ", ".join(parts)


def main() -> None:
    job = Job.from_command_line()
    torch.set_num_threads(job.threads)
    with torch.inference_mode():
        call = operator(job.kernel, [torch.from_numpy(array) for array in job.inputs()])
        job.serve("pytorch", version(), call, lambda: call().numpy())


if __name__ == "__main__":
    main()
