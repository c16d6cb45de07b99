#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>

namespace loopscope::inline object {

class AttrVisitor;

/// Type indices that are fixed when compiling. All others are allocated when the library loads.
struct TypeIndex {
  static constexpr uint32_t kRoot = 0;
  static constexpr uint32_t kRuntimeString = 1;
  static constexpr uint32_t kRuntimeArray = 2;
  static constexpr uint32_t kRuntimeMap = 3;
  static constexpr uint32_t kRuntimePackedFunc = 4;
  static constexpr uint32_t kRuntimeNDArray = 5;
  static constexpr uint32_t kDynamic = 6;
};

/// The base of every IR node, frame, tensor, timer and function.
///
/// A type reserves `_type_child_slots` indices right after its own, and its descendants take
/// theirs from that range, so `IsInstance` is a range test. Once the range is full, descendants
/// overflow to fresh indices (if `_type_child_slots_can_overflow`) and are found by following
/// parent links instead.
///
/// Declare a subclass with one of the two macros below and create it with `make_object`.
class Object {
 public:
  using FDeleter = void (*)(Object* self);
  using RefCounterType = std::atomic<int32_t>;

  static constexpr const char* _type_key = "runtime.Object";
  static constexpr uint32_t _type_index = TypeIndex::kDynamic;
  static constexpr bool _type_final = false;
  static constexpr uint32_t _type_child_slots = 0;
  static constexpr bool _type_child_slots_can_overflow = true;
  /// Whether a `Ref` may change the object. IR is shared, so it may not by default.
  static constexpr bool _type_mutable = false;
  static constexpr bool _type_has_method_visit_attrs = true;
  /// No type has these methods: structural equality is derived from `VisitAttrs`.
  static constexpr bool _type_has_method_sequal_reduce = false;
  static constexpr bool _type_has_method_shash_reduce = false;

  // The count, type and deleter belong to one allocation, so copying leaves them alone.
  Object() = default;
  Object(const Object& /*other*/) {}
  Object(Object&& /*other*/) noexcept {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): nothing is assigned.
  Object& operator=(const Object& /*other*/) { return *this; }
  Object& operator=(Object&& /*other*/) noexcept { return *this; }

  uint32_t type_index() const { return type_index_; }
  std::string GetTypeKey() const { return TypeIndex2Key(type_index_); }
  size_t GetTypeKeyHash() const { return TypeIndex2KeyHash(type_index_); }
  bool unique() const { return ref_counter_.load(std::memory_order_acquire) == 1; }

  template <class TargetType>
  bool IsInstance() const;

  /// Subclasses hide this with a method that shows each field to `visitor`.
  void VisitAttrs(AttrVisitor* /*visitor*/) const {}

  static std::string TypeIndex2Key(uint32_t tindex);
  static size_t TypeIndex2KeyHash(uint32_t tindex);
  static uint32_t TypeKey2Index(const std::string& key);
  static uint32_t _GetOrAllocRuntimeTypeIndex() { return TypeIndex::kRoot; }
  static uint32_t RuntimeTypeIndex() { return TypeIndex::kRoot; }

 protected:
  void IncRef() { ref_counter_.fetch_add(1, std::memory_order_relaxed); }

  void DecRef() {
    if (ref_counter_.fetch_sub(1, std::memory_order_acq_rel) == 1) Destroy();
  }

  /// The index of `key`, allocated on first use unless `static_tindex` fixes it.
  static uint32_t GetOrAllocRuntimeTypeIndex(const std::string& key, uint32_t static_tindex,
                                             uint32_t parent_tindex, uint32_t type_child_slots,
                                             bool type_child_slots_can_overflow);

  template <class Type, class Parent>
  static uint32_t RegisterType();

  uint32_t type_index_{0};
  RefCounterType ref_counter_{0};
  /// Called when the last reference goes. Null means that the object is not ours to delete.
  FDeleter deleter_ = nullptr;

 private:
  using FVisitAttrs = void (*)(const Object*, AttrVisitor*);

  void Destroy();
  bool DerivesFrom(uint32_t ancestor) const;
  static void SetReflection(uint32_t tindex, FVisitAttrs visit);

  friend class ObjectRef;
  friend class RetValue;
  template <class T>
  friend class ObjectPtr;
};

/// Calls the `VisitAttrs` of the object's own type.
void VisitAttrsOf(const Object& object, AttrVisitor* visitor);

template <class TargetType>
bool Object::IsInstance() const {
  if constexpr (std::is_same_v<TargetType, Object>) {
    return true;
  } else if constexpr (TargetType::_type_final) {
    return type_index_ == TargetType::RuntimeTypeIndex();
  } else {
    const uint32_t first = TargetType::RuntimeTypeIndex();
    if (type_index_ < first) return false;  // A parent is always allocated before its children.
    if (type_index_ - first <= TargetType::_type_child_slots) return true;
    return TargetType::_type_child_slots_can_overflow && DerivesFrom(first);
  }
}

template <class Type, class Parent>
uint32_t Object::RegisterType() {
  static_assert(std::is_base_of_v<Parent, Type> && !Parent::_type_final);
  const uint32_t index = GetOrAllocRuntimeTypeIndex(
      Type::_type_key, Type::_type_index, Parent::_GetOrAllocRuntimeTypeIndex(),
      Type::_type_child_slots, Type::_type_child_slots_can_overflow);
  if constexpr (Type::_type_has_method_visit_attrs) {
    SetReflection(index, [](const Object* self, AttrVisitor* visitor) {
      static_cast<const Type*>(self)->VisitAttrs(visitor);
    });
  }
  return index;
}

}  // namespace loopscope::inline object

/// Declares a type that may have subclasses. It is registered when its library loads.
#define LOOPSCOPE_BASE_OBJECT(Key, Type, Parent)                             \
  static constexpr const char* _type_key = Key;                              \
  static uint32_t _GetOrAllocRuntimeTypeIndex() {                            \
    static const uint32_t index = RegisterType<Type, Parent>();              \
    return index;                                                            \
  }                                                                          \
  static uint32_t RuntimeTypeIndex() {                                       \
    if (_type_index != ::loopscope::TypeIndex::kDynamic) return _type_index; \
    return _GetOrAllocRuntimeTypeIndex();                                    \
  }                                                                          \
  [[maybe_unused]] static inline const uint32_t _type_registered = _GetOrAllocRuntimeTypeIndex()

/// Declares a type without subclasses, for which `IsInstance` is one comparison.
#define LOOPSCOPE_FINAL_OBJECT(Key, Type, Parent)  \
  static constexpr bool _type_final = true;        \
  static constexpr uint32_t _type_child_slots = 0; \
  LOOPSCOPE_BASE_OBJECT(Key, Type, Parent)
