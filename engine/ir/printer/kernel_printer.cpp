#include "ir/printer/kernel_printer.h"

#include <algorithm>

#include "ir/make_expr.h"
#include "ir/printer/expr_printer.h"
#include "ir/visit.h"

namespace loopscope::inline ir {
namespace {

bool IsPlainLoop(const ForNode& loop) {
  return loop.kind == ForKind::kSerial && loop.annotations.empty() && loop.step == 1 &&
         IsConstant(loop.begin, 0);
}

// Whether a buffer can be written in the signature, where no size has been declared yet.
bool FitsSignature(const Buffer& buffer) {
  return std::ranges::all_of(LayoutExprs(buffer),
                             [](const PrimExpr& e) { return ConstantInt(e).has_value(); });
}

// Whether the builder would put this block back around its body by itself.
bool IsImplicitRoot(const BlockNode& block) {
  if (block.name != "root" || !block.axes.empty() || block.predicate || block.init ||
      !block.reads.empty() || !block.writes.empty() || !block.match_buffers.empty() ||
      !block.annotations.empty()) {
    return false;
  }
  return NeedsRootBlock(block.body, block.alloc_buffers);
}

class KernelPrinter {
 public:
  KernelPrinter(Dialect dialect, ScriptWriter& writer)
      : exprs_(dialect,
               writer.is_listing() ? ExprPrinter::Style::kBrief : ExprPrinter::Style::kExact),
        writer_(writer) {}

  void Function(const PrimFuncNode& function) {
    std::vector<std::string> params;
    for (const Param& param : function.params) params.push_back(Parameter(*param));
    std::vector<std::string> options;
    if (!function.attrs.Get("global_symbol")) options.emplace_back("private=True");
    if (current()) options.emplace_back("s_tir=True");
    writer_.Line(options.empty() ? "@T.prim_func"
                                 : fmt::format("@T.prim_func({})", fmt::join(options, ", ")));
    writer_.Suite(fmt::format("def {}({})", function.name, fmt::join(params, ", ")), [&] {
      for (const std::string& line : exprs_.DeclareFreeVars(BaseFunc(&function)))
        writer_.Line(line);
      if (const std::string attrs = exprs_.FunctionAttrs(function); !attrs.empty()) {
        writer_.Line(fmt::format("T.func_attr({})", attrs));
      }
      for (const Param& param : function.params) {
        if (param->buffer && !FitsSignature(param->buffer))
          MatchBuffer(param->buffer, exprs_.Expr(param->var));
      }
      const auto* root = function.body.As<BlockNode>();
      if (root != nullptr && IsImplicitRoot(*root)) {
        AllocBuffers(*root);
        Statement(root->body);
      } else {
        Statement(function.body);
      }
    });
  }

  void Fragment(const Stmt& stmt, const FragmentStyle& style) {
    style_ = &style;
    for (const auto& [number, text] : style.numbers) exprs_.Alias(ObjectRef(number), text);
    Statement(stmt);
  }

 private:
  bool current() const { return exprs_.dialect() == Dialect::kCurrent; }
  const char* BlockWord() const { return current() ? "sblock" : "block"; }

  std::string DefineBuffer(const Buffer& buffer) {
    std::string name = exprs_.Define(buffer, buffer->name);
    if (!exprs_.HasName(buffer->data)) exprs_.Alias(buffer->data, name + ".data");
    return name;
  }

  std::string Parameter(const ParamNode& param) {
    if (param.buffer && FitsSignature(param.buffer)) {
      const std::string type = fmt::format("T.Buffer({})", BufferArguments(param.buffer));
      return DefineBuffer(param.buffer) + ": " + type;
    }
    const bool clashes = param.buffer && param.buffer->name == param.var->name;
    const std::string name =
        exprs_.Define(param.var, clashes ? "var_" + param.name() : param.var->name);
    return param.var->dtype.is_void() ? name
                                      : fmt::format("{}: T.{}", name, ToString(param.var->dtype));
  }

