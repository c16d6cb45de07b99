#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "object/ref.h"

namespace loopscope::inline object {

using AttrValue = std::variant<bool, int64_t, double, std::string, ObjectRef>;

/// Receives an object's fields from its `VisitAttrs`. A field of any type not in `AttrValue`,
/// such as a data type or an enumeration, arrives as the text that its `ToString` gives.
class AttrVisitor {
 public:
  virtual ~AttrVisitor() = default;

  template <class T>
  void Visit(const char* key, const T* field) {
    if constexpr (std::derived_from<T, ObjectRef>) {
      OnField(key, ObjectRef(*field));
    } else if constexpr (std::same_as<T, bool> || std::same_as<T, double> ||
                         std::same_as<T, std::string>) {
      OnField(key, *field);
    } else if constexpr (std::integral<T>) {
      OnField(key, static_cast<int64_t>(*field));
    } else {
      OnField(key, std::string(ToString(*field)));
    }
  }

 protected:
  virtual void OnField(const char* key, AttrValue value) = 0;
};

struct Attr {
  std::string key;
  AttrValue value;
};

/// The parts of any object: its fields, an array's items by index, or a map's entries by key.
std::vector<Attr> ListAttrs(const Object& object);

}  // namespace loopscope::inline object

/// Visits up to eight fields under their own names: `LOOPSCOPE_VISIT(v, dtype, extents)`.
#define LOOPSCOPE_VISIT(v, field, ...) \
  (v)->Visit(#field, &(field)) __VA_OPT__(, LOOPSCOPE_VISIT_2(v, __VA_ARGS__))
#define LOOPSCOPE_VISIT_2(v, field, ...) \
  (v)->Visit(#field, &(field)) __VA_OPT__(, LOOPSCOPE_VISIT_3(v, __VA_ARGS__))
#define LOOPSCOPE_VISIT_3(v, field, ...) \
  (v)->Visit(#field, &(field)) __VA_OPT__(, LOOPSCOPE_VISIT_4(v, __VA_ARGS__))
#define LOOPSCOPE_VISIT_4(v, field, ...) \
  (v)->Visit(#field, &(field)) __VA_OPT__(, LOOPSCOPE_VISIT_5(v, __VA_ARGS__))
#define LOOPSCOPE_VISIT_5(v, field, ...) \
  (v)->Visit(#field, &(field)) __VA_OPT__(, LOOPSCOPE_VISIT_6(v, __VA_ARGS__))
#define LOOPSCOPE_VISIT_6(v, field, ...) \
  (v)->Visit(#field, &(field)) __VA_OPT__(, LOOPSCOPE_VISIT_7(v, __VA_ARGS__))
#define LOOPSCOPE_VISIT_7(v, field, ...) \
  (v)->Visit(#field, &(field)) __VA_OPT__(, LOOPSCOPE_VISIT_8(v, __VA_ARGS__))
#define LOOPSCOPE_VISIT_8(v, field) (v)->Visit(#field, &(field))
