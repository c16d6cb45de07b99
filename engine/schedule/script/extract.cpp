#include "schedule/script/extract.h"

#include <fmt/ranges.h>

#include "ir/make_expr.h"
#include "ir/printer/kernel_printer.h"

namespace loopscope::schedule {

std::string ExtractKernel(const Program& program, const std::string& name) {
  std::vector<std::string> names;
  PrimFunc found;
  for (const Entry& entry : program.Entries()) {
    const auto* kernel = entry.function.As<PrimFuncNode>();
    if (kernel != nullptr) names.push_back(entry.name);
    if (kernel != nullptr && (entry.name == name || (!found && kernel->name == name)))
      found = PrimFunc(kernel);
  }
  if (!found && names.empty()) throw InputError("the program has no kernels");
  if (!found)
    throw InputError("{}choose a kernel with --function: {}",
                     name.empty() ? "" : fmt::format("there is no kernel {}; ", name),
                     fmt::join(names, ", "));
  // From now on it is the user's, so it gets advice. It keeps the maths functions that it had.
  auto own = make_object<PrimFuncNode>(*found);
  own->attrs = {{"global_symbol", String(found->name)}};
  for (const auto& [key, value] : found->attrs.items())
    own->attrs.Set(key.view() == kFromOperators ? String(kVectorMaths) : key, value);
  ScriptWriter writer;
  writer.Line(fmt::format("from tvm.script import {} as T\n\n",
                          program.dialect == Dialect::kClassic ? "tir" : "tirx"));
  PrintKernel(*own, program.dialect, writer);
  return std::move(writer).Take().text;
}

}  // namespace loopscope::schedule
