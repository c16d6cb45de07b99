#include "report/results/run.h"

#include "analysis/statistics.h"
#include "attribution/frame_times.h"
#include "report/results/diagnosis.h"
#include "report/results/differences.h"
#include "report/results/loops.h"
#include "report/results/model_totals.h"
#include "report/results/nodes.h"
#include "report/results/recording_advice.h"
#include "report/results/run_facts.h"

namespace loopscope::report {
namespace {

constexpr double kLeastShownShare = 0.02;  // Of a layer or a type of operator.

// It is null for a run that did not record how busy its machine was.
Value IsDisturbed(const Record& record) {
  if (!record.run || (!record.run->load && !record.run->disturbed)) return nullptr;
  return record.run->disturbed;
}

Fields LoadFields(const std::optional<MachineLoad>& load) {
  if (!load) return {{"load", nullptr}};
  return Under("load", {{"wall_ns", load->wall_ns},
                        {"cpu_ns", load->cpu_ns},
                        {"involuntary_switches", load->involuntary_switches},
                        {"waited_ns", load->waited_ns},
                        {"others_ns", load->others_ns},
                        {"throttled_ns", load->throttled_ns},
                        {"stolen_share", load->stolen_share},
                        {"lost_share", load->lost_share()}});
}

// What both reports say of how far the times can be trusted.
Fields TrustFields(const Record& record, const RunInfo& run, const Attribution& times) {
  const Sampling& sampling = run.sampling;
  return Fields{{"disturbed", IsDisturbed(record)}} + LoadFields(run.load) +
         Under("sampling", {{"method", sampling.method},
                            {"why_not_perf", sampling.why_not_perf},
                            {"period_ns", sampling.period_ns},
                            {"runs", sampling.runs},
                            {"samples", times.samples()},
                            {"maths_samples", sampling.maths_samples},
                            {"lost", record.samples ? Value(record.samples->lost) : nullptr}});
}

Fields SpreadFields(std::string_view key, const std::vector<int64_t>& samples) {
  const Spread<int64_t> spread = SpreadOf(samples);
  return Under(key, {{"median", spread.median}, {"min", spread.min}, {"max", spread.max}});
}

Fields CheckFields(const CheckResult& check) {
  return {{"passed", check.passed},
          {"relative_error", check.relative_error},
          {"tolerance", check.tolerance}};
}

Fields ExpectFields(const std::vector<ExpectedResult>& expected) {
  std::vector<CheckResult> checks;
  Table results;
  for (const ExpectedResult& result : expected) {
    const Fields worst = result.check.passed
                             ? Fields{{"worst", nullptr}}
                             : Under("worst", {{"index", Value::Data(result.worst_index)},
                                               {"value", result.worst_value},
                                               {"expected", result.worst_expected}});
    results.Add(Fields{{"name", Value::TextOrNull(result.name)}, {"file", result.file}} +
                CheckFields(checks.emplace_back(result.check)) + worst);
  }
  return Under("expect", CheckFields(WorstCheck(checks)) + Fields{{"results", std::move(results)}});
}

void AddRunData(const Record& record, const RunInfo& run, Report& report) {
  Table inputs;
  for (const InputRecord& input : run.inputs)
    inputs.Add({{"name", input.name}, {"type", input.type}, {"made_up", input.file.empty()}});
  Table notes;
  for (const Remark& note : run.notes) notes.Add({{"line", note.line}, {"message", note.message}});
  report.Set({{"function", run.settings.function},
              {"repeats", run.wall_ns.size()},
              {"threads", run.settings.threads},
              {"compile_ns", run.compile_ns},
              {"cached_kernels", run.cached_kernels},
              {"first_run_ns", run.first_run_ns}});
  report.Set(SpreadFields("wall_ns", run.wall_ns) +
             SpreadFields("unprofiled_wall_ns", run.unprofiled_wall_ns));
  report.Set({{"overhead", MedianRatio(run.wall_ns, run.unprofiled_wall_ns) - 1},
              {"kernel_share", KernelShare(record)},
              {"cold_cache", run.settings.cold_cache},
              {"pin_threads", run.settings.pin_threads},
              {"inputs", std::move(inputs)},
              {"notes", std::move(notes)}});
  report.Set(
      {{"clock_hz", run.machine.clock_hz}, {"cache_bytes", Value::Data(run.machine.cache_bytes)}});
  report.Set(run.counters
                 ? Under("counters", {{"cycles", run.counters->cycles},
                                      {"instructions", run.counters->instructions},
                                      {"level1_misses", run.counters->level1_misses},
                                      {"last_level_misses", run.counters->last_level_misses}})
                 : Fields{{"counters", nullptr}});
  if (run.settings.measure_roofs) report.Set({{"roofs", nullptr}});
  if (const std::optional<Roofs>& roofs = run.roofs)
    report.Set(Under("roofs", {{"flops", roofs->flops},
                               {"memory_bytes", roofs->memory_bytes},
                               {"cache_bytes", roofs->cache_bytes}}));
  if (!run.machine.gpu.empty()) report.Set({{"gpu", run.machine.gpu}});
  if (const std::optional<LaunchCosts>& costs = run.launch_costs) {
    for (const auto& [key, times] : {std::pair("launch_costs.plain", &costs->plain),
                                     std::pair("launch_costs.graph", &costs->graph)})
      report.Set(Under(key, SpreadFields("launch_ns", times->launch_ns) +
                                SpreadFields("wall_ns", times->wall_ns)));
  }
  report.Set({{"versions", Value::Data(run.versions)}});
  if (run.runtime)
    report.Set(Under("onnxruntime", Fields{{"library", run.runtime->library}} +
                                        SpreadFields("wall_ns", run.runtime->wall_ns)));
  if (run.check)
    report.Set(Under("check", CheckFields(*run.check) + Fields{{"against", JudgeOf(run)}}));
  if (!run.expected.empty()) report.Set(ExpectFields(run.expected));
}

// A model has hundreds of calls, so people get only its costliest.
void AddCalls(const Record& record, Report& report) {
  constexpr size_t kCallsOfModel = 20;
  const RuntimeComparison runtime(record);
  const std::vector<CallSite> sites = CallSites(record);
  const bool is_model =
      std::ranges::any_of(sites, [](const CallSite& site) { return site.node != nullptr; });
  Table table{.key = "calls", .layout = Table::Layout::kWhole};
  int left_out = 0;
  for (const CallSite& site : sites) {
    const bool is_opaque = !site.implementation.empty();
    const Message backend = is_opaque ? Tr("%1 (opaque)").Arg(site.backend) : site.backend;
    const Message remark =
        site.is_layout
            ? Message()
            : CallRemark(runtime, site.frame, site.node != nullptr ? site.node->caveat : "");
    const bool is_shown = !is_model || table.rows.size() < kCallsOfModel;
    left_out += is_shown ? 0 : 1;
    Fields fields{{"name", Tr("Call"), site.name},
                  {"kernel", site.kernel},
                  {"node", site.node != nullptr ? Value(site.node->name) : nullptr},
                  {"frame", site.frame},
                  {"line", Tr("Line"), site.line},
                  {"backend", Tr("Backend"), Value(site.backend).ShownAs(backend)},
                  {"count", Tr("Count"), site.count},
                  {"total_ns", Value::Time(site.total_ns)},
                  {Tr("Mean"), Value::Time(site.total_ns / site.count)},
                  {Tr("Share"), Value::Fraction(site.share)},
                  {"opaque", is_opaque ? site.implementation : Value()},
                  {"layout_change", site.is_layout ? true : Value()},
                  {"transfer", site.is_transfer ? true : Value()},
                  {"fallback", site.fallback.empty() ? Value() : site.fallback}};
    if (!remark.empty()) fields.emplace_back("note", Tr("Note"), remark);
    table.Add(std::move(fields),
              {{.frame = site.frame}, 0, is_shown ? Audience::kAll : Audience::kPrograms});
  }
  report.Add(std::move(table));
  if (left_out > 0) report.AddLine(Tr("Cheaper calls, which --json has too: %1").Arg(left_out));
}

}  // namespace

Report ProfileReport(const Record& record, const RunInfo& run, const Record* baseline) {
  const Attribution times(record);
  const Message why_no_change = baseline != nullptr ? WhyNoChange(*baseline, record) : Message();
  LoopChanges changes;
  if (baseline != nullptr) changes = CompareTimes(*baseline, Attribution(*baseline), record, times);

  Report report;
  report.Say(DisturbanceWarning(record));
  report.Say(why_no_change);
  AddRunData(record, run, report);
  Table facts{.layout = Table::Layout::kPairs};
  for (const Fact& fact : FactsOf(record))
    facts.Add({{Tr("Name"), fact.name}, {Tr("Value"), fact.value}});
  report.Add(std::move(facts));
  report.Say(TimersCaveat(record.trace));
  AddCalls(record, report);
  AddModelTotals(record, times, kLeastShownShare, report);

  const BackendTable backends(record);
  Table nodes = BackendTimes(backends, false);
  const bool shows_nodes = nodes.has_shown_rows();
  report.Add(std::move(nodes));
  if (shows_nodes) report.AddLine(BackendTotals(backends));

  AddLoops(record, times, changes, why_no_change.empty(), report);
  report.Add(KernelData(run, times, changes));
  report.Set(TrustFields(record, run, times));
  if (baseline != nullptr) {
    const Facts differences = RunDifferences(*baseline, record);
    report.Set({{"baseline_disturbed", IsDisturbed(*baseline)},
                {"differences", DifferenceTable(differences)}});
    for (const Fact& fact : differences)
      report.AddLine(Tr("Unlike the baseline: %1 %2").Arg(fact.name, fact.value));
  }
  AddDiagnoses(record, times, report);
  AddAdvice(run.advice, record.program.path, report);
  return report;
}

Report LoopsReport(const Record& record, const RunInfo& run, const Attribution& times) {
  Report report;
  report.Say(DisturbanceWarning(record));
  report.Say(times.is_of_range() ? RangeText(times) : RecordHeadline(record));
  if (!times.is_of_range()) report.AddLine(Tr("Samples: %1").Arg(SamplingText(record, run)));
  report.Set(TrustFields(record, run, times));
  report.Set({{"whole_ns", times.whole_ns()}});
  if (run.is_on_runtime()) {
    AddRuntimeFunctions(record, times, report);
  } else {
    report.Set({{"operators", Table()}});
    report.Add(FunctionData(run, times));
  }
  AddLoops(record, times, {}, false, report);
  AddDiagnoses(record, times, report);
  AddAdvice(run.advice, record.program.path, report);
  return report;
}

}  // namespace loopscope::report
