#pragma once

#include <string>
#include <string_view>

#include "ir/expr.h"
#include "runtime/ndarray.h"

// Loop-level statements. They are built by the frames in builder/ and rewritten by passes.

namespace loopscope::inline ir {

struct StmtNode : Object {
  Origin origin;

  static constexpr uint32_t _type_child_slots = 23;
  LOOPSCOPE_BASE_OBJECT("tir.Stmt", StmtNode, Object);
};
using Stmt = Ref<StmtNode>;

/// Zero, two or more statements in order, none of which is a sequence.
struct SeqStmtNode : StmtNode {
  Array<Stmt> stmts;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, stmts); }
  LOOPSCOPE_FINAL_OBJECT("tir.SeqStmt", SeqStmtNode, StmtNode);
};

struct BufferStoreNode : StmtNode {
  Buffer buffer;
  Array<PrimExpr> indices;
  PrimExpr value;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, buffer, indices, value, origin); }
  LOOPSCOPE_FINAL_OBJECT("tir.BufferStore", BufferStoreNode, StmtNode);
};

struct EvaluateNode : StmtNode {
  PrimExpr value;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, value, origin); }
  LOOPSCOPE_FINAL_OBJECT("tir.Evaluate", EvaluateNode, StmtNode);
};

struct IfThenElseNode : StmtNode {
  PrimExpr condition;
  Stmt then_case;
  Stmt else_case;  ///< May be null.

  void VisitAttrs(AttrVisitor* v) const {
    LOOPSCOPE_VISIT(v, condition, then_case, else_case, origin);
  }
  LOOPSCOPE_FINAL_OBJECT("tir.IfThenElse", IfThenElseNode, StmtNode);
};

/// The base of all statements that enclose one body.
struct ScopeNode : StmtNode {
  Stmt body;

  static constexpr uint32_t _type_child_slots = 15;
  LOOPSCOPE_BASE_OBJECT("tir.Scope", ScopeNode, StmtNode);
};

enum class ForKind : uint8_t { kSerial, kParallel, kVectorized, kUnrolled, kThreadBinding };

/// TVMScript's name for the loop: "serial", "parallel", "vectorized", "unroll", "thread_binding".
std::string_view ToString(ForKind kind);

struct ForNode : ScopeNode {
  Var loop_var;
  PrimExpr begin;
  PrimExpr end;
  int64_t step = 1;  ///< Positive.
  ForKind kind = ForKind::kSerial;
  std::string thread;  ///< For kThreadBinding: "threadIdx.x".
  Annotations annotations;

  /// The number of iterations; negative if `end` is below `begin`.
  PrimExpr TripCount() const;

  void VisitAttrs(AttrVisitor* v) const {
    LOOPSCOPE_VISIT(v, loop_var, begin, end, step, kind, thread, annotations);
    LOOPSCOPE_VISIT(v, body, origin);
  }
  LOOPSCOPE_FINAL_OBJECT("tir.For", ForNode, ScopeNode);
};

struct WhileNode : ScopeNode {
  PrimExpr condition;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, condition, body, origin); }
  LOOPSCOPE_FINAL_OBJECT("tir.While", WhileNode, ScopeNode);
};

struct LaunchThreadNode : ScopeNode {
  Var var;
  std::string thread;
  PrimExpr extent;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, var, thread, extent, body, origin); }
  LOOPSCOPE_FINAL_OBJECT("tir.LaunchThread", LaunchThreadNode, ScopeNode);
};

struct LetStmtNode : ScopeNode {
  Var var;
  PrimExpr value;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, var, value, body, origin); }
  LOOPSCOPE_FINAL_OBJECT("tir.LetStmt", LetStmtNode, ScopeNode);
};

struct AttrStmtNode : ScopeNode {
  ObjectRef node;  ///< If it is null, `value` is a map of several attributes.
  std::string key;
  ObjectRef value;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, node, key, value, body, origin); }
  LOOPSCOPE_FINAL_OBJECT("tir.AttrStmt", AttrStmtNode, ScopeNode);
};

struct AssertStmtNode : ScopeNode {
  PrimExpr condition;
  std::string message;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, condition, message, body, origin); }
  LOOPSCOPE_FINAL_OBJECT("tir.AssertStmt", AssertStmtNode, ScopeNode);
};

