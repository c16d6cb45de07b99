#pragma once

#include <string>
#include <vector>

#include "frontend/program.h"
#include "frontend/tvmscript/evaluator.h"

// TVM's `print` leaves weights out, and writes `metadata[...][3]` with no type in their place.

namespace loopscope::inline frontend::tvmscript {

/// The attribute of a graph function that lists, as text, the omitted constants whose types were
/// assumed.
inline constexpr const char* kAssumedTypes = "loopscope.assumed_types";

/// Whether `expr` is a constant whose data is not in the file.
bool LacksData(const python::Expr& expr, const Evaluator& evaluator);
/// The name of the input that stands for such a constant, as in "constant_3".
std::string InputNameOf(const python::Expr& constant);

struct OmittedConstant {
  std::string name;
  GraphType type;
  bool is_assumed = false;  ///< Other types would fit the text too, and would give other work.
};

/// Those of `function` that have a type, in order of first use. The type is that of the file which
/// `bindings` give for it, or else follows from its uses. `callees` are the functions read so far.
std::vector<OmittedConstant> FindOmittedConstants(const python::Statement& function,
                                                  const Array<BaseFunc>& callees,
                                                  const Bindings& bindings, Evaluator& evaluator);

}  // namespace loopscope::inline frontend::tvmscript
