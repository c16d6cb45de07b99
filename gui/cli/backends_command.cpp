#include "backend/loader.h"
#include "cli/commands.h"
#include "cli/table.h"

namespace loopscope::gui {

int BackendsCommand(Usage& usage) {
  usage.AddJsonOption();
  usage.Parse();
  BackendLoader loader;
  Json list = Json::array();
  QList<QStringList> rows{{Cli::tr("Backend"), Cli::tr("Available"), Cli::tr("Permutation"),
                           Cli::tr("Dynamic shapes"), Cli::tr("Float16"), Cli::tr("Reason")}};
  const auto word = [](bool answer) { return answer ? Cli::tr("yes") : Cli::tr("no"); };
  for (const std::string& id : loader.Ids()) {
    const BackendStatus status = loader.Load(id);
    const bool available = status.backend != nullptr;
    const bool permutation = available && status.backend->config().supportPermutation();
    const bool dynamic = available && status.backend->config().supportDynamicTensor();
    const bool float16 = available && status.backend->config().supportFP16();
    list.push_back({{"id", id},
                    {"available", available},
                    {"reason", status.reason},
                    {"supportPermutation", permutation},
                    {"supportDynamicTensor", dynamic},
                    {"supportFP16", float16}});
    rows.append({ToQt(id), word(available), word(permutation), word(dynamic), word(float16),
                 ToQt(status.reason)});
  }
  if (usage.Has("json")) {
    PrintJson({{"backends", std::move(list)}});
  } else {
    PrintTable("llllll", rows);
  }
  return kExitDone;
}

}  // namespace loopscope::gui
