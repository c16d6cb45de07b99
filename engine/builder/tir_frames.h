#pragma once

#include <optional>
#include <string>
#include <vector>

#include "builder/ir_builder.h"

// The frames of loop-level functions. builder/tir.h makes them.

namespace loopscope::inline builder {

class TIRFrameNode : public IRBuilderFrameNode {
 public:
  /// The statements built inside this frame so far.
  Array<Stmt> stmts;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, stmts); }

  static constexpr uint32_t _type_child_slots = 23;
  LOOPSCOPE_BASE_OBJECT("script.ir_builder.tir.TIRFrame", TIRFrameNode, IRBuilderFrameNode);

 protected:
  /// Exits, and adds a `Node` around `stmts` to the parent. The caller sets the node's own fields.
  template <class Node>
  ObjectPtr<Node> ExitAs();
};

/// Adds `stmt` to the loop-level frame on top of the stack.
void AddToParent(const Stmt& stmt);

template <class Node>
ObjectPtr<Node> TIRFrameNode::ExitAs() {
  IRBuilderFrameNode::ExitWithScope();
  auto node = MakeScope<Node>(origin, Sequence(stmts));
  AddToParent(node);
  return node;
}

class PrimFuncFrameNode : public TIRFrameNode {
 public:
  std::string name;
  bool is_private = false;
  Array<Param> params;
  Annotations attrs;
  Array<Buffer> root_alloc_buffers;

  void ExitWithScope() final;
  std::string Label() const final { return "prim_func " + name; }
  void VisitAttrs(AttrVisitor* v) const {
    LOOPSCOPE_VISIT(v, name, is_private, params, attrs, root_alloc_buffers, stmts);
  }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.tir.PrimFuncFrame", PrimFuncFrameNode, TIRFrameNode);
};

class BlockFrameNode : public TIRFrameNode {
 public:
  std::string name;
  Array<BlockAxis> axes;
  PrimExpr predicate;
  Array<BufferRegion> reads;
  Array<BufferRegion> writes;
  bool reads_given = false;  ///< If not, they are inferred on exit.
  bool writes_given = false;
  Array<Buffer> alloc_buffers;
  Array<Buffer> match_buffers;
  Annotations annotations;
  Stmt init;

  void ExitWithScope() final;
  std::string Label() const final { return "block " + name; }
  void VisitAttrs(AttrVisitor* v) const {
    LOOPSCOPE_VISIT(v, name, axes, predicate, reads, writes, alloc_buffers, match_buffers);
    LOOPSCOPE_VISIT(v, annotations, init, stmts);
  }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.tir.BlockFrame", BlockFrameNode, TIRFrameNode);
};

class BlockInitFrameNode : public TIRFrameNode {
 public:
  void ExitWithScope() final;
  std::string Label() const final { return "init"; }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.tir.BlockInitFrame", BlockInitFrameNode, TIRFrameNode);
};

/// One `for` statement: a loop for each variable, outermost first.
class ForFrameNode : public TIRFrameNode {
 public:
  Array<Var> vars;
  Array<Range> doms;
  int64_t step = 1;
  ForKind kind = ForKind::kSerial;
  std::string thread;
  Annotations annotations;

  void EnterWithScope() final;
  void ExitWithScope() final;
  std::string Label() const final;
  std::vector<RecordedLoop> Loops() const final;
  void VisitAttrs(AttrVisitor* v) const {
    LOOPSCOPE_VISIT(v, vars, doms, step, kind, thread, annotations, stmts);
  }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.tir.ForFrame", ForFrameNode, TIRFrameNode);

 private:
  ObjectPtr<ForNode> MakeLoop(size_t index, const Stmt& body) const;

  std::vector<FrameId> loop_ids_;
};

class WhileFrameNode : public TIRFrameNode {
 public:
  PrimExpr condition;

  void ExitWithScope() final;
  std::string Label() const final;
  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, condition, stmts); }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.tir.WhileFrame", WhileFrameNode, TIRFrameNode);
};

class LaunchThreadFrameNode : public TIRFrameNode {
 public:
  Var var;
  std::string thread;
  PrimExpr extent;

