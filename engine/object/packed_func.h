#pragma once

#include <array>
#include <functional>
#include <string>
#include <type_traits>
#include <utility>

#include "object/packed_value.h"

namespace loopscope::inline object {

/// Any callable behind one function pointer, with its arguments packed into an array.
class PackedFuncObj : public Object {
 public:
  void CallPacked(PackedArgs args, RetValue* rv) const { f_call_packed_(this, args, rv); }

  static constexpr uint32_t _type_index = TypeIndex::kRuntimePackedFunc;
  LOOPSCOPE_FINAL_OBJECT("runtime.PackedFunc", PackedFuncObj, Object);

  PackedFuncObj() = delete;

 protected:
  using FCallPacked = void(const PackedFuncObj*, PackedArgs, RetValue*);

  explicit PackedFuncObj(FCallPacked* f_call_pack) : f_call_packed_(f_call_pack) {}

  FCallPacked* f_call_packed_;
};

/// Stores the callable in the same allocation as the object. Every instantiation has the type
/// index of `PackedFuncObj`; only the function pointer and the deleter know the difference.
template <class TCallable>
class PackedFuncSubObj : public PackedFuncObj {
  using TStorage = std::remove_cvref_t<TCallable>;

 public:
  using TSelf = PackedFuncSubObj<TCallable>;

  explicit PackedFuncSubObj(TCallable callable)
      : PackedFuncObj(&Call), callable_(std::move(callable)) {}

  mutable TStorage callable_;

 private:
  static void Call(const PackedFuncObj* self, PackedArgs args, RetValue* rv) {
    static_cast<const TSelf*>(self)->callable_(args, rv);
  }
};

class PackedFunc : public Ref<PackedFuncObj> {
 public:
  PackedFunc() = default;
  PackedFunc(std::nullptr_t) {}

  template <class TCallable>
    requires(!std::derived_from<TCallable, ObjectRef> &&
             std::invocable<TCallable&, PackedArgs, RetValue*>)
  explicit PackedFunc(TCallable callable)
      : Ref(make_object<PackedFuncSubObj<TCallable>>(std::move(callable))) {}

  void CallPacked(PackedArgs args, RetValue* rv) const {
    if (object_ == nullptr) [[unlikely]]
      ThrowNull();
    get()->CallPacked(args, rv);
  }

  template <class... Args>
  RetValue operator()(const Args&... args) const {
    const std::array<PackedValue, sizeof...(Args)> packed{PackedValue(args)...};
    RetValue result;
    CallPacked({packed, PackedArgs::Describe<Args...>()}, &result);
    return result;
  }

 private:
  [[noreturn]] static void ThrowNull();
};

/// Explains why `args` do not suit a function; `wrong` is the first argument of the wrong type.
[[noreturn]] void ThrowArgumentError(const std::string& name, std::span<const char* const> types,
                                     const char* result_type, PackedArgs args, size_t wrong);

template <class Signature>
class TypedPackedFunc;

/// A `PackedFunc` with a signature. Callers that go through `packed()` have their arguments
/// checked, and an error names the function, its signature and the argument.
template <class Result, class... Params>
class TypedPackedFunc<Result(Params...)> {
 public:
  TypedPackedFunc() = default;
  TypedPackedFunc(PackedFunc packed) : packed_(std::move(packed)) {}

  template <class TCallable>
    requires(!std::derived_from<TCallable, ObjectRef> &&
             !std::same_as<TCallable, TypedPackedFunc> &&
             std::is_invocable_r_v<Result, TCallable&, Params...>)
  TypedPackedFunc(TCallable callable, std::string name = "<anonymous>")
      : packed_([callable = std::move(callable), name = std::move(name)](PackedArgs args,
                                                                         RetValue* rv) mutable {
          Unpack(callable, name, args, rv, std::index_sequence_for<Params...>());
        }) {}

  Result operator()(const std::remove_cvref_t<Params>&... args) const {
    if constexpr (std::is_void_v<Result>) {
      packed_(args...);
    } else {
      return packed_(args...).template As<Result>();
    }
  }

  const PackedFunc& packed() const { return packed_; }
  explicit operator bool() const { return static_cast<bool>(packed_); }

 private:
  template <class TCallable, size_t... kIndex>
  static void Unpack(TCallable& callable, const std::string& name, PackedArgs args, RetValue* rv,
                     std::index_sequence<kIndex...> /*indices*/) {
    constexpr uint32_t kTypes = PackedArgs::Describe<std::remove_cvref_t<Params>...>();
    if constexpr (kTypes != PackedArgs::kUndescribed) {
      if (args.types() == kTypes) [[likely]] {
        return Invoke(callable, rv,
                      args[kIndex].template ExactlyAs<std::remove_cvref_t<Params>>()...);
      }
    }
    if (args.size() != sizeof...(Params) ||
        !(args[kIndex].template Is<std::remove_cvref_t<Params>>() && ...)) [[unlikely]] {
      Reject(name, args);
    }
    Invoke(callable, rv, args[kIndex].template UncheckedAs<std::remove_cvref_t<Params>>()...);
  }

  template <class TCallable>
  static void Invoke(TCallable& callable, [[maybe_unused]] RetValue* rv,
                     std::remove_cvref_t<Params>&&... args) {
    if constexpr (std::is_void_v<Result>) {
      callable(std::move(args)...);
    } else {
      *rv = PackedValue(static_cast<Result>(callable(std::move(args)...)));
    }
  }

  [[noreturn, gnu::cold, gnu::noinline]] static void Reject(const std::string& name,
                                                            PackedArgs args) {
    size_t wrong = 0;
    if (args.size() == sizeof...(Params)) {
      const std::array<bool (PackedValue::*)() const, sizeof...(Params)> suits{
          &PackedValue::Is<std::remove_cvref_t<Params>>...};
      while (wrong < suits.size() && (args[wrong].*suits[wrong])()) ++wrong;
    }
    const std::array<const char*, sizeof...(Params)> types{
        PackedValue::NameOf<std::remove_cvref_t<Params>>()...};
    ThrowArgumentError(name, types, PackedValue::NameOf<Result>(), args, wrong);
  }

  PackedFunc packed_;
};

/// Wraps a lambda or function pointer, whose signature is deduced.
template <class TCallable>
PackedFunc PackTyped(TCallable callable, std::string name) {
  return [&]<class Signature>(std::function<Signature>* /*deduced*/) {
    return TypedPackedFunc<Signature>(std::move(callable), std::move(name)).packed();
  }(static_cast<decltype(std::function(callable))*>(nullptr));
}

}  // namespace loopscope::inline object
