#include "frontend/onnx/model_file.h"

#include <google/protobuf/io/zero_copy_stream_impl.h>
#include <google/protobuf/wire_format_lite.h>

#include "support/file.h"

namespace loopscope::inline frontend::onnx_model {
namespace {

namespace io = google::protobuf::io;
using Wire = google::protobuf::internal::WireFormatLite;

// Parses what is left of a message. Each value of `field`, with its length, goes to `take` instead.
bool ParseAround(io::CodedInputStream& input, google::protobuf::MessageLite& message, int field,
                 const std::function<bool(int)>& take) {
  std::string others;
  {
    io::StringOutputStream stream(&others);
    io::CodedOutputStream copy(&stream);
    while (input.BytesUntilLimit() > 0) {
      const uint32_t tag = input.ReadTag();
      if (tag != Wire::MakeTag(field, Wire::WIRETYPE_LENGTH_DELIMITED)) {
        if (!Wire::SkipField(&input, tag, &copy)) return false;
        continue;
      }
      int length = 0;
      if (!input.ReadVarintSizeAsInt(&length) || length > input.BytesUntilLimit()) return false;
      const io::CodedInputStream::Limit outer = input.PushLimit(length);
      if (!take(length)) return false;
      input.PopLimit(outer);
    }
  }
  return message.MergeFromString(others);
}

bool ParseInitializer(io::CodedInputStream& input, onnx::TensorProto& tensor,
                      const std::string& file_name) {
  constexpr int kLeastDeferredBytes = 16'384;
  return ParseAround(input, tensor, onnx::TensorProto::kRawDataFieldNumber, [&](int length) {
    if (length < kLeastDeferredBytes) return input.ReadString(tensor.mutable_raw_data(), length);
    for (const auto& [key, value] : {std::pair("location", file_name),
                                     std::pair("offset", std::to_string(input.CurrentPosition())),
                                     std::pair("length", std::to_string(length))}) {
      onnx::StringStringEntryProto& entry = *tensor.add_external_data();
      entry.set_key(key);
      entry.set_value(value);
    }
    return input.Skip(length);
  });
}

}  // namespace

bool ParseWithoutWeights(const std::filesystem::path& path, onnx::ModelProto& model) {
  const FileHandle file(std::fopen(path.c_str(), "rb"));
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (!file || error) throw FileError(path, "read");
  io::FileInputStream stream(fileno(file.get()));
  io::CodedInputStream input(&stream);
  std::ignore = input.PushLimit(static_cast<int>(size));
  return ParseAround(input, model, onnx::ModelProto::kGraphFieldNumber, [&](int) {
    onnx::GraphProto& graph = *model.mutable_graph();
    return ParseAround(input, graph, onnx::GraphProto::kInitializerFieldNumber, [&](int) {
      return ParseInitializer(input, *graph.add_initializer(), path.filename());
    });
  });
}

}  // namespace loopscope::inline frontend::onnx_model
