// Any bytes as an ONNX model: all that opening a file does, short of drawing it.

#include "frontend/onnx/reader.h"
#include "profiler/describe_program.h"
#include "support/error.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) try {
  // No bytes would mean that the model is in the file.
  if (size > 0)
    loopscope::DescribeProgram(
        loopscope::ReadOnnxModel("fuzz.onnx", {.is_for_run = false}, {data, size}));
  return 0;
} catch (const loopscope::Error&) {
  return 0;
}