/// Uninitialised memory, which the body reaches through buffers declared on `buffer_var`.
struct AllocateNode : ScopeNode {
  Var buffer_var;
  DataType dtype;
  Array<PrimExpr> extents;
  std::string scope = "global";
  Annotations annotations;

  void VisitAttrs(AttrVisitor* v) const {
    LOOPSCOPE_VISIT(v, buffer_var, dtype, extents, scope, annotations, body, origin);
  }
  LOOPSCOPE_FINAL_OBJECT("tir.Allocate", AllocateNode, ScopeNode);
};

/// Read-only memory that holds `data`.
struct AllocateConstNode : ScopeNode {
  Var buffer_var;
  DataType dtype;
  Array<PrimExpr> extents;
  NDArray data;
  Annotations annotations;

  void VisitAttrs(AttrVisitor* v) const {
    LOOPSCOPE_VISIT(v, buffer_var, dtype, extents, data, annotations, body, origin);
  }
  LOOPSCOPE_FINAL_OBJECT("tir.AllocateConst", AllocateConstNode, ScopeNode);
};

struct DeclBufferNode : ScopeNode {
  Buffer buffer;
  bool allocates = false;  ///< Whether it also allocates the buffer's memory.
  /// The buffer was allocated by a block for the blocks inside it. As in TVM, lowering may then
  /// move it into their loops.
  bool may_move = false;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, buffer, allocates, body, origin); }
  LOOPSCOPE_FINAL_OBJECT("tir.DeclBuffer", DeclBufferNode, ScopeNode);
};

enum class AxisKind : uint8_t { kSpatial, kReduce, kScan, kOpaque };

/// TVMScript's name, as in `T.axis.spatial`.
std::string_view ToString(AxisKind kind);

struct BlockAxisNode : Object {
  Var var;
  AxisKind kind = AxisKind::kSpatial;
  Range domain;
  PrimExpr value;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, var, kind, domain, value); }
  LOOPSCOPE_FINAL_OBJECT("tir.BlockAxis", BlockAxisNode, Object);
};
using BlockAxis = Ref<BlockAxisNode>;

/// A unit of computation over its axes. `init` runs before the body whenever every reduce axis is
/// at the start of its domain; `predicate` guards both. Reads and writes do not execute.
struct BlockNode : ScopeNode {
  std::string name;
  Array<BlockAxis> axes;
  PrimExpr predicate;  ///< May be null.
  Array<BufferRegion> reads;
  Array<BufferRegion> writes;
  Array<Buffer> alloc_buffers;
  Array<Buffer> match_buffers;  ///< Windows on other buffers, and views of pointers.
  Annotations annotations;
  Stmt init;  ///< May be null.

  void VisitAttrs(AttrVisitor* v) const {
    LOOPSCOPE_VISIT(v, name, axes, predicate, reads, writes, alloc_buffers, match_buffers);
    LOOPSCOPE_VISIT(v, annotations, init, body, origin);
  }
  LOOPSCOPE_FINAL_OBJECT("tir.Block", BlockNode, ScopeNode);
};

/// A statement that could not be understood, or the head of one if it has a body.
struct UnknownStmtNode : ScopeNode {
  std::string text;
  std::string reason;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, text, reason, body, origin); }
  LOOPSCOPE_FINAL_OBJECT("tir.UnknownStmt", UnknownStmtNode, ScopeNode);
};

/// The statements in order as one statement, with nested sequences spliced in.
Stmt Sequence(const Array<Stmt>& stmts);

/// A scope statement with its common fields set. The caller sets the others.
template <class Node>
ObjectPtr<Node> MakeScope(const Origin& origin, const Stmt& body) {
  auto node = make_object<Node>();
  node->origin = origin;
  node->body = body;
  return node;
}

Stmt IfThenElse(Origin origin, PrimExpr condition, Stmt then_case, Stmt else_case = nullptr);

/// Calls `visitor` with the statement as its own type.
template <class Visitor>
decltype(auto) DispatchStmt(const Stmt& stmt, Visitor&& visitor) {
  return Dispatch<ForNode, BufferStoreNode, SeqStmtNode, BlockNode, LetStmtNode, IfThenElseNode,
                  EvaluateNode, WhileNode, LaunchThreadNode, AttrStmtNode, AssertStmtNode,
                  AllocateNode, AllocateConstNode, DeclBufferNode, UnknownStmtNode>(
      *stmt, std::forward<Visitor>(visitor));
}

}  // namespace loopscope::inline ir
