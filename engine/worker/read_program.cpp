#include "worker/read_program.h"

#include "frontend/onnx/reader.h"
#include "frontend/tvmscript/reader.h"
#include "profiler/describe_program.h"

namespace loopscope::worker {

Program ReadProgram(const session::ProgramFile& file, const Bindings& bindings) {
  return file.format == session::ProgramFile::Format::kModel
             ? ReadOnnxModel(file.path, bindings, file.bytes)
             : ReadTVMScript(file.bytes, file.path, bindings);
}

ProgramRecord DescribeFile(const session::ProgramFile& file) {
  return DescribeProgram(ReadProgram(file));
}

}  // namespace loopscope::worker
