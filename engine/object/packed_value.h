#pragma once

#include <concepts>
#include <cstdint>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "object/containers.h"

namespace loopscope::inline object {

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

  /// A number that is known to have been packed from a `T`.
  template <class T>
  T ExactlyAs() const {
    return std::integral<T> ? static_cast<T>(payload_.integer) : static_cast<T>(payload_.real);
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
  friend class RetValue;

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

/// The arguments of a call, in two registers.
///
/// A caller whose arguments are all plain numbers may describe their C++ types in one word. A typed
/// function with those very parameters then makes one comparison instead of testing each tag.
class PackedArgs {
 public:
  static constexpr uint32_t kUndescribed = 0;

  /// A leading 1 and then three bits for each type, or `kUndescribed`.
  template <class... Types>
  static constexpr uint32_t Describe() {
    if (sizeof...(Types) > 10 || ((kCode<Types> == 0) || ...)) return kUndescribed;
    uint32_t word = 1;
    ((word = word << 3 | kCode<Types>), ...);
    return word;
  }

  template <std::ranges::contiguous_range Values>
    requires(!std::same_as<Values, PackedArgs>)
  PackedArgs(const Values& values, uint32_t types = kUndescribed)
      : values_(std::data(values)), word_(std::size(values) << 32 | types) {}

  uint32_t types() const { return static_cast<uint32_t>(word_); }
  size_t size() const { return word_ >> 32; }
  const PackedValue& operator[](size_t index) const { return values_[index]; }
  const PackedValue* begin() const { return values_; }
  const PackedValue* end() const { return values_ + size(); }
  PackedArgs subspan(size_t first) const { return std::span(begin() + first, end()); }

 private:
  template <class T>
  static constexpr uint32_t kCode =
      std::same_as<T, bool> * 1 + std::same_as<T, int32_t> * 2 + std::same_as<T, int64_t> * 3 +
      std::same_as<T, float> * 4 + std::same_as<T, double> * 5;

  const PackedValue* values_;
  uint64_t word_;  // The count above the types. As two members, GCC would spill them to the stack.
};

/// A packed value that owns what it refers to: a result, or a register of the VM.
class RetValue {
 public:
  RetValue() = default;
  RetValue(PackedValue value)
      : value_(value.tag() < PackedValue::Tag::kText ? value : Retain(value)) {}
  RetValue(const RetValue& other) : RetValue(other.value_) {}
  RetValue(RetValue&& other) noexcept : value_(std::exchange(other.value_, {})) {}
  ~RetValue() {
    if (value_.tag() == PackedValue::Tag::kObject) [[unlikely]]
      Release(value_.payload_.object);
  }

  RetValue& operator=(const RetValue& other) { return *this = RetValue(other); }
  RetValue& operator=(PackedValue value) { return *this = RetValue(value); }
  RetValue& operator=(RetValue&& other) noexcept {
    std::swap(value_, other.value_);
    return *this;
  }

  /// Valid while this keeps its value.
  const PackedValue& value() const { return value_; }

  template <class T>
  T As() const {
    return value_.As<T>();
  }

 private:
  /// Counts a reference to an object, or copies text into one.
  static PackedValue Retain(PackedValue value);
  static void Release(const Object* object);

  PackedValue value_;
};

}  // namespace loopscope::inline object
