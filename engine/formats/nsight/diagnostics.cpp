#include "formats/nsight/diagnostics.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "support/json.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

constexpr int64_t kWarningSeverity = 2;
constexpr int64_t kErrorSeverity = 3;

// A message about one of these concerns data that is not read.
constexpr auto kUnreadSubjects =
    std::to_array<std::string_view>({"sampl", "backtrace", "symbol", "context switch", "scheduling",
                                     "metrics", "opengl", "vulkan", "page fault"});
// A warning has no code, so only its words tell whether events are missing or wrong.
constexpr auto kWordsOfDoubt = std::to_array<std::string_view>(
    {"not all", "lost", "dropped", "discarded", "missing", "incomplete", "truncated", "overflow",
     "limit on", "not supported", "unsupported", "fail", "correctly", "incorrect", "inaccurate",
     "corrupt", "wrong"});

bool MentionsAny(std::string_view text, const auto& words) {
  return std::ranges::any_of(
      words, [text](std::string_view word) { return text.find(word) != text.npos; });
}

// "nvtx" for "no nvtx events collected. does the process use nvtx?", and otherwise nothing.
std::string_view UnusedApi(std::string_view text) {
  constexpr std::string_view kBefore = "no ";
  if (!text.starts_with(kBefore)) return "";
  text.remove_prefix(kBefore.size());
  const size_t end = text.find(" events collected");
  return end == text.npos ? "" : text.substr(0, end);
}

}  // namespace

void NoteNsightWarnings(std::span<const NsightDiagnostic> diagnostics, bool has_device_work,
                        std::vector<Problem>& problems) {
  constexpr size_t kMaxQuotes = 5;
  constexpr size_t kLongestQuote = 300;
  // A launcher or a data loader is warned that it may have lost events of an API that it never
  // used. The same warning about CUDA matters if no process has any work to show.
  std::map<int64_t, std::set<std::string>> unused_apis;
  for (const NsightDiagnostic& diagnostic : diagnostics) {
    const std::string api(UnusedApi(Lowered(diagnostic.text)));
    if (!api.empty() && (has_device_work || api != "cuda"))
      unused_apis[diagnostic.process].insert(api);
  }

  int64_t count = 0;
  std::vector<std::string> quotes;
  bool has_more = false;
  for (const int64_t severity : {kErrorSeverity, kWarningSeverity}) {
    for (const NsightDiagnostic& diagnostic : diagnostics) {
      if (diagnostic.severity != severity) continue;
      const std::string text = Lowered(diagnostic.text);
      if (MentionsAny(text, kUnreadSubjects)) continue;
      if (severity == kWarningSeverity &&
          (!MentionsAny(text, kWordsOfDoubt) || MentionsAny(text, unused_apis[diagnostic.process])))
        continue;
      ++count;
      // As a JSON string, a quote is valid UTF-8 whatever the file holds.
      const std::string quote = JsonText(Abbreviate(diagnostic.text, kLongestQuote));
      if (std::ranges::count(quotes, quote) > 0) continue;
      has_more = quotes.size() == kMaxQuotes;
      if (!has_more) quotes.push_back(quote);
    }
  }
  NoteProblem(problems, ProblemKind::kProducerWarnings, count,
              fmt::format("{}{}", fmt::join(quotes, "; "), has_more ? "; and others" : ""));
}

}  // namespace loopscope::inline formats
