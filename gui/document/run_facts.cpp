#include "document/run_facts.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "analysis/statistics.h"
#include "attribution/frame_times.h"
#include "document/node_text.h"
#include "document/qt_text.h"
#include "profiler/compare_results.h"
#include "trace/slice_args.h"

namespace loopscope::gui {

QString RunFacts::SpreadText(const std::vector<int64_t>& samples) {
  const Spread<int64_t> spread = SpreadOf(samples);
  return tr("%1 median (%2 to %3)")
      .arg(DurationText(spread.median), DurationText(spread.min), DurationText(spread.max));
}

QString RunFacts::LaunchText(const LaunchCosts::Times& times) {
  return tr("%1 to launch and %2 in all, medians of %n run(s)", nullptr,
            static_cast<int>(times.wall_ns.size()))
      .arg(DurationText(SpreadOf(times.launch_ns).median),
           DurationText(SpreadOf(times.wall_ns).median));
}

QString RunFacts::InputsText(const RunInfo& run) {
  QStringList given;
  for (const InputRecord& input : run.inputs) {
    if (!input.file.empty()) given << tr("%1 from %2").arg(ToQt(input.name), ToQt(input.file));
  }
  const auto made_up = static_cast<int>(std::ssize(run.inputs) - given.size());
  if (made_up > 0) given << tr("%1 made up with seed %2").arg(made_up).arg(run.settings.seed);
  return given.empty() ? tr("none") : given.join(QStringLiteral(", "));
}

QString RunFacts::CheckText(const CheckResult& check) {
  return (check.passed ? tr("agree with reference (error %1, limit %2)")
                       : tr("DIFFER from reference (error %1, limit %2)"))
      .arg(check.relative_error, 0, 'g', 2)
      .arg(check.tolerance);
}

QStringList RunFacts::UnexpectedResults(const RunInfo& run) {
  QStringList phrases;
  for (size_t index = 0; index < run.expected.size(); ++index) {
    const ExpectedResult& result = run.expected[index];
    if (result.check.passed) continue;
    QString title = QString::number(index);
    if (!result.name.empty()) title = tr("%1 (%2)").arg(title, ToQt(result.name));
    phrases
        << tr("result %1 differs from %2 (error %3, limit %4): at [%5] it is %6, and should be %7")
               .arg(title, ToQt(result.file), QString::number(result.check.relative_error, 'g', 2),
                    QString::number(result.check.tolerance),
                    ToQt(fmt::to_string(fmt::join(result.worst_index, ", "))),
                    ToQt(result.worst_value), ToQt(result.worst_expected));
  }
  return phrases;
}

QString RunFacts::ResultsText(const RunInfo& run) {
  QStringList parts;
  if (run.check) parts << CheckText(*run.check);
  if (!run.expected.empty()) {
    std::vector<CheckResult> checks;
    checks.reserve(run.expected.size());
    for (const ExpectedResult& result : run.expected) checks.push_back(result.check);
    const CheckResult worst = WorstCheck(checks);
    parts << (worst.passed ? tr("agree with the expected ones (error %1, limit %2)")
                           : tr("DIFFER from the expected ones (error %1, limit %2)"))
                 .arg(worst.relative_error, 0, 'g', 2)
                 .arg(worst.tolerance);
  }
  return parts.empty() ? tr("not checked") : parts.join(QStringLiteral("; "));
}

QString RunFacts::LoadText(const MachineLoad& load) {
  return tr("%1 of %2 lost to other work; %3 of CPU time, %Ln involuntary switch(es)", nullptr,
            static_cast<int>(load.involuntary_switches))
      .arg(ShareText(load.lost_share()), DurationText(load.wall_ns), DurationText(load.cpu_ns));
}

QString RunFacts::Warning(const Record& record) {
  if (!record.run || !record.run->disturbed) return {};
  const MachineLoad load = record.run->load.value_or(MachineLoad());
  const QString share = ShareText(load.lost_share());
  QString cause =
      tr("Other processes took %1 of its time. Run it again when they have finished.").arg(share);
  if (load.stolen_share.value_or(0) > load.lost_share() / 2) {
    cause = tr("The hypervisor gave %1 of its time to other virtual machines. Run it again later.")
                .arg(share);
  } else if (load.throttled_ns.value_or(0) > load.lost_ns / 2) {
    cause = tr("A CPU quota stopped it for %1 of its time. Use fewer threads, or raise the quota.")
                .arg(share);
  }
  return tr("This run is disturbed: the machine was too busy to trust its times. %1").arg(cause);
}

QString RunFacts::WhyNoChange(const Record& before, const Record& after) {
  if (before.is_disturbed() && after.is_disturbed())
    return tr("No change is reported, because a busy machine disturbed both runs.");
  if (before.is_disturbed())
    return tr("No change is reported, because a busy machine disturbed the earlier run.");
  if (after.is_disturbed())
    return tr("No change is reported, because a busy machine disturbed the later run.");
  return {};
}

QString RunFacts::RangeText(const Attribution& times) {
  if (times.whole_ns() <= 0)
    return tr("The range has no timed step and no sampled run, so no loop has a time in it.");
  return tr("Totals in the range, on all threads: %1 of measured time, with %Ln sample(s).",
            nullptr, static_cast<int>(times.samples()))
      .arg(DurationText(times.whole_ns()));
}

QString RunFacts::SizeText(const Trace& trace) {
  if (trace.tracks.empty() && !trace.tables.empty()) {
    size_t rows = 0;
    for (const Table& table : trace.tables) rows += table.rows.size();
    return tr("%Ln row(s), without start times", nullptr, static_cast<int>(rows));
  }
  const auto slices = std::ranges::count_if(trace.slices.flags, [](uint8_t flags) {
    return (flags & (slice_flag::kAsync | slice_flag::kInstant)) == 0;
  });
  return tr("%Ln slice(s) over %1", nullptr, static_cast<int>(slices))
      .arg(DurationText(trace.end_time - trace.start_time));
}

QString RunFacts::Headline(const Record& record) {
  if (const std::optional<RunInfo>& run = record.run) {
    return tr("%1: %2 over %n repeat(s)", nullptr, static_cast<int>(run->wall_ns.size()))
        .arg(ToQt(run->settings.function), SpreadText(run->wall_ns));
  }
  if (record.ahead)
    return tr("%n kernel(s) compiled for %1. Nothing has run.", nullptr,
              static_cast<int>(std::ranges::count_if(
                  record.ahead->kernels, [](const KernelRecord& one) { return !one.blocker; })))
        .arg(ToQt(record.ahead->architecture));
  if (!record.pipeline.empty())
    return tr("%n pass(es).", nullptr, static_cast<int>(record.pipeline.size()));
  if (record.has_program() && record.trace.size() > 0) return NodeText::Totals(NodeProfile(record));
  if (record.has_program())
    return tr("%n frame(s). Nothing has run yet.", nullptr,
              static_cast<int>(record.program.frames.size()));
  const Trace& trace = record.trace;
  if (trace.problems.empty()) return SizeText(trace);
  return tr("%1. %n kind(s) of problem: see Problems.", nullptr,
            static_cast<int>(trace.problems.size()))
      .arg(SizeText(trace));
}

QList<RunFacts::Fact> RunFacts::OfTrace(const Trace& trace) {
  constexpr size_t kLongestValue = 2000;
  if (trace.sources.empty()) return {};
  QStringList producers;
  for (const Source& source : trace.sources) producers << ToQt(source.producer);
  producers.removeDuplicates();
  QList<Fact> facts{{tr("Producer"), producers.join(QStringLiteral(", "))},
                    {tr("Size"), SizeText(trace)}};
  if (!trace.tracks.empty()) facts.append({tr("Tracks"), QString::number(trace.tracks.size())});
  if (const auto work = std::ranges::count_if(
          trace.slices.flags, [](uint8_t flags) { return flags & slice_flag::kOnDevice; }))
    facts.append({tr("GPU work"),
                  tr("%L1 of %L2 linked to a launch").arg(trace.launches.all().size()).arg(work)});
  for (const Source& source : trace.sources)
    facts.append({trace.sources.size() > 1 ? ToQt(source.label) : tr("File"),
                  ToQt(std::filesystem::path(source.path).filename().string())});
  if (trace.sources.size() > 1) return facts;
  for (const auto& [key, json] : trace.sources[0].metadata) {
    const bool is_text = json.starts_with('"') && json.size() < kLongestValue;
    facts.append({ToQt(key), ToQt(is_text ? ValueText(Json::parse(json, nullptr, false))
                                          : json.substr(0, kLongestValue))
                                 .simplified()});
  }
  return facts;
}

QString RunFacts::SamplingText(const Record& record, const RunInfo& run) {
  if (run.sampling.method.empty()) return tr("none");
  int64_t samples = run.sampling.maths_samples;
  for (const KernelRecord& kernel : run.kernels) {
    if (kernel.is_sampled())
      samples = std::reduce(kernel.listings.back().samples.begin(),
                            kernel.listings.back().samples.end(), samples);
  }
  QString count = QLocale().toString(static_cast<qlonglong>(samples));
  if (record.samples) count = tr("%1 (%L2 lost)").arg(count).arg(record.samples->lost);
  QString text = tr("%1 over %Ln run(s), one each %2 while timed", nullptr,
                    static_cast<int>(run.sampling.runs))
                     .arg(count)
                     .arg(DurationText(run.sampling.period_ns));
  if (run.sampling.maths_samples > 0)
    text += tr("; %L1 in maths calls of no known loop").arg(run.sampling.maths_samples);
  return text;
}

QList<RunFacts::Fact> RunFacts::Conditions(const Record& record, const RunInfo& run) {
  QStringList backends;
  for (const CallSite& site : CallSites(record)) backends << ToQt(site.backend);
  backends.removeDuplicates();
  backends.sort();
  QString method = run.settings.serialised ? tr("timers, serialised") : tr("timers");
  if (run.settings.cuda_graph && run.launch_costs) method = tr("timers, in replayed graphs");
  if (run.sampling.method == "perf") method = tr("%1, and perf events for loops").arg(method);
  if (run.sampling.method == "timer") method = tr("%1, and timer signals for loops").arg(method);
  QList<Fact> facts{
      {tr("Function"), ToQt(run.settings.function)},
      {tr("Backend"), backends.empty() ? tr("none") : backends.join(QStringLiteral(", "))},
      {tr("Threads"), (run.settings.pin_threads ? tr("%1, pinned") : tr("%1, not pinned"))
                          .arg(run.settings.threads)},
      {tr("Caches"), run.settings.cold_cache ? tr("cold") : tr("warm")},
      {tr("Inputs"), InputsText(run)},
      {tr("Method"), method},
      {tr("Processor"), ToQt(run.machine.processor)}};
  if (!run.machine.gpu.empty()) facts.append({tr("GPU"), ToQt(run.machine.gpu)});
  for (const auto& [name, value] : run.settings.dims)
    facts.append({tr("Size %1").arg(ToQt(name)), QString::number(value)});
  return facts;
}

QList<RunFacts::Fact> RunFacts::Differences(const Record& before, const Record& after) {
  if (!before.run || !after.run) return {};
  const auto with_shapes = [](const Record& record, const RunInfo& run) {
    QStringList types;
    for (const InputRecord& input : run.inputs) types << ToQt(input.type);
    return Conditions(record, run) << Fact{tr("Shapes"), types.join(QStringLiteral(", "))};
  };
  const QList<Fact> old = with_shapes(before, *before.run);
  QList<Fact> differences;
  for (const Fact& fact : with_shapes(after, *after.run)) {
    const auto same = std::ranges::find(old, fact.name, &Fact::name);
    if (same != old.end() && same->value != fact.value)
      differences.append({fact.name, tr("%1 → %2").arg(same->value, fact.value)});
  }
  return differences;
}

QList<RunFacts::Fact> RunFacts::Of(const Record& record) {
  if (record.ahead) return {{tr("Compiled for"), ToQt(record.ahead->architecture)}};
  if (!record.run) return OfTrace(record.trace);
  const RunInfo& run = *record.run;
  QList<Fact> results{
      {tr("Wall time"), SpreadText(run.wall_ns)},
      {tr("Profiling off"), SpreadText(run.unprofiled_wall_ns)},
      {tr("Overhead"),
       tr("%1%, median of %n pair(s)", nullptr, static_cast<int>(run.wall_ns.size()))
           .arg(QString::asprintf("%+.1f",
                                  100 * (MedianRatio(run.wall_ns, run.unprofiled_wall_ns) - 1)))},
      {tr("Samples"), SamplingText(record, run)},
      {tr("Results"), ResultsText(run)},
      {tr("In kernels"), tr("%1 of wall time").arg(ShareText(KernelShare(record)))},
      {tr("Compile"), run.cached_kernels == 0
                          ? DurationText(run.compile_ns)
                          : tr("%1, with %n kernel(s) from the cache", nullptr, run.cached_kernels)
                                .arg(DurationText(run.compile_ns))},
      {tr("First run"), run.first_run_checked
                            ? tr("%1, with bounds checks").arg(DurationText(run.first_run_ns))
                            : DurationText(run.first_run_ns)}};
  if (run.load) results.append({tr("Machine"), LoadText(*run.load)});
  if (run.trials_ns > 0) results.append({tr("Trials"), DurationText(run.trials_ns)});
  if (const std::optional<LaunchCosts>& costs = run.launch_costs) {
    results.append({tr("Plain launches"), LaunchText(costs->plain)});
    results.append({tr("Graph replay"), LaunchText(costs->graph)});
  }
  return results + Conditions(record, run);
}

}  // namespace loopscope::gui
