#include "ir/printer/graph_printer.h"

#include "ir/make_expr.h"
#include "ir/printer/expr_printer.h"

namespace loopscope::inline ir {
namespace {

// The elements from `next` on, as lists nested from dimension `axis` down.
std::string NestedLiteral(const NDArrayNode& tensor, size_t axis, int64_t& next) {
  if (axis == tensor.shape().size()) return ElementLiteral(tensor, next++);
  std::vector<std::string> items(tensor.shape()[axis]);
  for (std::string& item : items) item = NestedLiteral(tensor, axis + 1, next);
  return fmt::format("[{}]", fmt::join(items, ", "));
}

class GraphPrinter {
 public:
  GraphPrinter(std::string module_name, Dialect dialect, ScriptWriter& writer)
      : module_name_(std::move(module_name)),
        exprs_(dialect, ExprPrinter::Style::kExact),
        writer_(writer) {}

  void Function(const GraphFuncNode& function) {
    const std::vector<std::string> sizes = exprs_.DeclareFreeVars(BaseFunc(&function));
    std::vector<std::string> params;
    for (const GraphVar& param : function.params)
      params.push_back(Annotated(param, exprs_.Define(param, param->name)));
    std::vector<std::string> options;
    if (!function.attrs.Get("global_symbol")) options.emplace_back("private=True");
    if (!function.is_pure) options.emplace_back("pure=False");
    writer_.Line(options.empty() ? "@R.function"
                                 : fmt::format("@R.function({})", fmt::join(options, ", ")));
    std::string head = fmt::format("def {}({})", function.name, fmt::join(params, ", "));
    if (function.result_type) head += " -> " + Type(function.result_type, true);
    writer_.Suite(head, [&] {
      for (const std::string& line : sizes) writer_.Line(line);
      if (const std::string attrs = exprs_.FunctionAttrs(function); !attrs.empty()) {
        writer_.Line(fmt::format("R.func_attr({})", attrs));
      }
      if (!module_name_.empty()) writer_.Line("cls = " + module_name_);
      Blocks(function.body);
      writer_.At(function.origin);
      writer_.Line("return " + Expr(function.body->result));
    });
  }

 private:
  std::string Annotated(const GraphVar& var, const std::string& name) {
    return var->type ? name + ": " + Type(var->type, true) : name;
  }

  // In an annotation a size is quoted, because its variable may not have been declared.
  std::string Type(const GraphType& type, bool quoted) {
    std::vector<std::string> items;
    if (const auto* tensor = type.As<TensorTypeNode>()) {
      for (const PrimExpr& extent : tensor->shape) {
        const auto constant = ConstantInt(extent);
        const std::string text = constant ? std::to_string(*constant) : exprs_.Expr(extent);
        items.push_back(quoted && !constant ? Quote(text) : text);
      }
      return fmt::format("R.Tensor({}, dtype=\"{}\")", TupleText(items), ToString(tensor->dtype));
    }
    if (const auto* tuple = type.As<TupleTypeNode>()) {
      for (const GraphType& field : tuple->fields) items.push_back(Type(field, quoted));
      return fmt::format("R.Tuple({})", fmt::join(items, ", "));
    }
    return Downcast<Ref<OtherTypeNode>>(type)->text;
  }

  void Blocks(const SeqExpr& body) {
    for (const BindingBlock& block : body->blocks) {
      if (!block->is_dataflow) {
        for (const Binding& binding : block->bindings) Bind(*binding);
        continue;
      }
      writer_.Suite("with R.dataflow()", [&] {
        for (const Binding& binding : block->bindings) Bind(*binding);
        std::vector<std::string> outputs;
        for (const GraphVar& output : block->outputs) outputs.push_back(Expr(output));
        writer_.Line(fmt::format("R.output({})", fmt::join(outputs, ", ")));
      });
    }
  }

