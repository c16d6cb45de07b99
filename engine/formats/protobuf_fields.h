#pragma once

#include <cstdint>
#include <optional>
#include <protozero/pbf_reader.hpp>
#include <string_view>
#include <vector>

// Fields are matched by number and wire type together, so that a damaged one is only skipped.

namespace loopscope::inline formats {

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
  // A reader cannot be given a null pointer, which is what a field that is absent has.
  return {bytes.empty() ? "" : bytes.data(), bytes.size()};
}

/// The first field of that number, for a message that has few.
inline std::optional<uint64_t> FindVarint(std::string_view message, uint32_t number) {
  protozero::pbf_reader field = MessageIn(message);
  if (!field.next(number, protozero::pbf_wire_type::varint)) return std::nullopt;
  return field.get_uint64();
}
inline std::string_view FindBytes(std::string_view message, uint32_t number) {
  protozero::pbf_reader field = MessageIn(message);
  return field.next(number, protozero::pbf_wire_type::length_delimited) ? GetBytes(field) : "";
}

/// Calls `visit` with each string or message of a repeated field.
template <class Visit>
void ForEachBytes(std::string_view message, uint32_t number, const Visit& visit) {
  protozero::pbf_reader field = MessageIn(message);
  while (field.next(number, protozero::pbf_wire_type::length_delimited)) visit(GetBytes(field));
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

}  // namespace loopscope::inline formats
