#pragma once

#include <string>

#include "builder/ir_builder.h"

// The frames of graph functions. builder/relax.h makes them.

namespace loopscope::inline builder {

class RelaxFrameNode : public IRBuilderFrameNode {
 public:
  static constexpr uint32_t _type_child_slots = 11;
  LOOPSCOPE_BASE_OBJECT("script.ir_builder.relax.RelaxFrame", RelaxFrameNode, IRBuilderFrameNode);
};

/// A body: blocks of bindings. Bindings made directly in it gather in a plain block, which stays
/// open until a block frame is entered or the body ends.
class SeqExprFrameNode : public RelaxFrameNode {
 public:
  Array<BindingBlock> binding_blocks;
  Array<Binding> open_bindings;

  /// Ends the open plain block, unless it is empty.
  void CloseOpenBlock();

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, binding_blocks); }

  static constexpr uint32_t _type_child_slots = 3;
  LOOPSCOPE_BASE_OBJECT("script.ir_builder.relax.SeqExprFrame", SeqExprFrameNode, RelaxFrameNode);

 protected:
  SeqExpr MakeBody(const GraphExpr& result);
  /// Exits a branch, whose result is the variable that it bound last.
  SeqExpr ExitBranch();
};

class GraphFunctionFrameNode : public SeqExprFrameNode {
 public:
  std::string name;
  bool is_private = false;
  bool is_pure = true;
  Array<GraphVar> params;
  GraphType result_type;
  Annotations attrs;
  GraphExpr output;

  void ExitWithScope() final;
  std::string Label() const final { return "function " + name; }
  void VisitAttrs(AttrVisitor* v) const {
    LOOPSCOPE_VISIT(v, name, is_private, is_pure, params, result_type, attrs, output);
  }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.relax.FunctionFrame", GraphFunctionFrameNode,
                         SeqExprFrameNode);
};

class DataflowFrameNode : public RelaxFrameNode {
 public:
  Array<Binding> bindings;
  Array<GraphVar> output_vars;

  void ExitWithScope() final;
  std::string Label() const final { return "dataflow"; }
  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, output_vars, bindings); }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.relax.BlockFrame", DataflowFrameNode, RelaxFrameNode);
};

/// On exit, binds the conditional to `var`, which has the name that both branches bound last.
class GraphIfFrameNode : public RelaxFrameNode {
 public:
  GraphExpr condition;
  SeqExpr then_expr;
  SeqExpr else_expr;
  GraphVar var;

  void ExitWithScope() final;
  std::string Label() const final;
  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, condition, var); }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.relax.IfFrame", GraphIfFrameNode, RelaxFrameNode);
};

class GraphThenFrameNode : public SeqExprFrameNode {
 public:
  void ExitWithScope() final;
  std::string Label() const final { return "then"; }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.relax.ThenFrame", GraphThenFrameNode, SeqExprFrameNode);
};

class GraphElseFrameNode : public SeqExprFrameNode {
 public:
  void ExitWithScope() final;
  std::string Label() const final { return "else"; }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.relax.ElseFrame", GraphElseFrameNode, SeqExprFrameNode);
};

/// Groups bindings in the frame tree, and leaves no trace in the IR.
class NameScopeFrameNode : public RelaxFrameNode {
 public:
  std::string name;

  std::string Label() const override { return name; }
  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, name); }

  static constexpr uint32_t _type_child_slots = 1;
  LOOPSCOPE_BASE_OBJECT("script.ir_builder.relax.NameScopeFrame", NameScopeFrameNode,
                        RelaxFrameNode);
};

/// A node of a model, around the calls that do its work.
class OperatorFrameNode : public NameScopeFrameNode {
 public:
  std::string full_name;
  std::string op_type;
  std::string arguments;
  std::string results;
  std::string fate;  ///< Why it has no calls.

  std::string Label() const final;
  void VisitAttrs(AttrVisitor* v) const {
    LOOPSCOPE_VISIT(v, full_name, op_type, arguments, results, fate);
  }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.relax.OperatorFrame", OperatorFrameNode,
                         NameScopeFrameNode);
};

/// Binds `value` to `var` in the body or dataflow block that is on top of the stack, or is below
/// only name scopes.
void AddBinding(GraphVar var, GraphExpr value, Origin origin);

}  // namespace loopscope::inline builder