  void Bind(const BindingNode& binding) {
    writer_.At(binding.origin);
    const auto* unknown = binding.value.As<UnknownGraphExprNode>();
    if (unknown != nullptr && unknown->is_statement) return writer_.Line(unknown->text);
    // The last variable of a branch already has the name of its conditional.
    if (!exprs_.HasName(binding.var)) exprs_.Define(binding.var, binding.var->name);
    const std::string name = Expr(binding.var);
    if (const auto* branch = binding.value.As<GraphIfNode>()) {
      exprs_.Alias(branch->then_branch->result, name);
      exprs_.Alias(branch->else_branch->result, name);
      writer_.Suite("if " + Expr(branch->condition), [&] { Blocks(branch->then_branch); });
      writer_.Suite("else", [&] { Blocks(branch->else_branch); });
      return;
    }
    const auto* call = binding.value.As<GraphCallNode>();
    const bool typed_by_call = call != nullptr && call->out_type;
    writer_.Line((typed_by_call ? name : Annotated(binding.var, name)) + " = " +
                 Expr(binding.value));
  }

  std::string Expr(const GraphExpr& expr) {
    return DispatchGraphExpr(expr, [&](const auto& node) { return this->Print(node); });
  }

  std::vector<std::string> Exprs(const Array<GraphExpr>& exprs) {
    std::vector<std::string> items;
    for (const GraphExpr& expr : exprs) items.push_back(Expr(expr));
    return items;
  }

  std::string Print(const GraphVarNode& node) { return exprs_.NameOf(ObjectRef(&node), node.name); }
  std::string Print(const TupleNode& node) { return TupleText(Exprs(node.fields)); }
  std::string Print(const TupleGetItemNode& node) {
    return fmt::format("{}[{}]", Expr(node.tuple), node.index);
  }
  std::string Print(const PrimValueNode& node) {
    const bool bare =
        node.value.As<IntImmNode>() != nullptr && node.value->dtype == DataType::Int(32);
    const std::string value = exprs_.Expr(node.value);  // A bare integer would mean an int64 here.
    return fmt::format("R.prim_value({})", bare ? "T.int32(" + value + ")" : value);
  }
  std::string Print(const OperatorCallNode& node) {
    std::string text = node.text[0].str();
    for (size_t i = 0; i < node.args.size(); ++i)
      text += Expr(node.args[i]) + node.text[i + 1].str();
    return text;
  }
  static std::string Print(const UnknownGraphExprNode& node) { return node.text; }
  static std::string Print(const GraphIfNode& /*node*/) {
    throw MisuseError("a conditional must be the value of a binding");
  }

  std::string Print(const ConstantNode& node) const {
    if (writer_.is_listing() && node.data->size() > 1)
      return fmt::format("R.const(..., \"{}\")", ToString(node.data->dtype()));
    int64_t next = 0;
    return fmt::format("R.const({}, \"{}\")", NestedLiteral(*node.data, 0, next),
                       ToString(node.data->dtype()));
  }

  std::string Print(const GraphCallNode& node) {
    const std::string callee = (module_name_.empty() ? "" : "cls.") + node.callee;
    if (!node.out_type) return fmt::format("{}({})", callee, fmt::join(Exprs(node.args), ", "));
    std::vector<std::string> outputs;
    for (const GraphType& output : node.Outputs()) outputs.push_back(Type(output, false));
    const bool several = node.out_type.As<TupleTypeNode>() != nullptr;
    return fmt::format("R.call_tir({}, {}, {}={}{})", callee, TupleText(Exprs(node.args)),
                       exprs_.dialect() == Dialect::kCurrent ? "out_ty" : "out_sinfo",
                       several ? fmt::format("[{}]", fmt::join(outputs, ", ")) : outputs[0],
                       node.tir_vars.empty()
                           ? ""
                           : fmt::format(", tir_vars=R.shape([{}])", exprs_.List(node.tir_vars)));
  }

  std::string module_name_;
  ExprPrinter exprs_;
  ScriptWriter& writer_;
};

}  // namespace

void PrintGraph(const GraphFuncNode& function, const std::string& module_name, Dialect dialect,
                ScriptWriter& writer) {
  GraphPrinter(module_name, dialect, writer).Function(function);
}

}  // namespace loopscope::inline ir
