#include "native/open_perf_data.h"

#include "analysis/statistics.h"
#include "formats/perf/perf_data.h"
#include "native/describe_samples.h"
#include "native/join_timeline.h"
#include "platform/clocks.h"
#include "platform/files.h"
#include "record/sample_tracks.h"

namespace loopscope::native {
namespace {

using PerfCounts = platform::PerfRecordFormat::Counts;

// While a thread runs, the time from one of its samples to the next is what the period took.
void EstimatePeriods(SampleTable& samples) {
  constexpr double kLongestNanos = 1e11;
  std::vector<std::optional<int64_t>> last(samples.threads.size());
  std::vector<double> rates;
  for (size_t row = 0; row < samples.size(); ++row) {
    if (const auto before = std::exchange(last[samples.thread[row]], samples.time[row]))
      rates.push_back(static_cast<double>(samples.time[row] - *before) /
                      static_cast<double>(samples.period[row]));
  }
  const double nanos_each = rates.empty() ? 1 : SpreadOf(std::move(rates)).median;
  for (int64_t& period : samples.period)
    period = std::llround(std::clamp(static_cast<double>(period) * nanos_each, 1.0, kLongestNanos));
}

std::vector<std::string> NotesOnEvents(const PerfData& data) {
  const platform::PerfRecordFormat& format = data.format();
  const std::string event = data.event_name().empty() ? "one event" : data.event_name();
  std::vector<std::string> notes;
  if (format.counts() == PerfCounts::kCycles)
    notes.emplace_back("Shares are of cycles, and times are estimated from them.");
  if (format.counts() == PerfCounts::kOtherEvents)
    notes.push_back(
        fmt::format("Shares are of {}, which is not time. The times shown mean nothing.", event));
  if (data.other_samples() > 0)
    notes.push_back(fmt::format("{} samples of events other than {} are left out.",
                                data.other_samples(), event));
  if (format.has_stacks()) return notes;
  notes.push_back(
      std::string(
          format.has_call_chains()
              ? "Its stacks come from frame pointers, which most code lacks, so a call "
                "may be charged to no loop or to an outer one"
              : "It has no stacks, so a call such as one to expf is not charged to its loop") +
      ". `perf record --call-graph dwarf` or `loopscope record` gives true stacks.");
  return notes;
}

Record DescribePerfData(ByteSource& bytes, const std::filesystem::path& path,
                        const Progress& progress) {
  PerfData data(bytes, progress);
  if (!data.format().has_times())
    throw InputError("its samples have no times. Record it without perf's --no-timestamp");
  const std::unique_ptr<BinaryTools> tools = LoadBinaryTools();
  CodeImages images(*tools, false);
  const std::optional<platform::FileTimes> times = platform::TimesOfFile(path);
  const int64_t written_at = times ? times->modified : platform::WallNanos();
  SampleCollector collector(images, [=](int64_t) { return written_at; }, data.build_ids());
  data.Replay(collector, progress);
  CollectedSamples collected = std::move(collector).Finish();
  SampleTable& samples = collected.samples;
  if (samples.size() == 0)
    throw InputError("this perf.data has no samples{}",
                     data.problems().empty() ? "" : " before the place where it is damaged");
  if (data.format().counts() != PerfCounts::kNanoseconds) EstimatePeriods(samples);
  const RecordedSpan span{samples.time.front() - samples.period.front(), samples.time.back()};
  const auto kernel = data.build_ids().find("[kernel.kallsyms]");
  Record record = DescribeSamples(
      std::move(collected), images,
      {.has_monotonic_times = data.format().is_on_monotonic_clock(),
       .kernel_build_id = kernel != data.build_ids().end() ? kernel->second : "",
       .is_since_boot = written_at > platform::WallNanos() - platform::MonotonicNanos()},
      {.command = data.arguments(),
       .method = "perf.data",
       .processor = data.processor(),
       .notes = NotesOnEvents(data)});
  JoinTimeline(record, span);
  record.trace.sources[0] = {path, path.filename(), "perf"};
  for (const Problem& problem : data.problems()) MergeProblem(record.trace.problems, problem);
  AddSampleTracks(record);
  return record;
}

}  // namespace

Record OpenPerfData(ByteSource& bytes, const std::filesystem::path& path,
                    const Progress& progress) {
  return NamingFile(path, [&] { return DescribePerfData(bytes, path, progress); });
}

}  // namespace loopscope::native
