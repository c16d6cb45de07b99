#include "schedule/script/extract.h"

#include <fmt/ranges.h>

#include "ir/make_expr.h"
#include "ir/printer/kernel_printer.h"
#include "ir/visit.h"
#include "schedule/schedule.h"

namespace loopscope::schedule {
namespace {

// In a model, LLVM cuts a loop of 48 lanes into vectors. In a script, as in TVM, it is one vector,
// and only those with a power of two of lanes stay in registers.
PrimFunc InPowersOfTwo(const PrimFunc& kernel) {
  Schedule schedule(kernel);
  for (const LoopSite& site : Draft(kernel).Loops()) {
    const auto lanes = static_cast<uint64_t>(ConstantInt(site.loop->TripCount()).value_or(1));
    if (site.loop->kind != ForKind::kVectorized || lanes < 16 || std::has_single_bit(lanes))
      continue;
    schedule.Try(fmt::format("split {} {}", schedule.draft().NameOf(site.loop->loop_var),
                             std::bit_floor(lanes)));
  }
  return schedule.Finish();
}

// `name` itself, unless it is the title of one of a model's calls.
std::string KernelOfCall(const Program& program, std::string name) {
  for (const Entry& entry : program.Entries()) {
    const auto* graph = entry.function.As<GraphFuncNode>();
    if (graph == nullptr) continue;
    WalkBindings(graph->body, [&](const Binding& binding) {
      const auto* call = binding->value.As<GraphCallNode>();
      if (call == nullptr) return;
      const auto title = program.call_titles.find(call->origin.frame());
      if (title != program.call_titles.end() && title->second == name) name = call->callee;
    });
  }
  return name;
}

}  // namespace

std::string ExtractKernel(const Program& program, const std::string& kernel_or_call) {
  const std::string name = KernelOfCall(program, kernel_or_call);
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
  auto own =
      make_object<PrimFuncNode>(*(found->attrs.Get(kFromOperators) ? InPowersOfTwo(found) : found));
  own->attrs = {{"global_symbol", String(found->name)}};
  for (const auto& [key, value] : found->attrs.items())
    own->attrs.Set(key.view() == kFromOperators ? String(kVectorMaths) : key, value);
  const Dialect dialect = program.is_model ? Dialect::kCurrent : program.dialect;
  ScriptWriter writer;
  writer.Line(fmt::format("from tvm.script import {} as T\n\n",
                          dialect == Dialect::kClassic ? "tir" : "tirx"));
  PrintKernel(*own, dialect, writer);
  return std::move(writer).Take().text;
}

}  // namespace loopscope::schedule