  void ExitWithScope() final;
  std::string Label() const final;
  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, var, thread, extent, stmts); }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.tir.LaunchThreadFrame", LaunchThreadFrameNode,
                         TIRFrameNode);
};

/// Takes no statements itself: a Then frame, and optionally an Else frame after it, fill it in.
class IfFrameNode : public TIRFrameNode {
 public:
  PrimExpr condition;
  Stmt then_case;
  Stmt else_case;

  void ExitWithScope() final;
  std::string Label() const final;
  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, condition, then_case, else_case); }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.tir.IfFrame", IfFrameNode, TIRFrameNode);
};

class ThenFrameNode : public TIRFrameNode {
 public:
  void ExitWithScope() final;
  std::string Label() const final { return "then"; }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.tir.ThenFrame", ThenFrameNode, TIRFrameNode);
};

class ElseFrameNode : public TIRFrameNode {
 public:
  void ExitWithScope() final;
  std::string Label() const final { return "else"; }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.tir.ElseFrame", ElseFrameNode, TIRFrameNode);
};

class LetFrameNode : public TIRFrameNode {
 public:
  Var var;
  PrimExpr value;

  void ExitWithScope() final;
  std::string Label() const final { return "let " + var->name; }
  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, var, value, stmts); }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.tir.LetFrame", LetFrameNode, TIRFrameNode);
};

class AttrFrameNode : public TIRFrameNode {
 public:
  ObjectRef node;
  std::string attr_key;
  ObjectRef value;

  void ExitWithScope() final;
  std::string Label() const final { return "attr " + attr_key; }
  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, node, attr_key, value, stmts); }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.tir.AttrFrame", AttrFrameNode, TIRFrameNode);
};

class AssertFrameNode : public TIRFrameNode {
 public:
  PrimExpr condition;
  std::string message;

  void ExitWithScope() final;
  std::string Label() const final;
  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, condition, message, stmts); }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.tir.AssertFrame", AssertFrameNode, TIRFrameNode);
};

class AllocateFrameNode : public TIRFrameNode {
 public:
  DataType dtype;
  Array<PrimExpr> extents;
  std::string storage_scope;
  Var buffer_var;
  Annotations annotations;

  void ExitWithScope() final;
  std::string Label() const final;
  void VisitAttrs(AttrVisitor* v) const {
    LOOPSCOPE_VISIT(v, dtype, extents, storage_scope, buffer_var, annotations, stmts);
  }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.tir.AllocateFrame", AllocateFrameNode, TIRFrameNode);
};

/// Constant data that is embedded in a kernel.
class AllocateConstFrameNode : public TIRFrameNode {
 public:
  DataType dtype;
  Array<PrimExpr> extents;
  /// Has the shape `extents` if their element counts agree. A mismatch is accepted.
  NDArray data;
  /// The pointer on which the body declares buffers to read the data.
  Var buffer_var;
  Map<String, ObjectRef> annotations;

  void ExitWithScope() final;
  std::string Label() const final;
  void VisitAttrs(AttrVisitor* v) const {
    LOOPSCOPE_VISIT(v, dtype, extents, annotations, data, buffer_var, stmts);
  }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.tir.AllocateConstFrame", AllocateConstFrameNode,
                         TIRFrameNode);
};

class DeclBufferFrameNode : public TIRFrameNode {
 public:
  Buffer buffer;
  bool allocates = false;

  void ExitWithScope() final;
  std::string Label() const final;
  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, buffer, allocates, stmts); }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.tir.DeclBufferFrame", DeclBufferFrameNode,
                         TIRFrameNode);
};

/// A statement that could not be understood. What is inside it is still read and recorded.
class UnknownFrameNode : public TIRFrameNode {
 public:
  std::string text;
  std::string reason;
  bool has_body = false;
  std::vector<std::string> loop_vars;  ///< If the statement is a `for`.

  void EnterWithScope() final;
  /// Adds a statement if the parent is a loop-level frame. Elsewhere it is only recorded.
  void ExitWithScope() final;
  std::string Label() const final;
  std::vector<RecordedLoop> Loops() const final { return loops_; }
  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, text, reason, stmts); }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.tir.UnknownFrame", UnknownFrameNode, TIRFrameNode);

 private:
  std::vector<RecordedLoop> loops_;
};

}  // namespace loopscope::inline builder
