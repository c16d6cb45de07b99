#include "cli/commands/memory.h"

#include "analysis/stack_profiles.h"
#include "cli/subcommands.h"
#include "report/results/memory.h"
#include "report/results/memory_history.h"
#include "report/results/recording_advice.h"
#include "support/text.h"

namespace loopscope::cli {
namespace {

int64_t TimeInHistory(const MemoryHistory& history, int64_t from_start) {
  if (!history.has_times)
    throw InputError("the snapshot has no times. Give --at the number of an event, such as '#100'");
  const int64_t length = history.TimeOf(history.last()) - history.origin;
  if (from_start < 0 || from_start > length)
    throw InputError("that time is outside the history of {}, which lasts {}", history.device,
                     FormatDuration(static_cast<double>(length)));
  return history.origin + from_start;
}

// A device that a rank only touched has a few segments, and would bury the one that it works on.
std::vector<const MemoryHistory*> DevicesByPeak(const MemorySnapshot& snapshot) {
  std::vector<const MemoryHistory*> devices;
  devices.reserve(snapshot.devices.size());
  for (const MemoryHistory& device : snapshot.devices) devices.push_back(&device);
  std::ranges::stable_sort(devices, std::greater(),
                           [](const MemoryHistory* one) { return one->BytesAt(PeakOf(*one)); });
  return devices;
}

}  // namespace

void AddMomentOption(Options& options) {
  options.Add("at",
              Tr("The moment whose memory is shown: peak, end, oom, a time from the start, or #N "
                 "for the Nth event. Default: peak."),
              "MOMENT");
}

Moment PeakAskedFor(const MemoryHistory& history, const Options& options) {
  TimeSpan range = kAllTime;
  if (const std::optional<int64_t> from = options.Duration("from"))
    range.begin = TimeInHistory(history, *from);
  if (const std::optional<int64_t> to = options.Duration("to"))
    range.end =
        TimeInHistory(history, std::min(*to, history.TimeOf(history.last()) - history.origin));
  if (range.begin > range.end) throw InputError("the range must start before it ends");
  return PeakOf(history, range);
}

Moment MomentAskedFor(const MemoryHistory& history, const Options& options) {
  const std::string word = options.Has("at") ? options.Text("at") : "peak";
  if (word == "end") return history.last();
  // A device that did not fail is shown at its peak.
  if (word == "oom" && !history.failures.empty()) return history.failures.back().moment;
  if (word == "peak" || word == "oom") return PeakAskedFor(history, options);
  if (word.starts_with('#')) {
    const int64_t event = ParseInteger(word.substr(1)).value_or(-1);
    if (event < 0 || event > history.last())
      throw InputError("--at: {} has the events #0 to #{}", history.device, history.last());
    return static_cast<Moment>(event);
  }
  const std::optional<int64_t> time = ParseDuration(word);
  if (!time)
    throw InputError("--at takes peak, end, oom, a time such as 1.5ms, or #N, not '{}'", word);
  return static_cast<Moment>(history.allocated.IndexAt(TimeInHistory(history, *time)));
}

namespace {

// Each device counts its own times and events, so those can name a moment of only one.
StackProfile MemoryAskedFor(const std::vector<NamedHistory>& devices, const Options& options) {
  const std::string word = options.Has("at") ? options.Text("at") : "peak";
  const bool is_of_each = (word == "peak" || word == "end" || word == "oom") &&
                          !options.Has("from") && !options.Has("to");
  const auto fullest = std::ranges::max_element(
      devices, {}, [](const auto& one) { return one.history->BytesAt(PeakOf(*one.history)); });
  const bool wants_failed = word == "oom" && std::ranges::any_of(devices, [](const auto& one) {
                              return !one.history->failures.empty();
                            });
  return StacksOfDevices(devices, [&](const MemoryHistory& history) {
    const bool is_wanted =
        wants_failed ? !history.failures.empty() : is_of_each || &history == fullest->history;
    return is_wanted ? std::optional(MomentAskedFor(history, options)) : std::nullopt;
  });
}

}  // namespace

std::optional<StackProfile> StacksAskedFor(const Trace& trace, const StepChoice& choice,
                                           const Options& options) {
  if (trace.is_of_stacks() && (choice.from || choice.to))
    throw InputError("sampled stacks have no times, so they have no range");
  if (trace.is_of_stacks()) return StacksOf(trace);
  if (trace.is_of_snapshots()) return MemoryAskedFor(SnapshotDevices(trace), options);
  if (!options.Has("memory") && !options.Has("at")) return std::nullopt;
  const Analysis analysis(trace, choice);
  const auto histories = FindMemoryHistories(analysis);
  if (histories.empty()) throw InputError("{}", report::WithoutMemory(trace).Text());
  std::vector<NamedHistory> devices;
  std::vector<NamedHistory> hosts;
  for (const auto& [place, history] : histories) {
    const std::string rank = analysis.LabelAmongRanks(place.first);
    (place.second == "CPU" ? hosts : devices)
        .push_back({rank.empty() ? place.second : rank + ": " + place.second, &history});
  }
  return MemoryAskedFor(devices.empty() ? hosts : devices, options);
}

void AddSnapshots(const Trace& trace, const Options& options, report::RowLimit limit,
                  bool has_peers, report::Report& report, const report::MomentChoice& choose) {
  for (const Source& source : trace.sources) {
    if (!source.memory) continue;
    if (source.memory->devices.empty()) report.Say(Tr("The snapshot has no memory on any device."));
    report.Add({.key = "devices"});
    for (const MemoryHistory* device : DevicesByPeak(*source.memory)) {
      const Moment peak = PeakAskedFor(*device, options);
      report::AddSnapshotDevice(*device, report::SnapshotTitle(source, *device, has_peers), peak,
                                choose ? choose(*device) : peak, limit, report);
    }
  }
}

int MemoryCommand(Options& options) {
  AddMomentOption(options);
  AnalysisCommand command(options, 20);
  report::Report memory;
  const auto moment_of = [&](const MemoryHistory& history) {
    return MomentAskedFor(history, options);
  };
  command.ForEachFile([&](const Trace& trace) {
    if (trace.is_of_snapshots())
      return AddSnapshots(trace, options, command.top(), command.has_several(), memory, moment_of);
    AddMemoryUse(Analysis(trace, command.choice()), command.top(), command.has_several(), memory,
                 options.Has("at") ? moment_of : report::MomentChoice());
  });
  return command.Finish(std::move(memory));
}

}  // namespace loopscope::cli
