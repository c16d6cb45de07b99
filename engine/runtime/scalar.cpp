#include "runtime/scalar.h"

#include <bit>
#include <cmath>
#include <cstring>

namespace loopscope::inline runtime {
namespace {

#if defined(__aarch64__)
using Half = __fp16;  // GCC 12 has the other name there only in C.
#else
using Half = _Float16;
#endif

template <class T>
T LoadAs(const void* address) {
  T value;
  std::memcpy(&value, address, sizeof value);
  return value;
}

template <class T, class Wide>
void StoreAs(void* address, Wide value) {
  const auto narrow = static_cast<T>(value);
  std::memcpy(address, &narrow, sizeof narrow);
}

// The upper half of a float32, rounded to nearest with ties to even.
uint16_t BFloatBits(float value) {
  const auto bits = std::bit_cast<uint32_t>(value);
  return std::isnan(value) ? (bits >> 16) | 0x40 : (bits + 0x7FFF + ((bits >> 16) & 1)) >> 16;
}

}  // namespace

double RoundFloat(double value, DataType type) {
  if (type.bits() == 32 || type == DataType::BFloat16()) return static_cast<float>(value);
  return type.bits() == 16 ? static_cast<double>(static_cast<Half>(value)) : value;
}

int64_t LoadInteger(const void* address, DataType type) {
  switch (type.bits()) {
    case 1:
      return LoadAs<uint8_t>(address) != 0 ? 1 : 0;
    case 8:
      return WrapInteger(LoadAs<uint8_t>(address), type);
    case 16:
      return WrapInteger(LoadAs<uint16_t>(address), type);
    case 32:
      return WrapInteger(LoadAs<uint32_t>(address), type);
    default:
      return LoadAs<int64_t>(address);
  }
}

double LoadFloat(const void* address, DataType type) {
  if (type.bits() == 32) return LoadAs<float>(address);
  if (type == DataType::BFloat16())
    return std::bit_cast<float>(uint32_t{LoadAs<uint16_t>(address)} << 16);
  return type.bits() == 16 ? static_cast<double>(LoadAs<Half>(address)) : LoadAs<double>(address);
}

void StoreInteger(void* address, DataType type, int64_t value) {
  switch (type.bits()) {
    case 1:
      return StoreAs<uint8_t>(address, value != 0);
    case 8:
      return StoreAs<uint8_t>(address, value);
    case 16:
      return StoreAs<uint16_t>(address, value);
    case 32:
      return StoreAs<uint32_t>(address, value);
    default:
      return StoreAs<int64_t>(address, value);
  }
}

void StoreFloat(void* address, DataType type, double value) {
  if (type == DataType::BFloat16())
    return StoreAs<uint16_t>(address, BFloatBits(static_cast<float>(value)));
  switch (type.bits()) {
    case 16:
      return StoreAs<Half>(address, value);
    case 32:
      return StoreAs<float>(address, value);
    default:
      return StoreAs<double>(address, value);
  }
}

int64_t RealToInteger(double value, DataType type) {
  if (type.is_bool()) return value != 0 ? 1 : 0;
  if (value >= 0x1p63 && value < 0x1p64) {
    return WrapInteger(static_cast<int64_t>(static_cast<uint64_t>(value)), type);
  }
  return value >= -0x1p63 && value < 0x1p63 ? WrapInteger(static_cast<int64_t>(value), type) : 0;
}

}  // namespace loopscope::inline runtime
