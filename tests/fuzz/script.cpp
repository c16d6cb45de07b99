// Any bytes as TVMScript: all that opening a file does, short of drawing it.

#include "frontend/tvmscript/reader.h"
#include "profiler/describe_program.h"
#include "support/error.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) try {
  loopscope::DescribeProgram(loopscope::ReadTVMScript({data, size}, "fuzz.py"));
  return 0;
} catch (const loopscope::Error&) {
  return 0;
}
