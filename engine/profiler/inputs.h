#pragma once

#include <string>
#include <vector>

#include "frontend/program.h"
#include "object/packed_value.h"
#include "record/record.h"

namespace loopscope::inline profiler {

/// One tensor or number that a run must supply. The items of a tuple `p` are `p.0`, `p.1`, ...
struct InputSpec {
  std::string name;
  std::string handle;  ///< The other name of a matched buffer: that of its `T.handle`.
  DataType dtype;      ///< Void if the program does not give the whole type.
  Array<PrimExpr> shape;
  Var scalar;  ///< Set if it is a number.

  std::string TypeText() const;
};

std::vector<InputSpec> ListInputs(const BaseFunc& function);

/// What `--dim` can set: symbolic sizes and integer parameters.
std::vector<Var> ListSizes(const BaseFunc& function);

/// If `run` fails and integers were made up for it, the error says so, since they may be to blame
/// for a bad index.
void BlamingMadeUpIntegers(std::span<const InputRecord> inputs, const std::function<void()>& run);

/// The arguments of a run: read from files where the settings name one, and otherwise made up.
class RunInputs {
 public:
  RunInputs(const Entry& entry, const RunSettings& settings);

  PackedArgs args() const { return args_; }
  const std::vector<InputRecord>& records() const { return records_; }

  /// Puts back what a run has changed in place, so that every run sees the same values.
  void Restore() const;

  /// Copies of a run's results: the tensors that it returned, or for a loop-level function the
  /// buffers that it writes.
  std::vector<NDArray> Results(const RetValue& returned) const;

 private:
  std::vector<RetValue> owned_;
  std::vector<PackedValue> args_;
  std::vector<InputRecord> records_;
  std::vector<NDArray> written_;
  std::vector<std::pair<NDArray, NDArray>> originals_;  // Each tensor that changes, and its copy.
};

}  // namespace loopscope::inline profiler
