#include "profiler/result_names.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <filesystem>
#include <protozero/pbf_reader.hpp>

#include "ir/visit.h"
#include "passes/kernel_traits.h"

namespace loopscope::inline profiler {
namespace {

// Reads `ModelProto.graph.output[].name`.
std::vector<std::string> OutputNamesIn(protozero::pbf_reader model) {
  constexpr protozero::pbf_tag_type kGraph = 7;
  constexpr protozero::pbf_tag_type kOutput = 12;
  constexpr protozero::pbf_tag_type kName = 1;
  constexpr auto kBytes = protozero::pbf_wire_type::length_delimited;
  std::vector<std::string> names;
  try {
    while (model.next(kGraph, kBytes)) {
      for (protozero::pbf_reader graph = model.get_message(); graph.next(kOutput, kBytes);) {
        protozero::pbf_reader output = graph.get_message();
        names.push_back(output.next(kName, kBytes) ? output.get_string() : "");
      }
    }
  } catch (const protozero::exception&) {
    return {};  // The file has changed since it was read as a program.
  }
  return names;
}

// The file is mapped, so that its weights are passed over without being read.
std::vector<std::string> OutputNamesOfModel(const std::string& path) {
  std::error_code error;
  const size_t size = std::filesystem::file_size(path, error);
  const int file = error ? -1 : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  void* bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (bytes == MAP_FAILED) return {};
  std::vector<std::string> names = OutputNamesIn({static_cast<const char*>(bytes), size});
  munmap(bytes, size);
  return names;
}

using BoundValues = std::map<const GraphVarNode*, GraphExpr>;

// A variable that is bound to a tuple of others has their names. The items of any other tuple `t`
// are `t.0`, `t.1` and so on, as those of a parameter are.
void AddResultNames(const GraphExpr& value, const BoundValues& bound,
                    std::vector<std::string>& names) {
  if (const auto* tuple = value.As<TupleNode>()) {
    for (const GraphExpr& field : tuple->fields) AddResultNames(field, bound, names);
    return;
  }
  const auto* var = value.As<GraphVarNode>();
  if (var == nullptr) return void(names.emplace_back());
  if (const auto found = bound.find(var);
      found != bound.end() && found->second.As<TupleNode>() != nullptr)
    return AddResultNames(found->second, bound, names);
  const auto* type = var->type.As<TupleTypeNode>();
  if (type == nullptr) return names.push_back(var->name);
  for (size_t item = 0; item < type->fields.size(); ++item)
    names.push_back(fmt::format("{}.{}", var->name, item));
}

}  // namespace

std::vector<std::string> ResultNames(const Program& program, const Entry& entry) {
  std::vector<std::string> names;
  if (const auto* graph = entry.function.As<GraphFuncNode>()) {
    if (program.is_model) return OutputNamesOfModel(program.path);
    BoundValues bound;
    WalkBindings(graph->body,
                 [&](const Binding& binding) { bound[binding->var.get()] = binding->value; });
    AddResultNames(graph->body->result, bound, names);
    return names;
  }
  const auto kernel = Downcast<PrimFunc>(entry.function);
  const KernelTraits traits = AnalyseKernel(kernel);
  for (size_t index = 0; index < kernel->params.size(); ++index) {
    if (traits.params[index].written) names.push_back(kernel->params[index]->name());
  }
  return names;
}

}  // namespace loopscope::inline profiler
