#include "runtime/data_type.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <utility>

namespace loopscope::inline runtime {
namespace {

constexpr std::array<std::pair<std::string_view, DataType>, 17> kScalarTypes{{
    {"bool", DataType::Bool()},
    {"int4", DataType::Int(4)},
    {"int8", DataType::Int(8)},
    {"int16", DataType::Int(16)},
    {"int32", DataType::Int(32)},
    {"int64", DataType::Int(64)},
    {"uint1", DataType::Bool()},
    {"uint4", DataType::UInt(4)},
    {"uint8", DataType::UInt(8)},
    {"uint16", DataType::UInt(16)},
    {"uint32", DataType::UInt(32)},
    {"uint64", DataType::UInt(64)},
    {"float16", DataType::Float(16)},
    {"float32", DataType::Float(32)},
    {"float64", DataType::Float(64)},
    {"bfloat16", DataType::BFloat16()},
    {"handle", DataType::Handle()},
}};

}  // namespace

std::optional<DataType> DataType::Parse(std::string_view name) {
  uint16_t lanes = 1;
  if (const size_t mark = name.find('x'); mark != std::string_view::npos) {
    const char* end = name.data() + name.size();
    const auto [stop, error] = std::from_chars(name.data() + mark + 1, end, lanes);
    if (error != std::errc() || stop != end || lanes == 0) return std::nullopt;
    name = name.substr(0, mark);
  }
  for (const auto& [scalar_name, scalar] : kScalarTypes) {
    if (name == scalar_name) return DLDataType{scalar.dl().code, scalar.dl().bits, lanes};
  }
  return std::nullopt;
}

std::string ToString(DataType type) {
  for (const auto& [name, scalar] : kScalarTypes) {
    if (scalar != DLDataType{type.dl().code, type.dl().bits, 1}) continue;
    return type.lanes() == 1 ? std::string(name) : fmt::format("{}x{}", name, type.lanes());
  }
  return "void";
}

}  // namespace loopscope::inline runtime
