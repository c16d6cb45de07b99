#pragma once

#include <string>
#include <vector>

#include "builder/tir.h"
#include "frontend/tvmscript/evaluator.h"

// The `T.` calls that build something: frames, buffers, axes and annotations.

namespace loopscope::inline frontend::tvmscript {

struct Built {
  IRBuilderFrame frame;  ///< Not yet entered. Null if the call has acted already.
  List values;           ///< For the names to the left of `=` or after `as`.
  bool needs_with = false;
};

bool IsBuildingCall(const python::Expr& expr, const Evaluator& evaluator);

/// Carries out a call for which `IsBuildingCall` holds. What it declares is named from `names`.
Built BuildCall(const python::Expr& call, const std::vector<std::string>& names,
                Evaluator& evaluator);

/// The frame of `for names in iterator`.
Ref<ForFrameNode> BuildLoop(const python::Expr& iterator, const std::vector<std::string>& names,
                            Evaluator& evaluator);

/// The buffer that `T.Buffer(...)` or `T.Buffer[...]` describes.
Buffer BuildParameterBuffer(const python::Expr& annotation, const std::string& name,
                            Evaluator& evaluator);

/// The attributes in `T.func_attr({...})` or `R.func_attr({...})`, with keys in classic spelling.
Annotations FunctionAttrs(const Value& dict);

}  // namespace loopscope::inline frontend::tvmscript
