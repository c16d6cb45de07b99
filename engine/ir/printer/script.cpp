#include "ir/printer/script.h"

#include "ir/printer/graph_printer.h"
#include "ir/printer/kernel_printer.h"

namespace loopscope::inline ir {
namespace {

void PrintFunction(const BaseFunc& function, const std::string& module_name, Dialect dialect,
                   ScriptWriter& writer) {
  writer.At(function->origin);
  if (const auto* kernel = function.As<PrimFuncNode>()) {
    PrintKernel(*kernel, dialect, writer);
  } else {
    PrintGraph(*Downcast<GraphFunc>(function), module_name, dialect, writer);
  }
}

void PrintModule(const IRModuleNode& module, Dialect dialect, ScriptWriter& writer) {
  writer.At(module.origin);
  writer.Line("@I.ir_module");
  writer.Suite("class " + module.name, [&] {
    for (const String& member : module.verbatim) writer.Line(member.str());
    for (size_t i = 0; i < module.functions.size(); ++i) {
      if (i > 0 || !module.verbatim.empty()) writer.Line("");
      PrintFunction(module.functions[i], module.name, dialect, writer);
    }
  });
}

void PrintRoot(const ObjectRef& root, Dialect dialect, ScriptWriter& writer) {
  if (const auto* module = root.As<IRModuleNode>()) return PrintModule(*module, dialect, writer);
  PrintFunction(Downcast<BaseFunc>(root), "", dialect, writer);
}

}  // namespace

std::string PrintScript(const Array<ObjectRef>& roots, Dialect dialect) {
  ScriptWriter writer;
  writer.Line("from tvm.script import ir as I");
  writer.Line("from tvm.script import relax as R");
  writer.Line(
      fmt::format("from tvm.script import {} as T", dialect == Dialect::kClassic ? "tir" : "tirx"));
  for (const ObjectRef& root : roots) {
    writer.Line("");
    writer.Line("");
    PrintRoot(root, dialect, writer);
  }
  return std::move(writer).Take().text;
}

Listing PrintListing(const Array<ObjectRef>& roots, Dialect dialect) {
  ScriptWriter writer(true);
  for (const ObjectRef& root : roots) PrintRoot(root, dialect, writer);
  return std::move(writer).Take();
}

std::string BriefText(const ObjectRef& node) {
  ExprPrinter printer(Dialect::kClassic, ExprPrinter::Style::kBrief);
  if (const auto* buffer = node.As<BufferNode>()) {
    return fmt::format("{}: {}[{}]", buffer->name, ToString(buffer->dtype),
                       printer.List(buffer->shape));
  }
  if (const auto* tensor = node.As<TensorTypeNode>()) {
    return fmt::format("{}[{}]", ToString(tensor->dtype), printer.List(tensor->shape));
  }
  if (const auto* tuple = node.As<TupleTypeNode>()) return BriefText(tuple->fields);
  if (const auto* other = node.As<OtherTypeNode>()) return other->text;
  if (const auto* var = node.As<GraphVarNode>()) return var->name;
  if (const auto* tensor = node.As<NDArrayNode>())
    return TensorTypeText(tensor->dtype(), tensor->shape());
  if (const auto* param = node.As<ParamNode>()) {
    return param->buffer ? BriefText(param->buffer)
                         : param->name() + ": " + ToString(param->var->dtype);
  }
  if (const auto* function = node.As<BaseFuncNode>()) return function->name;
  if (const auto* binding = node.As<BindingNode>()) return binding->var->name;
  if (const auto* axis = node.As<BlockAxisNode>()) {
    return fmt::format("{} = {}({}, {})", axis->var->name, ToString(axis->kind),
                       printer.Value(axis->domain), printer.Expr(axis->value));
  }
  if (const auto* store = node.As<BufferStoreNode>()) {
    return printer.Element(store->buffer, store->indices) + " = " + printer.Expr(store->value);
  }
  if (const auto* array = node.As<ArrayNode>()) {
    std::vector<std::string> items;
    for (const ObjectRef& item : array->items) {
      items.push_back(BriefText(item));
      if (items.back().empty()) return "";
    }
    return fmt::format("[{}]", fmt::join(items, ", "));
  }
  return printer.Value(node);
}

}  // namespace loopscope::inline ir
