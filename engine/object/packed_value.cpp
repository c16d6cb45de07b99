#include "object/packed_value.h"

namespace loopscope::inline object {

std::string PackedValue::Describe() const {
  switch (tag_) {
    case Tag::kNull:
      return "None";
    case Tag::kBool:
      return "bool";
    case Tag::kInt:
      return fmt::format("int {}", payload_.integer);
    case Tag::kFloat:
      return fmt::format("float {}", payload_.real);
    case Tag::kHandle:
      return "handle";
    case Tag::kText:
      return "str";
    case Tag::kObject:
      break;
  }
  return payload_.object->GetTypeKey();
}

void PackedValue::ThrowMismatch(const char* expected) const {
  throw MisuseError("expected {}, but got {}", expected, Describe());
}

PackedValue RetValue::Retain(PackedValue value) {
  if (value.tag() == PackedValue::Tag::kText) return Retain(String(value.payload_.text));
  const_cast<Object*>(value.payload_.object)->IncRef();
  return value;
}

void RetValue::Release(const Object* object) { const_cast<Object*>(object)->DecRef(); }

}  // namespace loopscope::inline object
