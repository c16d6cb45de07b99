#pragma once

#include <string>

#include "ir/expr.h"
#include "ir/primitive.h"
#include "runtime/ndarray.h"

// Graph-level (Relax) types and expressions. A call or a conditional appears only as the value of
// a binding, so the order of bindings is the order of execution.

namespace loopscope::inline ir {

struct GraphTypeNode : Object {
  static constexpr uint32_t _type_child_slots = 7;
  LOOPSCOPE_BASE_OBJECT("relax.StructInfo", GraphTypeNode, Object);
};
using GraphType = Ref<GraphTypeNode>;

/// A tensor whose element type and rank are known. Extents may be symbolic.
struct TensorTypeNode : GraphTypeNode {
  Array<PrimExpr> shape;
  DataType dtype;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, shape, dtype); }
  LOOPSCOPE_FINAL_OBJECT("relax.TensorStructInfo", TensorTypeNode, GraphTypeNode);
};

struct TupleTypeNode : GraphTypeNode {
  Array<GraphType> fields;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, fields); }
  LOOPSCOPE_FINAL_OBJECT("relax.TupleStructInfo", TupleTypeNode, GraphTypeNode);
};

/// Any other type, such as `R.Object`, as it was written. Nothing is checked against it.
struct OtherTypeNode : GraphTypeNode {
  std::string text;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, text); }
  LOOPSCOPE_FINAL_OBJECT("relax.OtherStructInfo", OtherTypeNode, GraphTypeNode);
};

struct GraphExprNode : Object {
  static constexpr uint32_t _type_child_slots = 15;
  LOOPSCOPE_BASE_OBJECT("relax.Expr", GraphExprNode, Object);
};
using GraphExpr = Ref<GraphExprNode>;

struct GraphVarNode : GraphExprNode {
  std::string name;
  GraphType type;  ///< Null if it is neither declared nor obvious.

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, name, type); }
  LOOPSCOPE_FINAL_OBJECT("relax.expr.Var", GraphVarNode, GraphExprNode);
};
using GraphVar = Ref<GraphVarNode>;

struct ConstantNode : GraphExprNode {
  NDArray data;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, data); }
  LOOPSCOPE_FINAL_OBJECT("relax.expr.Constant", ConstantNode, GraphExprNode);
};

/// A scalar that is passed to a kernel.
struct PrimValueNode : GraphExprNode {
  PrimExpr value;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, value); }
  LOOPSCOPE_FINAL_OBJECT("relax.expr.PrimValue", PrimValueNode, GraphExprNode);
};

struct TupleNode : GraphExprNode {
  Array<GraphExpr> fields;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, fields); }
  LOOPSCOPE_FINAL_OBJECT("relax.expr.Tuple", TupleNode, GraphExprNode);
};

struct TupleGetItemNode : GraphExprNode {
  GraphExpr tuple;
  int64_t index = 0;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, tuple, index); }
  LOOPSCOPE_FINAL_OBJECT("relax.expr.TupleGetItem", TupleGetItemNode, GraphExprNode);
};

/// `R.call_tir` if it has an `out_type`, else a call of another graph function. A kernel receives
/// `args`, then its outputs, which the caller allocates, then `tir_vars`.
struct GraphCallNode : GraphExprNode {
  std::string callee;
  Array<GraphExpr> args;
  GraphType out_type;  ///< A tensor, or a tuple of tensors.
  Array<PrimExpr> tir_vars;
  Origin origin;
  // Scripts have no text for the rest.
  bool is_operator = false;  ///< The operator library wrote the kernel, so it has no side effects.
  /// If a library could give the output instead: how, and from what.
  std::shared_ptr<const Primitive> primitive;
  Array<GraphExpr> primitive_args;

  /// The type of each output of a kernel.
  Array<GraphType> Outputs() const;

  void VisitAttrs(AttrVisitor* v) const {
    LOOPSCOPE_VISIT(v, callee, args, out_type, tir_vars, origin);
  }
  LOOPSCOPE_FINAL_OBJECT("relax.expr.Call", GraphCallNode, GraphExprNode);
};

/// A call such as `R.matmul(a, b)`, as it was written. Its kernels are made for a run.
struct OperatorCallNode : GraphExprNode {
  std::string op;
  Array<GraphExpr> args;  ///< The variables that it names.
  Array<String> text;     ///< What stands before, between and after those.
  GraphType type;         ///< Null if it depends on a symbolic size.
  Origin origin;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, op, args, text, type, origin); }
  LOOPSCOPE_FINAL_OBJECT("relax.expr.OperatorCall", OperatorCallNode, GraphExprNode);
};

/// Text that could not be understood. It prints as it was written and blocks only a run.
struct UnknownGraphExprNode : GraphExprNode {
  std::string text;
  std::string reason;
  bool is_statement = false;  ///< The text is a whole statement, and its binding's name unused.
  Origin origin;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, text, reason, is_statement, origin); }
  LOOPSCOPE_FINAL_OBJECT("relax.expr.Unknown", UnknownGraphExprNode, GraphExprNode);
};

struct BindingNode : Object {
  GraphVar var;
  GraphExpr value;
  Origin origin;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, var, value, origin); }
  LOOPSCOPE_FINAL_OBJECT("relax.expr.VarBinding", BindingNode, Object);
};
using Binding = Ref<BindingNode>;

struct BindingBlockNode : Object {
  Array<Binding> bindings;
  bool is_dataflow = false;
  Array<GraphVar> outputs;  ///< What a dataflow block lets later code see.

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, bindings, is_dataflow, outputs); }
  LOOPSCOPE_FINAL_OBJECT("relax.expr.BindingBlock", BindingBlockNode, Object);
};
using BindingBlock = Ref<BindingBlockNode>;

/// The body of a function or a branch.
struct SeqExprNode : Object {
  Array<BindingBlock> blocks;
  GraphExpr result;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, blocks, result); }
  LOOPSCOPE_FINAL_OBJECT("relax.expr.SeqExpr", SeqExprNode, Object);
};
using SeqExpr = Ref<SeqExprNode>;

/// The result of each branch is the variable that it binds last.
struct GraphIfNode : GraphExprNode {
  GraphExpr condition;
  SeqExpr then_branch;
  SeqExpr else_branch;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, condition, then_branch, else_branch); }
  LOOPSCOPE_FINAL_OBJECT("relax.expr.If", GraphIfNode, GraphExprNode);
};

GraphType TensorType(Array<PrimExpr> shape, DataType dtype);
GraphType TupleType(Array<GraphType> fields);
GraphVar MakeGraphVar(std::string name, GraphType type);
GraphExpr Constant(NDArray data);
GraphExpr PrimValue(PrimExpr value);
GraphExpr Tuple(Array<GraphExpr> fields);
GraphExpr TupleGetItem(GraphExpr tuple, int64_t index);

/// The type of `expr`, or null if that would take more than a look at its operands.
GraphType TypeOf(const GraphExpr& expr);

template <class Visitor>
decltype(auto) DispatchGraphExpr(const GraphExpr& expr, Visitor&& visitor) {
  return Dispatch<GraphVarNode, GraphCallNode, TupleNode, TupleGetItemNode, ConstantNode,
                  PrimValueNode, GraphIfNode, OperatorCallNode, UnknownGraphExprNode>(
      *expr, std::forward<Visitor>(visitor));
}

}  // namespace loopscope::inline ir
