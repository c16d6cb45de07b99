#pragma once

#include <functional>

#include "backend/backend.h"
#include "ir/primitive.h"

namespace loopscope::inline backend {

/// One way in which a library can do a primitive.
struct LibraryKernel {
  Primitive primitive;  ///< With the layouts that it wants.
  std::string implementation;
  /// The function takes a tensor for each operand and then the result. It checks none of them.
  std::function<PackedFunc()> compile;
};

/// A backend that has no compiler. It stands in for kernels that are known to be primitives.
class Library : public Backend {
 public:
  /// At least one way, or an input error that gives the reason. A library must also offer each
  /// permutation to and from the layouts that it asks for, and any unfolding that it asks for.
  virtual std::vector<LibraryKernel> Offer(const Primitive& primitive) = 0;

  /// Such as "2.6.3". It is empty if the library has none.
  virtual std::string Version() const { return ""; }

  Library* AsLibrary() final { return this; }
  std::optional<std::string> Refusal(const PrimFunc& /*kernel*/) final {
    return "it recognises no product, convolution or pooling here";
  }
  std::unique_ptr<CompiledKernel> Compile(const PrimFunc& kernel, Checks /*checks*/) final {
    throw MisuseError("a library cannot compile {}", kernel->name);
  }
};

inline std::byte* DataOf(const PackedValue& tensor) {
  return tensor.AsObject<NDArrayNode>()->data();
}
inline float* FloatsOf(const PackedValue& tensor) {
  return reinterpret_cast<float*>(DataOf(tensor));
}

}  // namespace loopscope::inline backend