  std::string BufferArguments(const Buffer& buffer) {
    std::string text =
        fmt::format("{}, \"{}\"", exprs_.Tuple(buffer->shape), ToString(buffer->dtype));
    if (!buffer->strides.empty()) text += ", strides=" + exprs_.Tuple(buffer->strides);
    if (buffer->elem_offset) text += ", elem_offset=" + exprs_.Expr(buffer->elem_offset);
    if (buffer->scope != "global") text += ", scope=" + Quote(buffer->scope);
    for (const auto& [key, value] : buffer->hints.items()) {
      text += fmt::format(", {}={}", key.view(), exprs_.Value(value));
    }
    return text;
  }

  std::string AnnotationArgument(const Annotations& annotations) {
    return annotations.empty() ? "" : ", annotations=" + exprs_.Value(annotations);
  }

  void MatchBuffer(const Buffer& buffer, const std::string& source) {
    const std::string arguments = BufferArguments(buffer);
    writer_.Line(
        fmt::format("{} = T.match_buffer({}, {})", DefineBuffer(buffer), source, arguments));
  }

  void BlockView(const Buffer& buffer) {
    if (buffer->source) return MatchBuffer(buffer, exprs_.Value(buffer->source));
    const std::string arguments = BufferArguments(buffer) + ", data=" + exprs_.Expr(buffer->data);
    writer_.Line(fmt::format("{} = T.Buffer({})", DefineBuffer(buffer), arguments));
  }

  void AllocBuffers(const BlockNode& block) {
    for (const Buffer& buffer : block.alloc_buffers) {
      const std::string arguments = BufferArguments(buffer);
      writer_.Line(fmt::format("{} = T.{}alloc_buffer({})", DefineBuffer(buffer),
                               current() ? "sblock_" : "", arguments));
    }
  }

  // `last` says that nothing follows in the suite, so a scope may be written without `with`.
  void Statement(const Stmt& stmt, bool last = true) {
    exprs_.InScope([&] {
      last_ = last || writer_.is_listing();
      writer_.At(stmt->origin);
      const std::vector<std::string> own =
          style_ != nullptr ? style_->own_lines(stmt) : std::vector<std::string>();
      for (const std::string& line : own) writer_.Line(line);
      if (own.empty()) DispatchStmt(stmt, [this](const auto& node) { this->Print(node); });
    });
  }

  void Nested(const std::string& head, const Stmt& body) {
    writer_.Suite(head, [&] { Statement(body); });
  }

  // `name = call` around the rest of the suite, or `with call as name:`.
  void Scope(const std::string& call, const std::string& name, const Stmt& body) {
    if (last_) {
      writer_.Line(name.empty() ? call : name + " = " + call);
      Statement(body);
    } else {
      Nested(fmt::format("with {}{}{}", call, name.empty() ? "" : " as ", name), body);
    }
  }

  void Print(const SeqStmtNode& node) {
    for (size_t i = 0; i < node.stmts.size(); ++i)
      Statement(node.stmts[i], i + 1 == node.stmts.size());
  }

  void Print(const BufferStoreNode& node) {
    const std::string target = exprs_.Element(node.buffer, node.indices);
    const auto* sum = node.value.As<BinaryNode>();
    if (style_ != nullptr && sum != nullptr && sum->op == BinaryOp::kAdd &&
        exprs_.Expr(sum->a) == target)
      return writer_.Line(target + " += " + exprs_.Expr(sum->b));
    writer_.Line(target + " = " + exprs_.Expr(node.value));
  }

  void Print(const EvaluateNode& node) {
    writer_.Line(fmt::format("T.evaluate({})", exprs_.Expr(node.value)));
  }

  void Print(const IfThenElseNode& node) {
    Nested("if " + exprs_.Expr(node.condition), node.then_case);
    writer_.At(node.origin);
    if (node.else_case) Nested("else", node.else_case);
  }

  void Print(const WhileNode& node) { Nested("while " + exprs_.Expr(node.condition), node.body); }

  // The perfectly nested plain loops from `first` on whose extents do not use each other.
  static std::vector<const ForNode*> GridFrom(const ForNode& first) {
    std::vector<const ForNode*> grid;
    for (const ForNode* loop = &first; loop != nullptr && IsPlainLoop(*loop);
         loop = loop->body.As<ForNode>()) {
      bool independent = true;
      WalkNodes<VarNode>(loop->end, [&](const VarNode& var) {
        for (const ForNode* outer : grid)
          independent = independent && outer->loop_var.get() != &var;
      });
      if (!independent) break;
      grid.push_back(loop);
    }
    return grid;
  }

