"""Times a matmul on PyTorch's oneDNN, as its compiler calls it for a linear layer.

`torch.mm` goes to MKL, which has only about half of this speed on some AMD processors.
"""

from functools import partial

import torch
from serving import PRODUCTS, Job
from with_pytorch import version


def main() -> None:
    job = Job.from_command_line()
    torch.set_num_threads(job.threads)
    with torch.inference_mode():
        a, b = (torch.from_numpy(array) for array in job.inputs())
        weights = b if PRODUCTS[job.kernel].transposed else b.T
        call = partial(torch.ops.mkldnn._linear_pointwise, a, weights, None, "none", [], "")
        job.serve("onednn", version(), call, lambda: call().numpy())


if __name__ == "__main__":
    main()
