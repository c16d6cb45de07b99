"""A convolution, a matmul and a compiled region under PyTorch's profiler. Usage: TRACE SECONDS"""

import sys
import time

import torch


@torch.compile
def activation(x):
    return torch.nn.functional.gelu(x) * torch.sigmoid(x) + x.exp()


convolution = torch.nn.Conv2d(64, 64, 3, padding=1)
image, matrix, values = torch.randn(8, 64, 56, 56), torch.randn(768, 768), torch.randn(4096, 1024)


def step():
    convolution(image)
    matrix @ matrix
    activation(values)


with torch.no_grad():
    step()
    with torch.profiler.profile(
        activities=[torch.profiler.ProfilerActivity.CPU], record_shapes=True
    ) as profile:
        end = time.monotonic() + float(sys.argv[2])
        while time.monotonic() < end:
            with torch.profiler.record_function("step"):
                step()
profile.export_chrome_trace(sys.argv[1])
