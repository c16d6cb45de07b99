#include "report/results/run_facts.h"

#include <fmt/ranges.h>
#include <algorithm>
#include <iterator>
#include <numeric>
#include <set>
#include <sstream>

#include "analysis/memory/moments.h"
#include "analysis/statistics.h"
#include "attribution/compare_records.h"
#include "attribution/frame_times.h"
#include "report/results/nodes.h"
#include "report/results/recording_facts.h"
#include "report/results/stacks.h"
#include "support/overloaded.h"
#include "support/text.h"
#include "trace/slice_args.h"

namespace loopscope::report {
namespace {

std::string ErrorText(double relative_error) { return fmt::format("{:.2g}", relative_error); }

// With each run of white space as one space.
std::string OnOneLine(std::string_view text) {
  std::istringstream words{std::string(text)};
  return fmt::to_string(fmt::join(std::istream_iterator<std::string>(words),
                                  std::istream_iterator<std::string>(), " "));
}

Message SpreadText(const std::vector<int64_t>& samples) {
  const Spread<int64_t> spread = SpreadOf(samples);
  return Tr("%1 median (%2 to %3)")
      .Arg(TimeText(spread.median), TimeText(spread.min), TimeText(spread.max));
}

Message LaunchCostText(const LaunchCosts::Times& times) {
  return Tr("%1 to launch and %2 in all, medians of %n run(s)", times.wall_ns.size())
      .Arg(TimeText(SpreadOf(times.launch_ns).median), TimeText(SpreadOf(times.wall_ns).median));
}

Message InputsText(const RunInfo& run) {
  Messages given;
  for (const InputRecord& input : run.inputs) {
    if (!input.file.empty()) given.push_back(Tr("%1 from %2").Arg(input.name, input.file));
  }
  const auto made_up = static_cast<int>(run.inputs.size() - given.size());
  if (made_up > 0)
    given.push_back(Tr("%1 made up with seed %2").Arg(made_up).Arg(run.settings.seed));
  return given.empty() ? Tr("none") : Join(given);
}

Message ResultsText(const RunInfo& run) {
  Messages parts;
  if (run.check) parts.push_back(CheckText(*run.check, JudgeOf(run)));
  if (!run.expected.empty()) {
    std::vector<CheckResult> checks;
    checks.reserve(run.expected.size());
    for (const ExpectedResult& result : run.expected) checks.push_back(result.check);
    const CheckResult worst = WorstCheck(checks);
    parts.push_back((worst.passed ? Tr("agree with the expected ones (error %1, limit %2)")
                                  : Tr("DIFFER from the expected ones (error %1, limit %2)"))
                        .Arg(ErrorText(worst.relative_error))
                        .Arg(worst.tolerance));
  }
  return parts.empty() ? Tr("not checked") : Join(parts, "; ");
}

Message LoadText(const MachineLoad& load) {
  return Tr("%1 of %2 lost to other work; %3 of CPU time, %Ln involuntary switch(es)",
            load.involuntary_switches)
      .Arg(ShareText(load.lost_share()), TimeText(load.wall_ns), TimeText(load.cpu_ns));
}

Message SizeText(const Trace& trace) {
  if (trace.sources.size() == 1 && trace.sources[0].stacks)
    return StacksText(*trace.sources[0].stacks);
  if (const MemoryHistory* device = FullestDevice(trace);
      device != nullptr && trace.is_of_snapshots())
    return Tr("%Ln event(s), with a peak of %1", device->last())
        .Arg(BytesText(device->BytesAt(PeakOf(*device))));
  if (trace.tracks.empty() && !trace.tables.empty()) {
    size_t rows = 0;
    for (const trace::Table& table : trace.tables) rows += table.rows.size();
    return Tr("%Ln row(s), without start times", rows);
  }
  const auto slices = std::ranges::count_if(trace.slices.flags, [](uint8_t flags) {
    return (flags & (slice_flag::kAsync | slice_flag::kInstant)) == 0;
  });
  return Tr("%Ln slice(s) over %1", slices).Arg(TimeText(trace.end_time - trace.start_time));
}

Facts TraceFacts(const Trace& trace) {
  constexpr size_t kLongestValue = 2000;
  if (trace.sources.empty()) return {};
  Messages producers;
  for (const Source& source : trace.sources) producers.emplace_back(source.producer);
  producers = WithoutRepeats(producers);
  Facts facts{{Tr("Producer"), Join(producers)}, {Tr("Size", "of a trace"), SizeText(trace)}};
  if (!trace.tracks.empty()) facts.push_back({Tr("Tracks"), std::to_string(trace.tracks.size())});
  if (const auto work = std::ranges::count_if(
          trace.slices.flags, [](uint8_t flags) { return flags & slice_flag::kOnDevice; }))
    facts.push_back(
        {Tr("GPU work"),
         Tr("%L1 of %L2 linked to a launch").Arg(trace.launches.all().size()).Arg(work)});
  for (const Source& source : trace.sources)
    facts.push_back({trace.sources.size() > 1 ? Message(source.label) : Tr("File"),
                     std::filesystem::path(source.path).filename().string()});
  if (trace.sources.size() > 1) return facts;
  for (const auto& [key, json] : trace.sources[0].metadata) {
    const bool is_text = json.starts_with('"') && json.size() < kLongestValue;
    facts.push_back({key, OnOneLine(is_text ? ValueText(Json::parse(json, nullptr, false))
                                            : json.substr(0, kLongestValue))});
  }
  return facts;
}

Facts RunConditions(const Record& record, const RunInfo& run) {
  std::set<std::string> backends;
  for (const CallSite& site : CallSites(record)) backends.insert(site.backend);
  Message method = run.settings.serialised ? Tr("timers, serialised") : Tr("timers");
  if (run.settings.cuda_graph && run.launch_costs) method = Tr("timers, in replayed graphs");
  if (run.is_on_runtime()) method = Tr("ONNX Runtime's profiler");
  if (run.sampling.method == "perf") method = Tr("%1, and perf events for loops").Arg(method);
  if (run.sampling.method == "timer") method = Tr("%1, and timer signals for loops").Arg(method);
  Facts facts{
      {Tr("Function"), run.settings.function},
      {Tr("Backend"), backends.empty() ? Tr("none") : Join({backends.begin(), backends.end()})},
      {Tr("Threads"), (run.settings.pin_threads ? Tr("%1, pinned") : Tr("%1, not pinned"))
                          .Arg(run.settings.threads)},
      {Tr("Caches"), run.settings.cold_cache ? Tr("cold") : Tr("warm")},
      {Tr("Inputs"), InputsText(run)},
      {Tr("Method"), method},
      {Tr("Processor"), run.machine.processor}};
  if (!run.machine.gpu.empty()) facts.push_back({Tr("GPU"), run.machine.gpu});
  Messages versions;
  for (const auto& [backend, version] : run.versions)
    versions.emplace_back(fmt::format("{} {}", backend, version));
  if (!versions.empty()) facts.push_back({Tr("Libraries"), Join(versions)});
  for (const auto& [name, value] : run.settings.dims)
    facts.push_back({Tr("Size %1").Arg(name), std::to_string(value)});
  return facts;
}

Facts FactsOfRun(const Record& record, const RunInfo& run) {
  Facts results{
      {Tr("Wall time"), SpreadText(run.wall_ns)},
      {Tr("Profiling off"), SpreadText(run.unprofiled_wall_ns)},
      {Tr("Overhead"),
       (run.is_on_runtime() ? Tr("%1%, of %n run(s) against as many after them", run.wall_ns.size())
                            : Tr("%1%, median of %n pair(s)", run.wall_ns.size()))
           .Arg(fmt::format("{:+.1f}",
                            100 * (MedianRatio(run.wall_ns, run.unprofiled_wall_ns) - 1)))},
      {Tr("Samples"), SamplingText(record, run)},
      {Tr("Results"), ResultsText(run)},
      {Tr("In kernels"), Tr("%1 of wall time").Arg(ShareText(KernelShare(record)))},
      {Tr("Compile"), run.cached_kernels == 0
                          ? TimeText(run.compile_ns)
                          : Tr("%1, with %n kernel(s) from the cache", run.cached_kernels)
                                .Arg(TimeText(run.compile_ns))},
      {Tr("First run"), run.first_run_checked
                            ? Tr("%1, with bounds checks").Arg(TimeText(run.first_run_ns))
                            : TimeText(run.first_run_ns)}};
  if (run.runtime && !run.is_on_runtime())
    results.push_back({Tr("ONNX Runtime"), SpreadText(run.runtime->wall_ns)});
  if (run.load) results.push_back({Tr("Machine"), LoadText(*run.load)});
  if (run.trials_ns > 0) results.push_back({Tr("Trials"), TimeText(run.trials_ns)});
  if (const std::optional<LaunchCosts>& costs = run.launch_costs) {
    results.push_back({Tr("Plain launches"), LaunchCostText(costs->plain)});
    results.push_back({Tr("Graph replay"), LaunchCostText(costs->graph)});
  }
  for (Fact& condition : RunConditions(record, run)) results.push_back(std::move(condition));
  return results;
}

}  // namespace

Facts FactsOf(const Record& record) {
  const Contents contents = ContentsOf(record);
  if (const auto* opened = std::get_if<OpenedRun>(&contents))
    return FactsOfRun(record, opened->run);
  if (const auto* opened = std::get_if<OpenedRecording>(&contents)) return RecordingFacts(*opened);
  if (const auto* opened = std::get_if<OpenedCompilation>(&contents))
    return {{Tr("Compiled for"), opened->compiled.architecture}};
  return TraceFacts(record.trace);
}

Facts RunDifferences(const Record& before, const Record& after) {
  if (!before.run || !after.run) return {};
  const auto with_shapes = [](const Record& record, const RunInfo& run) {
    Messages types;
    for (const InputRecord& input : run.inputs) types.emplace_back(input.type);
    Facts facts = RunConditions(record, run);
    facts.push_back({Tr("Shapes"), Join(types)});
    return facts;
  };
  const Facts old = with_shapes(before, *before.run);
  Facts differences;
  for (const Fact& fact : with_shapes(after, *after.run)) {
    const auto same = std::ranges::find(old, fact.name, &Fact::name);
    if (same != old.end() && same->value != fact.value)
      differences.push_back({fact.name, Tr("%1 → %2").Arg(same->value, fact.value)});
  }
  return differences;
}

Message RecordHeadline(const Record& record) {
  return std::visit(
      Overloaded{
          [](const OpenedRun& opened) {
            return Tr("%1: %2 over %n repeat(s)", opened.run.wall_ns.size())
                .Arg(opened.run.settings.function, SpreadText(opened.run.wall_ns));
          },
          [](const OpenedCompilation& opened) {
            const auto is_compiled = [](const KernelRecord& kernel) { return !kernel.blocker; };
            return Tr("%n kernel(s) compiled for %1. Nothing has run.",
                      std::ranges::count_if(opened.compiled.kernels, is_compiled))
                .Arg(opened.compiled.architecture);
          },
          [](const OpenedRecording& opened) { return RecordingHeadline(opened); },
          [](const OpenedDumps& opened) { return Tr("%n pass(es).", opened.passes.size()); },
          [&](const OpenedModelProfile&) { return ProfileTotals(NodeProfile(record)); },
          [](const OpenedProgram& opened) {
            return Tr("%n frame(s). Nothing has run yet.", opened.program.frames.size());
          },
          [](const OpenedTraces& opened) {
            if (opened.trace.problems.empty()) return SizeText(opened.trace);
            return Tr("%1. %n kind(s) of problem: see Problems.", opened.trace.problems.size())
                .Arg(SizeText(opened.trace));
          }},
      ContentsOf(record));
}

std::string JudgeOf(const RunInfo& run) {
  return run.checked_against.empty() ? "reference" : run.checked_against;
}

Message CheckText(const CheckResult& check, const std::string& judge) {
  return (check.passed ? Tr("agree with %1 (error %2, limit %3)")
                       : Tr("DIFFER from %1 (error %2, limit %3)"))
      .Arg(judge, ErrorText(check.relative_error), check.tolerance);
}

Messages UnexpectedResults(const RunInfo& run) {
  Messages phrases;
  for (size_t index = 0; index < run.expected.size(); ++index) {
    const ExpectedResult& result = run.expected[index];
    if (result.check.passed) continue;
    Message title = std::to_string(index);
    if (!result.name.empty()) title = Tr("%1 (%2)").Arg(title, result.name);
    phrases.push_back(
        Tr("result %1 differs from %2 (error %3, limit %4): at [%5] it is %6, and should be %7")
            .Arg(title, result.file, ErrorText(result.check.relative_error), result.check.tolerance,
                 fmt::to_string(fmt::join(result.worst_index, ", ")), result.worst_value,
                 result.worst_expected));
  }
  return phrases;
}

Message SamplingText(const Record& record, const RunInfo& run) {
  if (run.sampling.method.empty()) return Tr("none");
  int64_t samples = run.sampling.maths_samples;
  for (const KernelRecord& kernel : run.kernels) {
    if (kernel.is_sampled())
      samples = std::reduce(kernel.listings.back().samples.begin(),
                            kernel.listings.back().samples.end(), samples);
  }
  Message count = GroupDigits(std::to_string(samples));
  if (record.samples) count = Tr("%1 (%L2 lost)").Arg(count).Arg(record.samples->lost);
  Message text =
      (run.is_on_runtime() ? Tr("%1 over %Ln untimed run(s), one each %2", run.sampling.runs)
                           : Tr("%1 over %Ln run(s), one each %2 while timed", run.sampling.runs))
          .Arg(count)
          .Arg(TimeText(run.sampling.period_ns));
  if (run.sampling.maths_samples > 0)
    text = Join({text, Tr("; %L1 in maths calls of no known loop").Arg(run.sampling.maths_samples)},
                "");
  return text;
}

Message DisturbanceWarning(const Record& record) {
  if (!record.run || !record.run->disturbed) return {};
  const MachineLoad load = record.run->load.value_or(MachineLoad());
  const Message share = ShareText(load.lost_share());
  Message cause =
      Tr("Other processes took %1 of its time. Run it again when they have finished.").Arg(share);
  if (load.stolen_share.value_or(0) > load.lost_share() / 2) {
    cause = Tr("The hypervisor gave %1 of its time to other virtual machines. Run it again later.")
                .Arg(share);
  } else if (load.throttled_ns.value_or(0) > load.lost_ns / 2) {
    cause = Tr("A CPU quota stopped it for %1 of its time. Use fewer threads, or raise the quota.")
                .Arg(share);
  }
  const bool has_chosen = !record.run->trials.empty() &&
                          record.run->settings.backends == std::vector<std::string>{"auto"};
  if (has_chosen)
    cause = Sentences(
        {Tr("The backends were chosen by their times, so that choice cannot be trusted either."),
         cause});
  return Tr("This run is disturbed: the machine was too busy to trust its times. %1").Arg(cause);
}

Message WhyNoChange(const Record& before, const Record& after) {
  if (before.is_disturbed() && after.is_disturbed())
    return Tr("No change is reported, because a busy machine disturbed both runs.");
  if (before.is_disturbed())
    return Tr("No change is reported, because a busy machine disturbed the earlier run.");
  if (after.is_disturbed())
    return Tr("No change is reported, because a busy machine disturbed the later run.");
  if (before.run && after.run && HaveUnlikeProfilers(before, after))
    return Tr("No change of a call or a loop is reported, because the two profilers add different "
              "overheads. With profiling off, the median step goes from %1 to %2.")
        .Arg(TimeText(SpreadOf(before.run->unprofiled_wall_ns).median),
             TimeText(SpreadOf(after.run->unprofiled_wall_ns).median));
  return {};
}

Message RangeText(const Attribution& times) {
  if (times.whole_ns() <= 0)
    return Tr("The range has no timed step and no sampled run, so no loop has a time in it.");
  return Tr("Totals in the range, on all threads: %1 of measured time, with %Ln sample(s).",
            times.samples())
      .Arg(TimeText(times.whole_ns()));
}

}  // namespace loopscope::report
