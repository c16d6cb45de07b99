#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "object/containers.h"

namespace loopscope {

/// One argument of a packed call: a tag and eight bytes. It borrows text and objects, which is
/// why a call needs neither an allocation nor a change of reference count.
class PackedValue {
 public:
  enum class Tag : uint8_t { kNull, kBool, kInt, kFloat, kHandle, kText, kObject };

  PackedValue() = default;
  PackedValue(std::nullptr_t) {}
  template <std::integral T>
  PackedValue(T value)
      : payload_{.integer = static_cast<int64_t>(value)},
        tag_(std::same_as<T, bool> ? Tag::kBool : Tag::kInt) {}
  PackedValue(double value) : payload_{.real = value}, tag_(Tag::kFloat) {}
  PackedValue(void* handle) : payload_{.handle = handle}, tag_(Tag::kHandle) {}
  PackedValue(const char* text) : payload_{.text = text}, tag_(Tag::kText) {}
  PackedValue(const std::string& text) : PackedValue(text.c_str()) {}
  PackedValue(const ObjectRef& ref)
      : payload_{.object = ref.get()}, tag_(ref ? Tag::kObject : Tag::kNull) {}

  Tag tag() const { return tag_; }

  /// The object, borrowed, if this holds a `T`; else null.
  template <class T>
  const T* AsObject() const {
    const bool holds = tag_ == Tag::kObject && payload_.object->IsInstance<T>();
    return holds ? static_cast<const T*>(payload_.object) : nullptr;
  }

  /// Whether `As<T>` would succeed. An integer converts to any number that can hold it.
  template <class T>
  bool Is() const {
    if constexpr (std::same_as<T, PackedValue>) {
      return true;
    } else if constexpr (std::same_as<T, bool>) {
      return tag_ == Tag::kBool;
    } else if constexpr (std::integral<T>) {
      return tag_ == Tag::kInt && (sizeof(T) == 8 || std::in_range<T>(payload_.integer));
    } else if constexpr (std::floating_point<T>) {
      return tag_ == Tag::kFloat || tag_ == Tag::kInt;
    } else if constexpr (kIsText<T>) {
      return tag_ == Tag::kText || AsObject<StringNode>() != nullptr;
    } else if constexpr (std::is_pointer_v<T>) {
      return tag_ == Tag::kHandle;
    } else {
      return AsObject<typename T::ContainerType>() != nullptr ||
             (std::same_as<T, ObjectRef> && tag_ == Tag::kNull);
    }
  }

  template <class T>
  T As() const {
    if (!Is<T>()) [[unlikely]]
      ThrowMismatch(NameOf<T>());
    return UncheckedAs<T>();
  }

  template <class T>
  T UncheckedAs() const {
    if constexpr (std::same_as<T, PackedValue>) {
      return *this;
    } else if constexpr (std::integral<T>) {
      return static_cast<T>(payload_.integer);
    } else if constexpr (std::floating_point<T>) {
      return tag_ == Tag::kInt ? static_cast<T>(payload_.integer) : static_cast<T>(payload_.real);
    } else if constexpr (kIsText<T>) {
      return tag_ == Tag::kText ? T(payload_.text) : T(AsObject<StringNode>()->text);
    } else if constexpr (std::is_pointer_v<T>) {
      return static_cast<T>(payload_.handle);
    } else {
      return UncheckedDowncast<T>(ObjectRef(AsObject<Object>()));
    }
  }

  /// What this holds, for error messages: "int 3", "str", "runtime.NDArray".
  std::string Describe() const;

  template <class T>
  static constexpr const char* NameOf() {
    if constexpr (std::is_void_v<T>) {
      return "void";
    } else if constexpr (std::same_as<T, PackedValue>) {
      return "any";
    } else if constexpr (std::same_as<T, bool>) {
      return "bool";
    } else if constexpr (std::integral<T>) {
      return sizeof(T) == 8 ? "int64" : "int";
    } else if constexpr (std::floating_point<T>) {
      return "float";
    } else if constexpr (kIsText<T>) {
      return "str";
    } else if constexpr (std::is_pointer_v<T>) {
      return "handle";
    } else {
      return T::ContainerType::_type_key;
    }
  }

 private:
  template <class T>
  static constexpr bool kIsText =
      std::same_as<T, std::string> || std::same_as<T, std::string_view> || std::same_as<T, String>;

  [[noreturn]] void ThrowMismatch(const char* expected) const;

  union {
    int64_t integer;
    double real;
    void* handle;
    const char* text;
    const Object* object;
  } payload_{};
  Tag tag_ = Tag::kNull;
};

using PackedArgs = std::span<const PackedValue>;

/// A packed value that owns what it refers to: a result, or a register of the VM.
class RetValue {
 public:
  RetValue() = default;
  RetValue(PackedValue value) { *this = value; }

  RetValue& operator=(PackedValue value) {
    if (value.tag() < PackedValue::Tag::kText && !owner_) [[likely]] {
      value_ = value;
    } else {
      Own(value);
    }
    return *this;
  }

  /// Valid while this keeps its value.
  const PackedValue& value() const { return value_; }

  template <class T>
  T As() const {
    return value_.As<T>();
  }

 private:
  void Own(PackedValue value);

  PackedValue value_;
  ObjectRef owner_;
};

}  // namespace loopscope
