#include "frontend/onnx/reader.h"

#include "frontend/onnx/local_functions.h"
#include "frontend/onnx/model_file.h"
#include "frontend/onnx/model_frames.h"
#include "support/file.h"
#include "support/program_files.h"

namespace loopscope::inline frontend {

// A model starts with the number of its IR version, as no text or trace does.
Program ReadOnnxModel(const std::string& path, const Bindings& bindings, std::string_view bytes) {
  return NamingFile(path, [&] {
    if (bytes.empty()) CheckFileSize(path, kMaxModelBytes);
    google::protobuf::Arena arena;
    onnx::ModelProto& model = *onnx::ModelProto::default_instance().New(&arena);
    const bool is_parsed = bytes.empty() ? onnx_model::ParseWithoutWeights(path, model)
                                         : model.ParseFromString(std::string(bytes));
    if (!is_parsed || !model.has_graph() || model.opset_import().empty())
      throw InputError("this is not a whole ONNX model: it is cut short, damaged or compressed");
    onnx_model::InlineLocalFunctions(model);
    constexpr int kMaxQuickNodes = 5000;
    const ops::Graph graph;
    const std::filesystem::path location = std::filesystem::absolute(path);
    Program program = onnx_model::BuildFrames(
        model, onnx_model::ApplyOperators(model, location.parent_path(), bindings),
        bindings.is_for_run || model.graph().node_size() <= kMaxQuickNodes, bindings);
    program.path = path;
    program.model_bytes = bytes;
    program.has_local_functions = !model.functions().empty();
    for (const onnx::ValueInfoProto& output : model.graph().output())
      program.output_names.push_back(output.name());
    return program;
  });
}

std::string WithFunctionsInlined(const Program& program) {
  onnx::ModelProto model;
  if (!model.ParseFromString(program.model_bytes.empty() ? ReadFile(program.path)
                                                         : program.model_bytes))
    throw InputError("{} has changed since it was read", program.path);
  onnx_model::InlineLocalFunctions(model);
  model.clear_functions();
  return model.SerializeAsString();
}

}  // namespace loopscope::inline frontend
