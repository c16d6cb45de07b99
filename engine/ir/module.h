#pragma once

#include <string>
#include <string_view>

#include "ir/graph.h"
#include "ir/stmt.h"

namespace loopscope::inline ir {

struct BaseFuncNode : Object {
  std::string name;
  Annotations attrs;
  Origin origin;

  static constexpr uint32_t _type_child_slots = 3;
  LOOPSCOPE_BASE_OBJECT("BaseFunc", BaseFuncNode, Object);
};
using BaseFunc = Ref<BaseFuncNode>;

/// A scalar, or a handle with the buffer that it was matched to.
struct ParamNode : Object {
  Var var;
  Buffer buffer;

  const std::string& name() const { return buffer ? buffer->name : var->name; }

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, var, buffer); }
  LOOPSCOPE_FINAL_OBJECT("tir.Param", ParamNode, Object);
};
using Param = Ref<ParamNode>;

/// A loop-level function: a kernel. A variable that stands alone as an extent, stride or offset
/// of a parameter's buffer takes its value from the argument.
struct PrimFuncNode : BaseFuncNode {
  Array<Param> params;
  Stmt body;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, name, params, attrs, body, origin); }
  LOOPSCOPE_FINAL_OBJECT("tir.PrimFunc", PrimFuncNode, BaseFuncNode);
};
using PrimFunc = Ref<PrimFuncNode>;

/// The attribute of a kernel that the operator library wrote.
inline constexpr const char* kFromOperators = "loopscope.from_operators";

/// The attribute with which a kernel asks for the vector forms of maths functions.
inline constexpr const char* kVectorMaths = "loopscope.vector_maths";
/// The attribute with which a kernel promises that its arguments do not overlap.
inline constexpr const char* kNoAlias = "tir.noalias";

struct GraphFuncNode : BaseFuncNode {
  Array<GraphVar> params;
  GraphType result_type;  ///< Null unless it is declared.
  bool is_pure = true;
  SeqExpr body;

  void VisitAttrs(AttrVisitor* v) const {
    LOOPSCOPE_VISIT(v, name, params, result_type, is_pure, attrs, body, origin);
  }
  LOOPSCOPE_FINAL_OBJECT("relax.expr.Function", GraphFuncNode, BaseFuncNode);
};
using GraphFunc = Ref<GraphFuncNode>;

struct IRModuleNode : Object {
  std::string name;
  Array<BaseFunc> functions;
  /// Members that change no result, such as `I.module_attrs(...)`, as they were written.
  Array<String> verbatim;
  Origin origin;

  /// The function of that name, or null. As in Python, the last definition counts.
  BaseFunc Find(std::string_view function_name) const {
    for (size_t i = functions.size(); i-- > 0;) {
      if (functions[i]->name == function_name) return functions[i];
    }
    return nullptr;
  }

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, name, functions, verbatim); }
  LOOPSCOPE_FINAL_OBJECT("IRModule", IRModuleNode, Object);
};
using IRModule = Ref<IRModuleNode>;

}  // namespace loopscope::inline ir
