#pragma once

#include <string>

#include "builder/relax_frames.h"

/// TVMScript's `R.` namespace in C++. It works as builder/tir.h does.
namespace loopscope::inline builder::relax {

Ref<GraphFunctionFrameNode> Function(std::string name, bool is_private = false);
GraphVar Arg(std::string name, GraphType type);
void Return(GraphExpr value);

Ref<NameScopeFrameNode> NameScope(std::string name);

Ref<DataflowFrameNode> Dataflow();
void Output(const Array<GraphVar>& vars);

Ref<GraphIfFrameNode> If(GraphExpr condition);
Ref<GraphThenFrameNode> Then();
Ref<GraphElseFrameNode> Else();

/// These make a call, which does nothing until it is given to `Emit`.
GraphExpr CallTir(std::string kernel, Array<GraphExpr> args, const GraphType& out_type,
                  Array<PrimExpr> tir_vars = {});
GraphExpr CallFunction(std::string function, Array<GraphExpr> args);

/// Binds `value` to a new variable. A call or a constant also becomes a leaf of the frame tree.
/// `declared` is the variable's type, except that a kernel call has its own.
GraphVar Emit(const std::string& name, const GraphExpr& value, const GraphType& declared = nullptr);

/// A value or statement that could not be understood, recorded as a leaf of the frame tree.
GraphExpr UnknownExpression(std::string text, std::string reason, bool is_statement = false);

}  // namespace loopscope::inline builder::relax
