#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "ir/module.h"
#include "object/packed_value.h"

namespace loopscope::inline backend {

/// Checks a call's arguments against a kernel's parameters, and turns them into one 64-bit slot a
/// variable: a tensor's address, an integer, or the bits of a double.
class KernelSignature {
 public:
  explicit KernelSignature(PrimFunc kernel);

  /// The variable of each slot: one for each parameter, and then the symbolic sizes.
  const std::vector<Var>& vars() const { return vars_; }

  /// A wrong type, rank or extent is an input error that names the kernel and the parameter.
  void Bind(PackedArgs args, std::span<int64_t> slots) const;

 private:
  /// An extent, stride or offset of a parameter.
  struct Part {
    enum class Kind : uint8_t { kExtent, kStride, kOffset };
    size_t param;
    Kind kind;
    size_t axis;
    PrimExpr expr;
    size_t slot = 0;  ///< Where it goes, if it is the first to give a symbolic size its value.

    int64_t ValueIn(PackedArgs args) const;
  };

  void AddPart(Part part);
  int64_t BindParameter(size_t index, const PackedValue& arg) const;
  [[noreturn]] void Reject(size_t index, const PackedValue& arg,
                           std::span<const int64_t> slots) const;

  PrimFunc kernel_;
  std::vector<Var> vars_;
  std::vector<Part> binding_parts_;
  std::vector<Part> checked_parts_;
};

}  // namespace loopscope::inline backend
