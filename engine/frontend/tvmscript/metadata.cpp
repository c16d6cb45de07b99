#include "frontend/tvmscript/metadata.h"

#include <nettle/base64.h>

#include <cstring>

#include "support/json.h"
#include "support/text.h"

namespace loopscope::inline frontend::tvmscript {
namespace {

// TVM's binary form: this header, the extents, the number of bytes, and the elements.
struct TensorHeader {
  uint64_t magic;
  uint64_t reserved;
  DLDevice device;
  int32_t rank;
  DLDataType dtype;
};

// It is empty if the text is not Base64.
std::string FromBase64(const std::string& text) {
  base64_decode_ctx decoder{};
  base64_decode_init(&decoder);
  std::string bytes(BASE64_DECODE_LENGTH(text.size()), '\0');
  size_t size = bytes.size();
  const bool is_valid =
      base64_decode_update(&decoder, &size, reinterpret_cast<uint8_t*>(bytes.data()), text.size(),
                           text.data()) == 1;
  bytes.resize(is_valid ? size : 0);
  return bytes;
}

NDArray DecodeTensor(const std::string& base64) {
  constexpr uint64_t kMagic = 0xDD5E40F096B4A13F;
  constexpr uint8_t kBoolCode = 6;
  const std::string bytes = FromBase64(base64);
  TensorHeader header{};
  if (bytes.size() >= sizeof header) std::memcpy(&header, bytes.data(), sizeof header);
  const size_t data = sizeof header + (static_cast<size_t>(header.rank) + 1) * sizeof(int64_t);
  if (header.magic != kMagic || header.rank < 0 || data > bytes.size())
    throw InputError("a tensor in the metadata is damaged");
  Shape shape(header.rank);
  if (!shape.empty())
    std::memcpy(shape.data(), &bytes[sizeof header], shape.size() * sizeof(int64_t));
  const DataType dtype = header.dtype.code == kBoolCode ? DataType::Bool() : header.dtype;
  if (!dtype.is_runnable() || ToString(dtype) == "void")
    throw InputError("a tensor in the metadata has a type that cannot be run");
  return TensorFromBytes(shape, dtype, std::string_view(bytes).substr(data));
}

// Both of TVM's formats are a list of nodes that refer to each other by index. The older one has
// its tensors in a list of their own.
class NodeGraph {
 public:
  explicit NodeGraph(std::string_view text) : json_(Json::parse(text)) {}

  Dict Table() const {
    const bool is_old = json_.contains("root");
    const Json& root = Node(json_.at(is_old ? "root" : "root_index"));
    const Json& data = root.at("data");
    Dict table;
    for (size_t i = 0; i < data.size(); ++i) {
      table.keys.push_back(is_old ? root.at("keys").at(i) : Node(data[i++]).at("data"));
      List entries;
      for (const Json& entry : Node(data.at(i)).at("data")) entries.push_back(Entry(Node(entry)));
      table.values.emplace_back(std::move(entries));
    }
    return table;
  }

 private:
  const Json& Node(const Json& index) const { return json_.at("nodes").at(index.get<size_t>()); }

  Value Entry(const Json& node) const {
    if (node.value("type_key", "") == "relax.expr.Constant") {
      const int64_t index =
          ParseInteger(node.at("attrs").at("data").get<std::string>()).value_or(-1);
      return Constant(DecodeTensor(json_.at("b64ndarrays").at(index)));
    }
    const Json fields = node.value("data", Json());
    for (const char* key : {"data", "value"}) {
      if (!fields.contains(key) || !fields[key].is_number_integer()) continue;
      const Json& field = Node(fields[key]);
      if (field.at("type") == "ffi.Tensor" || field.at("type") == "ffi.NDArray")
        return Constant(DecodeTensor(field.at("data")));
    }
    return NeedsPython{};
  }

  Json json_;
};

}  // namespace

Dict ReadMetadata(std::string_view json) {
  try {
    return NodeGraph(json).Table();
  } catch (const Json::exception& error) {
    throw InputError("the metadata is not as TVM prints it: {}", error.what());
  }
}

}  // namespace loopscope::inline frontend::tvmscript
