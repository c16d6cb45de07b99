#pragma once

#include <concepts>
#include <cstddef>
#include <utility>

#include "object/object.h"
#include "support/error.h"

namespace loopscope::inline object {

/// A counted reference to an object of any type, or to nothing. Equality is identity.
class ObjectRef {
 public:
  using ContainerType = Object;

  ObjectRef() = default;
  ObjectRef(std::nullptr_t) {}
  explicit ObjectRef(const Object* object) : object_(const_cast<Object*>(object)) {
    if (object_ != nullptr) object_->IncRef();
  }
  ObjectRef(const ObjectRef& other) : ObjectRef(other.object_) {}
  ObjectRef(ObjectRef&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  ObjectRef& operator=(ObjectRef other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~ObjectRef() {
    if (object_ != nullptr) object_->DecRef();
  }

  const Object* get() const { return object_; }
  const Object* operator->() const { return object_; }
  const Object& operator*() const { return *object_; }
  explicit operator bool() const { return object_ != nullptr; }
  friend bool operator==(const ObjectRef& a, const ObjectRef& b) { return a.object_ == b.object_; }

  /// The object as a `T`, or null if it is none. It is const unless `T::_type_mutable`.
  template <class T>
  auto* As() const {
    using Result = std::conditional_t<T::_type_mutable, T, const T>;
    return object_ != nullptr && object_->IsInstance<T>() ? static_cast<Result*>(object_) : nullptr;
  }

 protected:
  Object* object_ = nullptr;
};

/// A counted reference to a `T`. It is const unless `T::_type_mutable`.
template <class T>
class Ref : public ObjectRef {
 public:
  using ContainerType = T;

  Ref() = default;
  Ref(std::nullptr_t) {}
  explicit Ref(const T* object) : ObjectRef(object) {}
  template <class Derived>
    requires(!std::same_as<Derived, T> && std::derived_from<Derived, T>)
  Ref(Ref<Derived> other) : ObjectRef(std::move(other)) {}

  auto* get() const {
    return static_cast<std::conditional_t<T::_type_mutable, T, const T>*>(object_);
  }
  auto* operator->() const { return get(); }
  auto& operator*() const { return *get(); }
};

/// A new object that its maker may still fill in. It converts to a `Ref` once it is done.
template <class T>
class ObjectPtr : public Ref<T> {
 public:
  template <class... Args>
  explicit ObjectPtr(std::in_place_t /*tag*/, Args&&... args)
      : Ref<T>(new T(std::forward<Args>(args)...)) {
    this->object_->type_index_ = T::RuntimeTypeIndex();
    this->object_->deleter_ = [](Object* self) { delete static_cast<T*>(self); };
  }

  T* operator->() const { return static_cast<T*>(this->object_); }
  T& operator*() const { return *operator->(); }
};

template <class T, class... Args>
ObjectPtr<T> make_object(Args&&... args) {
  return ObjectPtr<T>(std::in_place, std::forward<Args>(args)...);
}

/// `ref` as a narrower reference type, unchecked. Null stays null.
template <class Reference>
Reference UncheckedDowncast(const ObjectRef& ref) {
  Reference result;
  static_cast<ObjectRef&>(result) = ref;
  return result;
}

/// `ref` as a narrower reference type. Null stays null; a wrong type is an error.
template <class Reference>
Reference Downcast(const ObjectRef& ref) {
  using Target = typename Reference::ContainerType;
  if (ref && !ref->IsInstance<Target>()) {
    throw MisuseError("expected {}, but got {}", Target::_type_key, ref->GetTypeKey());
  }
  return UncheckedDowncast<Reference>(ref);
}

/// Calls `visitor` with `object` as whichever of the listed types it has.
template <class First, class... Rest, class Visitor>
decltype(auto) Dispatch(const Object& object, Visitor&& visitor) {
  if (object.IsInstance<First>()) return visitor(static_cast<const First&>(object));
  if constexpr (sizeof...(Rest) > 0) {
    return Dispatch<Rest...>(object, std::forward<Visitor>(visitor));
  } else {
    throw MisuseError("{} is not expected here", object.GetTypeKey());
  }
}

}  // namespace loopscope::inline object
