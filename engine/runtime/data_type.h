#pragma once

#include <dlpack/dlpack.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace loopscope::inline runtime {

/// The type of a scalar or short vector, as DLPack codes it. A bool is a 1-bit unsigned integer
/// that takes a byte. The default value, `void`, is the type of what could not be understood.
class DataType {
 public:
  constexpr DataType() = default;
  constexpr DataType(DLDataType type) : type_(type) {}

  static constexpr DataType Int(int bits) { return Of(kDLInt, bits); }
  static constexpr DataType UInt(int bits) { return Of(kDLUInt, bits); }
  static constexpr DataType Float(int bits) { return Of(kDLFloat, bits); }
  static constexpr DataType BFloat16() { return Of(kDLBfloat, 16); }
  static constexpr DataType Bool() { return UInt(1); }
  static constexpr DataType Handle() { return Of(kDLOpaqueHandle, 64); }

  /// Reads "float32", "uint8", "bool", "handle", "bfloat16", "float32x4" and their like.
  static std::optional<DataType> Parse(std::string_view name);

  constexpr int bits() const { return type_.bits; }
  constexpr int lanes() const { return type_.lanes; }
  constexpr int bytes() const { return (bits() + 7) / 8 * lanes(); }
  constexpr bool is_void() const { return bits() == 0; }
  constexpr bool is_signed() const { return type_.code == kDLInt; }
  constexpr bool is_integer() const { return is_signed() || type_.code == kDLUInt; }
  constexpr bool is_bool() const { return *this == Bool(); }
  constexpr bool is_float() const { return type_.code == kDLFloat || type_.code == kDLBfloat; }
  constexpr bool is_handle() const { return *this == Handle(); }

  /// Whether tensors and backends can hold it: a scalar bool, float or whole-byte integer.
  constexpr bool is_runnable() const {
    return lanes() == 1 && (is_float() || (is_integer() && (is_bool() || bits() >= 8)));
  }

  constexpr DataType WithLanes(int lanes) const {
    return is_void() ? *this
                     : DataType(DLDataType{type_.code, type_.bits, static_cast<uint16_t>(lanes)});
  }
  constexpr DataType element() const { return WithLanes(1); }

  constexpr DLDataType dl() const { return type_; }

  friend constexpr bool operator==(DataType a, DataType b) {
    return a.type_.code == b.type_.code && a.bits() == b.bits() && a.lanes() == b.lanes();
  }

 private:
  static constexpr DataType Of(DLDataTypeCode code, int bits) {
    return DLDataType{static_cast<uint8_t>(code), static_cast<uint8_t>(bits), 1};
  }

  DLDataType type_{kDLOpaqueHandle, 0, 0};
};

std::string ToString(DataType type);

}  // namespace loopscope::inline runtime
