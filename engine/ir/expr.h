#pragma once

#include <string>

#include "ir/operators.h"
#include "ir/origin.h"
#include "object/containers.h"
#include "object/reflection.h"
#include "runtime/data_type.h"

// Loop-level expressions and buffers. Nodes are immutable once built; ir/make_expr.h builds them.

namespace loopscope::inline ir {

using Annotations = Map<String, ObjectRef>;

struct PrimExprNode : Object {
  DataType dtype;

  static constexpr uint32_t _type_child_slots = 15;
  LOOPSCOPE_BASE_OBJECT("PrimExpr", PrimExprNode, Object);
};
using PrimExpr = Ref<PrimExprNode>;

struct IntImmNode : PrimExprNode {
  int64_t value = 0;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, dtype, value); }
  LOOPSCOPE_FINAL_OBJECT("IntImm", IntImmNode, PrimExprNode);
};

struct FloatImmNode : PrimExprNode {
  double value = 0;  ///< As written. It is rounded to `dtype` where it is used.

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, dtype, value); }
  LOOPSCOPE_FINAL_OBJECT("FloatImm", FloatImmNode, PrimExprNode);
};

struct StringImmNode : PrimExprNode {
  std::string value;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, value); }
  LOOPSCOPE_FINAL_OBJECT("tir.StringImm", StringImmNode, PrimExprNode);
};

/// A variable is its identity; the name is only a hint.
struct VarNode : PrimExprNode {
  std::string name;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, name, dtype); }
  LOOPSCOPE_FINAL_OBJECT("tir.Var", VarNode, PrimExprNode);
};
using Var = Ref<VarNode>;

/// [begin, end), or the single point `begin` if `end` is null.
struct RangeNode : Object {
  PrimExpr begin;
  PrimExpr end;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, begin, end); }
  LOOPSCOPE_FINAL_OBJECT("Range", RangeNode, Object);
};
using Range = Ref<RangeNode>;

struct BufferRegionNode;
using BufferRegion = Ref<BufferRegionNode>;

/// A typed, shaped view of the memory that `data` points to.
struct BufferNode : Object {
  std::string name;
  Var data;
  DataType dtype;
  Array<PrimExpr> shape;
  Array<PrimExpr> strides;  ///< In elements. Empty for a dense row-major buffer.
  PrimExpr elem_offset;     ///< Null for none.
  std::string scope = "global";
  BufferRegion source;  ///< Set if this is a window on another buffer, which fixes its layout.
  Annotations hints;    ///< Keywords such as `align`, which are kept but change no result.

  SourcePosition position;  ///< Of its declaration.

  void VisitAttrs(AttrVisitor* v) const {
    LOOPSCOPE_VISIT(v, name, dtype, shape, strides, elem_offset, scope);
    LOOPSCOPE_VISIT(v, data, source, hints);
  }
  LOOPSCOPE_FINAL_OBJECT("tir.Buffer", BufferNode, Object);
};
using Buffer = Ref<BufferNode>;

struct BufferRegionNode : Object {
  Buffer buffer;
  Array<Range> ranges;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, buffer, ranges); }
  LOOPSCOPE_FINAL_OBJECT("tir.BufferRegion", BufferRegionNode, Object);
};

/// Both operands have the same type.
struct BinaryNode : PrimExprNode {
  BinaryOp op = BinaryOp::kAdd;
  PrimExpr a;
  PrimExpr b;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, dtype, op, a, b); }
  LOOPSCOPE_FINAL_OBJECT("tir.Binary", BinaryNode, PrimExprNode);
};

struct CastNode : PrimExprNode {
  PrimExpr value;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, dtype, value); }
  LOOPSCOPE_FINAL_OBJECT("tir.Cast", CastNode, PrimExprNode);
};

struct CallNode : PrimExprNode {
  Intrinsic op = Intrinsic::kExp;
  Array<PrimExpr> args;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, dtype, op, args); }
  LOOPSCOPE_FINAL_OBJECT("tir.Call", CallNode, PrimExprNode);
};

struct BufferLoadNode : PrimExprNode {
  Buffer buffer;
  Array<PrimExpr> indices;
  SourcePosition position;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, buffer, indices, position); }
  LOOPSCOPE_FINAL_OBJECT("tir.BufferLoad", BufferLoadNode, PrimExprNode);
};

/// How threads combine their values: `params` holds the left operands, then the right ones.
struct CommReducerNode : PrimExprNode {
  Array<Var> params;
  Array<PrimExpr> results;
  Array<PrimExpr> identities;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, params, results, identities); }
  LOOPSCOPE_FINAL_OBJECT("tir.CommReducer", CommReducerNode, PrimExprNode);
};

/// Yields `value`, or ends the run if it is not in [0, limit). With no limit it guards a divisor
/// against zero. Only passes make these.
struct CheckNode : PrimExprNode {
  static constexpr int kWholeStorage = -1;

  PrimExpr value;
  PrimExpr limit;
  std::string buffer;
  int axis = kWholeStorage;
  SourcePosition position;

  void VisitAttrs(AttrVisitor* v) const {
    LOOPSCOPE_VISIT(v, value, limit, buffer, axis, position);
  }
  LOOPSCOPE_FINAL_OBJECT("tir.Check", CheckNode, PrimExprNode);
};

/// Text that could not be understood. It prints as it was written and blocks only a run.
struct UnknownExprNode : PrimExprNode {
  std::string text;
  std::string reason;
  Origin origin;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, text, reason, origin); }
  LOOPSCOPE_FINAL_OBJECT("tir.UnknownExpr", UnknownExprNode, PrimExprNode);
};

/// An annotation's value that is only carried along, such as `T.target("cuda")`.
struct VerbatimNode : PrimExprNode {
  std::string text;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, text); }
  LOOPSCOPE_FINAL_OBJECT("tir.Verbatim", VerbatimNode, PrimExprNode);
};

/// Calls `visitor` with the expression as its own type.
template <class Visitor>
decltype(auto) DispatchExpr(const PrimExpr& expr, Visitor&& visitor) {
  return Dispatch<VarNode, IntImmNode, BinaryNode, BufferLoadNode, FloatImmNode, CastNode, CallNode,
                  CheckNode, StringImmNode, CommReducerNode, UnknownExprNode, VerbatimNode>(
      *expr, std::forward<Visitor>(visitor));
}

}  // namespace loopscope::inline ir
