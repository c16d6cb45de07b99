#pragma once

#include <cstdint>
#include <protozero/pbf_reader.hpp>
#include <string_view>
#include <vector>

// Fields are matched by number and wire type together, so that a damaged one is only skipped.

namespace loopscope {

constexpr uint32_t Varint(uint32_t field) {
  return protozero::tag_and_type(field, protozero::pbf_wire_type::varint);
}
constexpr uint32_t Fixed64(uint32_t field) {
  return protozero::tag_and_type(field, protozero::pbf_wire_type::fixed64);
}
constexpr uint32_t Bytes(uint32_t field) {
  return protozero::tag_and_type(field, protozero::pbf_wire_type::length_delimited);
}

inline std::string_view GetBytes(protozero::pbf_reader& message) {
  const protozero::data_view view = message.get_view();
  return {view.data(), view.size()};
}

inline protozero::pbf_reader MessageIn(std::string_view bytes) {
  return {bytes.data(), bytes.size()};
}

/// Adds the values of a repeated field, which may be packed or not.
inline void GetRepeated(protozero::pbf_reader& message, bool is_fixed,
                        std::vector<uint64_t>& values) {
  const auto add = [&](const auto& packed) {
    values.insert(values.end(), packed.begin(), packed.end());
  };
  if (message.wire_type() != protozero::pbf_wire_type::length_delimited) {
    values.push_back(is_fixed ? message.get_fixed64() : message.get_uint64());
  } else if (is_fixed) {
    add(message.get_packed_fixed64());
  } else {
    add(message.get_packed_uint64());
  }
}

}  // namespace loopscope
