#include "formats/trace_origin.h"

#include <re2/re2.h>

#include <ctime>

#include "platform/files.h"
#include "support/text.h"

namespace loopscope::inline formats {

// ONNX Runtime names its file after the local time, creates it, and then starts its clock.
std::optional<OriginBounds> BoundsOfOrigin(const Trace& trace) {
  constexpr int64_t kMillisecond = 1'000'000;
  // A file's times lag by up to a tick of the scheduler, and creating it takes a moment.
  constexpr int64_t kSlack = 15 * kMillisecond;
  const Source& source = trace.sources[0];
  if (source.producer != "ONNX Runtime") return std::nullopt;
  const std::optional<platform::FileTimes> times = platform::TimesOfFile(source.path);
  if (times && times->created) return OriginBounds{*times->created, *times->created + kSlack};

  static const RE2 kName(R"(_(\d{4})-(\d\d)-(\d\d)_(\d\d)-(\d\d)-(\d\d)(?:_(\d{3}))?\.json$)");
  std::tm local{.tm_isdst = -1};
  std::string milliseconds;
  if (!RE2::PartialMatch(source.path, kName, &local.tm_year, &local.tm_mon, &local.tm_mday,
                         &local.tm_hour, &local.tm_min, &local.tm_sec, &milliseconds))
    return std::nullopt;
  local.tm_year -= 1900;
  local.tm_mon -= 1;
  const int64_t named =
      (std::mktime(&local) * 1000 + ParseInteger(milliseconds).value_or(0)) * kMillisecond;
  return OriginBounds{named, named + kSlack + (milliseconds.empty() ? 1000 * kMillisecond : 0)};
}

}  // namespace loopscope::inline formats
