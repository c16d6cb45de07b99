#pragma once

#include <cstdint>
#include <optional>
#include <string>

// What kernels and operators compute, in terms that are the same for every producer.

namespace loopscope::inline trace {

enum class WorkClass : uint8_t {
  // The first three run on a GPU's matrix units.
  kGemm,
  kAttention,
  kConvolution,
  kNormalisation,
  kElementwise,
  kReduction,
  kCommunication,
  kCopy,
  kOther,
};
inline constexpr size_t kWorkClasses = 9;

constexpr bool IsMatrixWork(WorkClass work_class) { return work_class <= WorkClass::kConvolution; }

/// The arithmetic that decides which peak of a GPU applies.
enum class Precision : uint8_t {
  kFloat64,
  kFloat32,
  kTf32,
  kFloat16,
  kBfloat16,
  kFloat8,
  kInt8,
  kUnknown,
};
inline constexpr size_t kKnownPrecisions = 7;

/// What a kernel's name says about it.
struct KernelType {
  WorkClass work_class = WorkClass::kOther;
  bool uses_tf32 = false;
};

/// What an operator's name says about it.
struct OperatorType {
  WorkClass work_class = WorkClass::kOther;
  /// Whether its shapes give its cost. An operator that only calls others, as `linear` calls
  /// `addmm`, has no formula.
  bool has_formula = false;
};

/// The least that one call must do: its arithmetic, and one pass over its inputs and outputs.
struct OperatorCost {
  enum class Basis : uint8_t {
    kExact,
    kEstimated,     ///< The shapes do not say how much of each tensor is used.
    kWholeContext,  ///< It assumes that attention reads every key of the batch's requests.
  };

  std::optional<double> flops;
  std::optional<double> bytes;
  double repeated_flops = 0;  ///< The part of `flops` that repeats the forward pass.
  Precision precision = Precision::kUnknown;
  Basis basis = Basis::kExact;
};

struct OperatorCall {
  std::string dims;   ///< As JSON text. It is empty if shapes were not recorded.
  std::string dtype;  ///< Of the first input, in the producer's words.
  OperatorCost cost;
};

/// How much context the requests of one serving step attend to.
struct AttentionLoad {
  double pairs = 0;  ///< Of a query and a key that the causal mask leaves.
  double keys = 0;
};

/// Autograd numbers the nodes that each thread creates. A backward slice has the number of the
/// forward operator that created its node.
struct AutogradNumber {
  int64_t sequence = 0;
  int64_t forward_thread = 0;  ///< Autograd's own id of that thread. It is 0 on a forward operator.
};

}  // namespace loopscope::inline trace
