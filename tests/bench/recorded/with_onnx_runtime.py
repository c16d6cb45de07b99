"""Runs a model with ONNX Runtime's profiler, and prints when its clock started.

Usage: with_onnx_runtime.py MODEL FOLDER SECONDS
"""

import sys
import time

import numpy
import onnxruntime

options = onnxruntime.SessionOptions()
options.enable_profiling = True
options.profile_file_prefix = sys.argv[2] + "/profile"
session = onnxruntime.InferenceSession(sys.argv[1], options)
inputs = {
    one.name: numpy.random.rand(
        *[size if isinstance(size, int) else 1 for size in one.shape]
    ).astype("float32")
    for one in session.get_inputs()
}
end = time.monotonic() + float(sys.argv[3])
while time.monotonic() < end:
    session.run(None, inputs)
print(session.end_profiling(), session.get_profiling_start_time_ns())
