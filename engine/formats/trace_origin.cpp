#include "formats/trace_origin.h"

#include <re2/re2.h>

#include <ctime>

#include "platform/files.h"
#include "support/text.h"

// ONNX Runtime names its file after the local time, creates it, and then starts its clock.

namespace loopscope::inline formats {
namespace {

constexpr int64_t kNanosPerMillisecond = 1'000'000;
// A file's times lag by up to a tick of the scheduler, and creating it takes a moment.
constexpr int64_t kCreationSlack = 15 * kNanosPerMillisecond;

std::optional<OriginBounds> BoundsInName(const std::string& path) {
  static const RE2 kName(R"(_(\d{4})-(\d\d)-(\d\d)_(\d\d)-(\d\d)-(\d\d)(?:_(\d{3}))?\.json$)");
  std::tm local{.tm_isdst = -1};
  std::string milliseconds;
  if (!RE2::PartialMatch(path, kName, &local.tm_year, &local.tm_mon, &local.tm_mday, &local.tm_hour,
                         &local.tm_min, &local.tm_sec, &milliseconds))
    return std::nullopt;
  local.tm_year -= 1900;
  local.tm_mon -= 1;
  const int64_t named =
      (std::mktime(&local) * 1000 + ParseInteger(milliseconds).value_or(0)) * kNanosPerMillisecond;
  return OriginBounds{
      named, named + kCreationSlack + (milliseconds.empty() ? 1000 * kNanosPerMillisecond : 0)};
}

}  // namespace

std::optional<OriginBounds> BoundsOfOrigin(const Trace& trace, std::optional<int64_t> started_at) {
  const Source& source = trace.sources[0];
  const std::optional<platform::FileTimes> times = platform::TimesOfFile(source.path);
  if (source.producer != "ONNX Runtime" || !times) return std::nullopt;
  const int64_t latest = times->modified - trace.end_time + kCreationSlack;
  // A file that was copied, or written over an older one, was not created when the clock started.
  const int64_t created = times->created.value_or(0);
  for (const std::optional<OriginBounds>& bounds :
       {std::optional(OriginBounds{created, created + kCreationSlack}),
        BoundsInName(source.path)}) {
    if (bounds && bounds->earliest > 0 && bounds->earliest <= latest &&
        bounds->latest >= started_at.value_or(0))
      return bounds;
  }
  return started_at && *started_at < latest ? std::optional(OriginBounds{*started_at, latest})
                                            : std::nullopt;
}

}  // namespace loopscope::inline formats
