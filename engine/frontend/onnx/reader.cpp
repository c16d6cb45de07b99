#include "frontend/onnx/reader.h"

#include <fstream>

#include "frontend/onnx/model_frames.h"
#include "support/file.h"

namespace loopscope {

// A model starts with the number of its IR version, as no text or trace does.
bool LooksLikeOnnxModel(const std::filesystem::path& path, std::string_view head) {
  return path.extension() == ".onnx" ||
         (head.size() > 1 && head[0] == '\x08' && head[1] > 0 && head[1] < ' ');
}

Program ReadOnnxModel(const std::string& path, const ModelBindings& bindings) {
  return NamingFile(path, [&] {
    onnx::ModelProto model;
    std::ifstream file(path, std::ios::binary);
    if (!file) throw FileError(path, "read");
    if (!model.ParseFromIstream(&file) || !model.has_graph() || model.opset_import().empty())
      throw InputError("this is not a whole ONNX model: it is cut short, damaged or packed");
    const ops::Graph graph;
    const std::filesystem::path location = std::filesystem::absolute(path);
    Program program = onnx_model::BuildFrames(
        model, onnx_model::ApplyOperators(model, location.parent_path(), bindings));
    program.path = path;
    return program;
  });
}

}  // namespace loopscope