  std::string Iterator(const ForNode& loop) {
    std::string bounds = IsConstant(loop.begin, 0) && loop.step == 1
                             ? exprs_.Expr(loop.end)
                             : exprs_.List({loop.begin, loop.end});
    if (loop.kind == ForKind::kSerial && loop.annotations.empty()) {
      return loop.step == 1 ? fmt::format("range({})", bounds)
                            : fmt::format("range({}, {})", bounds, loop.step);
    }
    if (loop.step != 1) bounds += fmt::format(", step={}", loop.step);
    if (loop.kind == ForKind::kThreadBinding) bounds += ", thread=" + Quote(loop.thread);
    return fmt::format("T.{}({}{})", ToString(loop.kind), bounds,
                       AnnotationArgument(loop.annotations));
  }

  void Print(const ForNode& node) {
    std::vector<const ForNode*> loops;
    if (!writer_.is_listing()) loops = GridFrom(node);
    Array<PrimExpr> extents;
    for (const ForNode* loop : loops) extents.push_back(loop->end);
    const std::string iterator =
        loops.size() > 1 ? fmt::format("T.grid({})", exprs_.List(extents)) : Iterator(node);
    if (loops.empty()) loops.push_back(&node);
    std::vector<std::string> names;
    for (const ForNode* loop : loops) {
      names.push_back(exprs_.Define(loop->loop_var, loop->loop_var->name));
      loops_[loop->loop_var.get()] = loop;
    }
    Nested(fmt::format("for {} in {}", fmt::join(names, ", "), iterator), loops.back()->body);
  }

  void Print(const LaunchThreadNode& node) {
    const std::string call =
        fmt::format("T.launch_thread({}, {})", Quote(node.thread), exprs_.Expr(node.extent));
    Scope(call, exprs_.Define(node.var, node.var->name), node.body);
  }

  void Print(const LetStmtNode& node) {
    const std::string value = exprs_.Expr(node.value);
    const std::string name = exprs_.Define(node.var, node.var->name);
    if (!last_) return Scope(fmt::format("T.LetStmt({})", value), name, node.body);
    if (node.var->dtype.is_void()) return Scope(value, name, node.body);
    const std::string type = "T." + ToString(node.var->dtype);
    if (writer_.is_listing()) return Scope(value, name, node.body);
    Scope(value, current() ? fmt::format("{}: T.let[{}]", name, type) : name + ": " + type,
          node.body);
  }

  void Print(const AttrStmtNode& node) {
    if (!node.node)
      return Scope(fmt::format("T.attr({})", exprs_.Value(node.value)), "", node.body);
    Scope(fmt::format("T.attr({}, {}, {})", exprs_.Value(node.node), Quote(node.key),
                      exprs_.Value(node.value)),
          "", node.body);
  }

  void Print(const AssertStmtNode& node) {
    const std::string arguments = exprs_.Expr(node.condition) + ", " + Quote(node.message);
    Scope(last_ ? "assert " + arguments : fmt::format("T.Assert({})", arguments), "", node.body);
  }

  void Print(const AllocateNode& node) {
    const std::string call =
        fmt::format("T.allocate([{}], \"{}\", {}{})", exprs_.List(node.extents),
                    ToString(node.dtype), Quote(node.scope), AnnotationArgument(node.annotations));
    Scope(call, exprs_.Define(node.buffer_var, node.buffer_var->name), node.body);
  }

  void Print(const AllocateConstNode& node) {
    std::vector<std::string> values(writer_.is_listing() ? 1 : node.data->size(), "...");
    for (int64_t i = 0; !writer_.is_listing() && i < node.data->size(); ++i)
      values[i] = ElementLiteral(*node.data, i);
    const std::string call = fmt::format(
        "T.allocate_const([{}], \"{}\", [{}]{})", fmt::join(values, ", "), ToString(node.dtype),
        exprs_.List(node.extents), AnnotationArgument(node.annotations));
    Scope(call, exprs_.Define(node.buffer_var, node.buffer_var->name), node.body);
  }

