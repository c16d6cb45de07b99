#include <re2/re2.h>

#include "formats/chrome/dialects/dialect.h"

// Tools that merge the traces of several ranks into one file put the rank before each process:
// SGLang writes the id `[TP00] 500`, TraceLens the name `RANK 0 - GPU`, and Loopscope the name
// `rank 0: python (500)` with an id such as `0/500`.

namespace loopscope::inline formats {
namespace {

std::string WorkerOf(const Process& process) {
  static const RE2 kBracketed(R"(^\[([^\]]+)\] )");
  static const RE2 kNumbered(R"((?i)^\[?rank[ _]?(\d+)\b)");
  static const RE2 kExportedId(R"(^\d+/)");
  static const RE2 kExportedName(R"(^(.+?): )");
  std::string word;
  for (const std::string* text : {&process.pid, &process.name}) {
    if (RE2::PartialMatch(*text, kNumbered, &word)) return "rank " + word;
  }
  if (RE2::PartialMatch(process.pid, kBracketed, &word)) return word;
  if (RE2::PartialMatch(process.pid, kExportedId))
    RE2::PartialMatch(process.name, kExportedName, &word);
  return word;
}

bool ClassifyMergedRanks(const Draft& draft) {
  std::vector<std::string> workers;
  workers.reserve(draft.trace.processes.size());
  for (const Process& process : draft.trace.processes) workers.push_back(WorkerOf(process));
  for (Track& track : draft.trace.tracks) {
    if (!workers[track.process].empty()) track.worker = workers[track.process];
  }
  return false;
}

}  // namespace

const Dialect kMergedRanksDialect{ClassifyMergedRanks, nullptr, nullptr};

}  // namespace loopscope::inline formats
