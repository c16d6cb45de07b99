#pragma once

#include "frontend/tvmscript/evaluator.h"
#include "ir/graph.h"

namespace loopscope::inline frontend::tvmscript {

bool UsesGraphValue(const python::Expr& expr, const Evaluator& evaluator);

/// The graph operator that `expr` applies, by a call or as in `a + b`; or "".
std::string OperatorName(const python::Expr& expr, const Evaluator& evaluator);

/// `operand` reads each part that is a graph value. Wrappers such as `R.shape` are taken off.
Arguments OperatorArguments(const python::Expr& expr, const std::string& name, Evaluator& evaluator,
                            const std::function<GraphExpr(const python::Expr&)>& operand);

GraphExpr OperatorAsWritten(const python::Expr& expr, const std::string& name, GraphType type,
                            const Evaluator& evaluator);

}  // namespace loopscope::inline frontend::tvmscript