  void Print(const DeclBufferNode& node) {
    if (node.buffer->source) {
      BlockView(node.buffer);
      return Statement(node.body);
    }
    std::string arguments = BufferArguments(node.buffer);
    if (!node.allocates) arguments += ", data=" + exprs_.Expr(node.buffer->data);
    const char* word = node.allocates && current() ? "alloc_buffer" : "decl_buffer";
    Scope(fmt::format("T.{}({})", word, arguments), DefineBuffer(node.buffer), node.body);
  }

  // Whether `T.axis.remap` would give this axis: it is a loop's variable, over that loop's range.
  bool IsRemap(const BlockAxis& axis) {
    const auto found = loops_.find(axis->value.As<VarNode>());
    return found != loops_.end() && axis->kind <= AxisKind::kReduce &&
           exprs_.List({axis->domain->begin, axis->domain->end}) ==
               exprs_.List({found->second->begin, found->second->end});
  }

  void Axes(const Array<BlockAxis>& axes) {
    if (axes.size() > 1 &&
        std::ranges::all_of(axes, [this](const BlockAxis& axis) { return IsRemap(axis); })) {
      std::string kinds;
      std::vector<std::string> names;
      Array<PrimExpr> values;
      for (const BlockAxis& axis : axes) {
        kinds += axis->kind == AxisKind::kSpatial ? 'S' : 'R';
        names.push_back(exprs_.Define(axis->var, axis->var->name));
        values.push_back(axis->value);
      }
      writer_.Line(fmt::format("{} = T.axis.remap(\"{}\", [{}])", fmt::join(names, ", "), kinds,
                               exprs_.List(values)));
      return;
    }
    for (const BlockAxis& axis : axes) {
      const RangeNode& domain = *axis->domain;
      writer_.Line(fmt::format(
          "{} = T.axis.{}({}, {})", exprs_.Define(axis->var, axis->var->name), ToString(axis->kind),
          IsConstant(domain.begin, 0) ? exprs_.Expr(domain.end)
                                      : exprs_.Tuple({domain.begin, domain.end}),
          exprs_.Expr(axis->value)));
    }
  }

  void Regions(const char* word, const Array<BufferRegion>& regions) {
    const std::string list = exprs_.Value(regions);
    writer_.Line(fmt::format("T.{}({})", word, list.substr(1, list.size() - 2)));
  }

  void Print(const BlockNode& node) {
    writer_.Suite(fmt::format("with T.{}({})", BlockWord(), Quote(node.name)), [&] {
      Axes(node.axes);
      if (node.predicate) writer_.Line(fmt::format("T.where({})", exprs_.Expr(node.predicate)));
      if (!node.annotations.empty()) {
        writer_.Line(fmt::format("T.{}_attr({})", BlockWord(), exprs_.Value(node.annotations)));
      }
      AllocBuffers(node);
      for (const Buffer& buffer : node.match_buffers) BlockView(buffer);
      if (!writer_.is_listing() && (style_ == nullptr || style_->lists_regions)) {
        Regions("reads", node.reads);
        Regions("writes", node.writes);
      }
      if (node.init) {
        writer_.At(node.init->origin);
        Nested("with T.init()", node.init);
      }
      Statement(node.body);
    });
  }

  void Print(const UnknownStmtNode& node) {
    if (node.body) {
      Nested(node.text, node.body);
    } else {
      writer_.Line(node.text);
    }
  }

  ExprPrinter exprs_;
  ScriptWriter& writer_;
  std::unordered_map<const VarNode*, const ForNode*> loops_;
  bool last_ = true;
  const FragmentStyle* style_ = nullptr;
};

}  // namespace

void PrintKernel(const PrimFuncNode& function, Dialect dialect, ScriptWriter& writer) {
  KernelPrinter(dialect, writer).Function(function);
}

void PrintFragment(const Stmt& stmt, Dialect dialect, const FragmentStyle& style,
                   ScriptWriter& writer) {
  KernelPrinter(dialect, writer).Fragment(stmt, style);
}

}  // namespace loopscope::inline ir
