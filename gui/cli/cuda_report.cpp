#include "cli/cuda_report.h"

#include "backend/loader.h"
#include "cli/table.h"
#include "cli/usage.h"
#include "document/qt_text.h"
#include "passes/blockers.h"

namespace loopscope {
namespace {

Json CodeJson(const DeviceCode& code) {
  Json result{{"launches", Json::array()}};
  for (const DeviceCode::Function& function : code.functions) {
    result["launches"].push_back({{"function", function.name},
                                  {"grid", function.grid},
                                  {"block", function.block},
                                  {"registers", function.registers},
                                  {"shared_bytes", function.shared_bytes},
                                  {"local_bytes", function.local_bytes}});
  }
  for (const auto& [key, listing] :
       {std::pair("source", &code.source), std::pair("ptx", &code.assembly)})
    result[key] = {{"text", listing->text}, {"frames", listing->frames}, {"lines", listing->lines}};
  return result;
}

}  // namespace

Json CudaJson(const Program& program, const std::string& architecture) {
  BackendLoader loader;
  const BackendStatus cuda = loader.Load("cuda");
  if (cuda.loaded == nullptr) throw InputError("{}", cuda.reason);
  Json kernels = Json::array();
  for (const Entry& entry : program.Entries()) {
    if (entry.function.As<PrimFuncNode>() == nullptr) continue;
    Json kernel{{"name", entry.name}, {"line", entry.function->origin.position.line}};
    try {
      for (const Blocker& blocker : FindBlockers(entry.module, entry.function)) {
        if (!blocker.is_of_cpu) throw InputError(blocker.position, "{}", blocker.message);
      }
      kernel.update(
          CodeJson(cuda.loaded->CompileAhead(Downcast<PrimFunc>(entry.function), architecture)));
    } catch (const Error& error) {
      // Only an architecture is refused without a line, and that stops every kernel.
      if (error.kind() == ErrorKind::kInput && error.position().line == 0) throw;
      kernel["blocker"] = {{"line", error.position().line}, {"message", error.message()}};
    }
    kernels.push_back(std::move(kernel));
  }
  return kernels;
}

void PrintCuda(const Json& kernels) {
  QList<QStringList> rows{{Cli::tr("Launch"), Cli::tr("Grid"), Cli::tr("Block"),
                           Cli::tr("Registers"), Cli::tr("Shared bytes"), Cli::tr("Local bytes")}};
  for (const Json& kernel : kernels) {
    if (kernel.contains("blocker")) continue;
    fmt::print("{}\n", kernel["source"]["text"].get<std::string>());
    for (const Json& launch : kernel["launches"]) {
      rows.append(
          {ToQt(launch["function"].get<std::string>()),
           ToQt(fmt::to_string(fmt::join(launch["grid"].get<std::vector<std::string>>(), " x "))),
           ToQt(fmt::to_string(fmt::join(launch["block"].get<std::vector<int>>(), " x ")))});
      for (const char* key : {"registers", "shared_bytes", "local_bytes"})
        rows.back() << QString::number(launch[key].get<int>());
    }
  }
  PrintTable("lllrrr", rows);
}

}  // namespace loopscope
