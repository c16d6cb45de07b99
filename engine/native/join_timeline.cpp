#include "native/join_timeline.h"

#include <fmt/ranges.h>

#include "formats/read_trace.h"
#include "native/clock_fit.h"
#include "platform/files.h"
#include "record/sample_tracks.h"
#include "support/text.h"
#include "trace/combine.h"

namespace loopscope::native {
namespace {

// In a folder, the program may write other files too.
bool MayBeTrace(const std::filesystem::path& path) {
  const std::string name = path.filename();
  return name.ends_with(".json") || name.ends_with(".json.gz") || name.ends_with(".json.zst");
}

class TraceJoiner {
 public:
  TraceJoiner(const SampleTable& samples, Recording& recording, const RecordedSpan& span)
      : samples_(samples), recording_(recording), span_(span) {}

  // Each has a `clock_base` on the wall clock.
  std::vector<Trace> ReadAll(const std::filesystem::path& path) {
    std::vector<Trace> traces;
    for (const std::filesystem::path& file : NewFiles(path)) {
      try {
        Trace trace = ReadTraceFile(file);
        NamingFile(file, [&] { Align(trace); });
        traces.push_back(std::move(trace));
      } catch (const Error& error) {
        if (error.kind() != ErrorKind::kInput) throw;
        recording_.notes.push_back(fmt::format("A trace is not joined: {}.", error.what()));
      }
    }
    return traces;
  }

 private:
  std::vector<std::filesystem::path> NewFiles(const std::filesystem::path& path) {
    namespace fs = std::filesystem;
    // A file's time may lag by a tick of the scheduler.
    constexpr int64_t kTickNanos = 10'000'000;
    std::vector<fs::path> files{path};
    std::error_code failure;
    for (fs::recursive_directory_iterator entry(path, fs::directory_options::skip_permission_denied,
                                                failure);
         !failure && entry != fs::recursive_directory_iterator(); entry.increment(failure)) {
      if (MayBeTrace(entry->path())) files.push_back(entry->path());
    }
    std::erase_if(files, [&](const fs::path& file) {
      return !is_regular_file(file, failure) ||
             platform::TimesOfFile(file).value_or(platform::FileTimes()).modified <
                 span_.begin + span_.to_wall - kTickNanos;
    });
    std::ranges::sort(files, platform::IsBeforeInNaturalOrder);
    if (files.empty())
      recording_.notes.push_back(fmt::format(
          "No trace was written to {} during the recording, so the samples have no operators.",
          path.string()));
    return files;
  }

  void Align(Trace& trace) {
    constexpr int64_t kSlackNanos = 1'000'000'000;
    const bool has_thread = std::ranges::any_of(trace.tracks, [this](const Track& track) {
      return std::ranges::count(samples_.threads, ParseInteger(track.tid),
                                &SampleTable::Thread::tid);
    });
    if (!has_thread) throw InputError("none of its threads has samples");
    int64_t& base = trace.sources[0].clock_base;
    const auto overlaps = [&](int64_t to_wall) {
      return trace.start_time + to_wall < span_.end + span_.to_wall + kSlackNanos &&
             trace.end_time + to_wall > span_.begin + span_.to_wall - kSlackNanos;
    };
    if (const std::optional<OriginBounds> bounds =
            BoundsOfOrigin(trace, span_.is_from_start ? std::optional(span_.begin + span_.to_wall)
                                                      : std::nullopt)) {
      const FittedOrigin origin = FitOrigin(trace, *bounds, TimedFunctions());
      base = origin.wall_time;
      recording_.clock_error_ns = std::max(recording_.clock_error_ns.value_or(0), origin.error_ns);
    } else if (base == 0 && overlaps(span_.to_wall)) {
      base = span_.to_wall;  // It is on the monotonic clock, as the samples are.
    }
    if (!overlaps(base)) throw InputError("its clock cannot be related to that of the samples");
  }

  std::vector<TimedFunction> TimedFunctions() const {
    std::vector<TimedFunction> timed;
    timed.reserve(samples_.size());
    for (size_t row = 0; row < samples_.size(); ++row) {
      timed.push_back({samples_.time[row] + span_.to_wall,
                       samples_.threads[samples_.thread[row]].tid,
                       recording_.places[samples_.address[row]].function});
    }
    return timed;
  }

  const SampleTable& samples_;
  Recording& recording_;
  RecordedSpan span_;
};

}  // namespace

void JoinTimeline(Record& record, const RecordedSpan& span, const std::filesystem::path& traces) {
  if (!record.samples || !record.recording) throw MisuseError("the record is no recording");
  SampleTable& samples = *record.samples;
  Recording& recording = *record.recording;
  const std::vector<Trace> joined =
      traces.empty() ? std::vector<Trace>() : TraceJoiner(samples, recording, span).ReadAll(traces);
  // A trace that states its clock keeps its times.
  const int64_t base = joined.empty() || recording.clock_error_ns ? span.begin + span.to_wall
                                                                  : joined[0].sources[0].clock_base;
  TraceBuilder builder;
  for (const Trace& trace : joined) {
    Source source = trace.sources[0];
    source.clock_base = base;
    if (source.rank && joined.size() > 1) source.label = fmt::format("rank {}", *source.rank);
    AppendTrace(builder, trace, {&source, 1});
  }
  const int64_t shift = span.to_wall - base;
  for (int64_t& time : samples.time) time += shift;
  AddRecordingSpan(builder, fmt::to_string(fmt::join(recording.command, " ")), span.begin + shift,
                   span.end + shift);
  record.trace = std::move(builder).Finish();
}

}  // namespace loopscope::native
