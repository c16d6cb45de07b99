#include "report/results/diagnosis.h"

#include <filesystem>
#include <set>

#include "report/from_english.h"
#include "report/results/program.h"

namespace loopscope::report {
namespace {

std::string CyclesText(double cycles) {
  return Fixed(cycles, cycles < 1 ? (cycles < 0.1 ? 3 : 2) : 1);
}

Message StrideText(const LoopAccess& access) {
  const Message use = access.reads && access.writes ? Tr("read and written")
                      : access.writes               ? Tr("written")
                                                    : Tr("read");
  if (!access.stride_bytes) return Tr("%1, with no fixed stride").Arg(use);
  if (access.stride_bytes == 0) return Tr("%1, the same in every iteration").Arg(use);
  return Tr("%1, with a stride of %2%3")
      .Arg(use, std::string(*access.stride_bytes < 0 ? "−" : ""),
           BytesText(std::abs(*access.stride_bytes)));
}

std::string ShellWord(const std::string& text) {
  const auto is_plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("_-./").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return text;
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return word + "'";
}

// The arguments of `loopscope schedule` that apply the advice to a copy of the program.
std::string ScheduleArguments(const Advice& advice, const std::filesystem::path& program) {
  std::string text =
      fmt::format("{} --function {}", ShellWord(program), ShellWord(advice.function));
  for (const std::string& step : advice.steps) text += " --step " + ShellWord(step);
  return fmt::format("{} -o {}", text, ShellWord(program.stem().string() + "_scheduled.py"));
}

}  // namespace

LoopDiagnosis::LoopDiagnosis(const Record& record, const Attribution& times, size_t tree_node) {
  const LoopTime* loop = record.run ? times.LoopAt(tree_node) : nullptr;
  const KernelRecord* kernel =
      loop != nullptr ? KernelAt(record, times.loop_tree(), tree_node) : nullptr;
  if (kernel == nullptr || !record.run) return;
  const auto found = std::ranges::find(kernel->analyses, loop->facts.loop, &LoopAnalysis::loop);
  if (found == kernel->analyses.end()) return;
  analysis_ = &*found;
  machine_ = &record.run->machine;
  const double cycles =
      1e-9 * machine_->clock_hz.value_or(NAN) * times[tree_node].thread_ns / loop->facts.iterations;
  if (std::isnormal(cycles)) cycles_ = cycles;
}

std::optional<int> LoopDiagnosis::CacheLevel() const {
  if (!analysis_->working_set_bytes) return std::nullopt;
  for (size_t level = 0; level < machine_->cache_bytes.size(); ++level) {
    if (*analysis_->working_set_bytes <= static_cast<double>(machine_->cache_bytes[level]))
      return level + 1;
  }
  return 0;
}

std::optional<double> LoopDiagnosis::LowerBound() const {
  const std::optional<double>& model = analysis_->bound_cycles;
  const bool is_beaten =
      model && cycles_ && *cycles_ < *model && CyclesText(*cycles_) != CyclesText(*model);
  return is_beaten ? std::nullopt : model;
}

Message LoopDiagnosis::Cycles() const {
  if (analysis_ == nullptr || !cycles_ || !is_innermost()) return {};
  const std::optional<double> bound = LowerBound();
  if (!bound) return CyclesText(*cycles_);
  return fmt::format("{} / {}", CyclesText(*cycles_), CyclesText(*bound));
}

Facts LoopDiagnosis::ToFacts() const {
  Facts facts;
  if (analysis_ == nullptr) return facts;
  if (cycles_ && machine_->clock_hz)
    facts.push_back(
        {Tr("Cycles"), Tr("%1 for each iteration, at %2 GHz")
                           .Arg(CyclesText(*cycles_), Fixed(1e-9 * *machine_->clock_hz, 2))});
  if (const std::optional<double>& bound = analysis_->bound_cycles) {
    const Message text = Tr("%1 cycles by LLVM MCA, set by %2")
                             .Arg(CyclesText(*bound), FromEnglish(analysis_->limit));
    facts.push_back(
        LowerBound()
            ? Fact{Tr("Lower bound"), text}
            : Fact{Tr("Estimate"),
                   Tr("%1. The loop is faster, so this is no bound on this processor").Arg(text)});
  } else if (is_innermost()) {
    facts.push_back(
        {Tr("Lower bound"), Tr("set by %1; how many iterations one trip does is not known")
                                .Arg(FromEnglish(analysis_->limit))});
  }
  if (const std::optional<int> level = CacheLevel(); level && !machine_->cache_bytes.empty()) {
    const Message size = BytesText(std::llround(analysis_->working_set_bytes.value_or(0)));
    facts.push_back({Tr("Working set"),
                     *level == 0
                         ? Tr("%1, more than the last cache's %2")
                               .Arg(size, BytesText(machine_->cache_bytes.back()))
                         : Tr("%1, which fits the L%2 cache of %3")
                               .Arg(size, *level, BytesText(machine_->cache_bytes[*level - 1]))});
  }
  for (const LoopAccess& access : analysis_->accesses)
    facts.push_back({FromEnglish(access.text), StrideText(access)});
  for (const std::string& remark : analysis_->remarks)
    facts.push_back({Tr("Not vectorised"), remark});
  return facts;
}

Fields LoopDiagnosis::ToData() const {
  if (analysis_ == nullptr) return {};
  Table accesses;
  for (const LoopAccess& access : analysis_->accesses)
    accesses.Add({{"text", access.text},
                  {"reads", access.reads},
                  {"writes", access.writes},
                  {"stride_bytes", access.stride_bytes}});
  return Under("analysis", {{"cycles", cycles_},
                            {"bound_cycles", LowerBound()},
                            {"model_cycles", analysis_->bound_cycles},
                            {"limit", Value::TextOrNull(analysis_->limit)},
                            {"working_set_bytes", analysis_->working_set_bytes},
                            {"cache_level", CacheLevel()},
                            {"accesses", std::move(accesses)},
                            {"remarks", Value::Data(analysis_->remarks)}});
}

Message AdviceName(AdviceKind kind) {
  switch (kind) {
    case AdviceKind::kUnknown:
      break;
    case AdviceKind::kStride:
      return Tr("stride", "a kind of advice");
    case AdviceKind::kCacheCapacity:
      return Tr("cache capacity", "a kind of advice");
    case AdviceKind::kDependenceChain:
      return Tr("dependence chain", "a kind of advice");
    case AdviceKind::kScalarMaths:
      return Tr("scalar maths", "a kind of advice");
    case AdviceKind::kNotVectorised:
      return Tr("not vectorised", "a kind of advice");
    case AdviceKind::kAliasing:
      return Tr("aliasing", "a kind of advice");
    case AdviceKind::kGather:
      return Tr("gather", "a kind of advice");
    case AdviceKind::kDivision:
      return Tr("division", "a kind of advice");
    case AdviceKind::kSpills:
      return Tr("register spills", "a kind of advice");
    case AdviceKind::kImbalance:
      return Tr("thread imbalance", "a kind of advice");
    case AdviceKind::kSmallParallel:
      return Tr("short parallel loop", "a kind of advice");
    case AdviceKind::kRace:
      return Tr("race", "a kind of advice");
  }
  return Tr("other", "a kind of advice");
}

Message AdviceKindsOn(const Record& record, FrameId id) {
  Messages kinds;
  for (const Advice& advice : record.advice()) {
    // A recording's advice names the frame, which has one loop.
    if (advice.frame == id || (record.recording && advice.frame + 1 == id))
      kinds.push_back(AdviceName(advice.kind));
  }
  return Join(std::move(kinds));
}

Message PlaceOf(const Advice& advice) {
  return Join({advice.function, advice.line > 0 ? Tr("line %1").Arg(advice.line) : Message(),
               advice.var.empty() ? Message() : Tr("loop %1").Arg(advice.var)});
}

Message GainOf(const Advice& advice) {
  if (!(advice.gain > 0)) return {};
  const double rounded =
      advice.gain < 0.1 ? std::round(100 * advice.gain) : 5 * std::round(20 * advice.gain);
  // Without a legal step, it is not known whether the fault can be mended at all.
  return (advice.steps.empty() ? Tr("costs up to %1% of the time")
                               : Tr("may save about %1% of the time"))
      .Arg(static_cast<int>(std::min(rounded, 95.0)));
}

void AddDiagnoses(const Record& record, const Attribution& times, Report& report) {
  constexpr size_t kMostShown = 3;
  std::set<size_t> shown;
  for (size_t node : times.Hottest()) {
    // The machine's loop may be one further out, with the hot one unrolled in it.
    while (node != kNoTreeNode && !LoopDiagnosis(record, times, node).is_innermost())
      node = times.loop_tree()[node].parent;
    if (node == kNoTreeNode || !shown.insert(node).second || shown.size() > kMostShown) continue;
    const LoopDiagnosis diagnosis(record, times, node);
    const LoopTreeNode& loop = times.loop_tree()[node];
    const FrameRecord& frame = record.program.frames[loop.frame];
    const KernelRecord& kernel = *KernelAt(record, times.loop_tree(), node);
    const Message place =
        PlaceOf({.function = kernel.name, .line = frame.line, .var = frame.loops[loop.loop].var});
    Table facts{.layout = Table::Layout::kPairs};
    facts.Add({{Tr("Name"), Tr("Hot loop")}, {Tr("Value"), place}});
    for (const Fact& fact : diagnosis.ToFacts())
      facts.Add({{Tr("Name"), fact.name}, {Tr("Value"), fact.value}});
    report.Add(std::move(facts));
  }
}

void AddAdvice(std::span<const Advice> all, const std::string& path, Report& report) {
  Table table{.key = "advice"};
  for (const Advice& advice : all) {
    table.Add({{"kind", ToString(advice.kind)},
               {"function", Value::TextOrNull(advice.function)},
               {"line", advice.line > 0 ? Value(advice.line) : nullptr},
               {"var", Value::TextOrNull(advice.var)},
               {"frame", advice.frame != kNoFrame ? Value(advice.frame) : nullptr},
               {"message", advice.message},
               {"remedy", Value::TextOrNull(advice.remedy)},
               {"gain", advice.gain > 0 ? Value(advice.gain) : nullptr},
               {"steps", Value::Data(advice.steps)}},
              {{.frame = advice.frame}});
    report.Say(
        Join({Tr("Advice (%1) %2").Arg(AdviceName(advice.kind), PlaceOf(advice)), GainOf(advice)},
             ": "));
    report.AddLine(Join({std::string("  "), FromEnglish(advice.message)}, ""));
    if (!advice.remedy.empty())
      report.AddLine(Join({std::string("  "), FromEnglish(advice.remedy)}, ""));
    if (!advice.steps.empty())
      report.AddLine(
          Join({std::string(" "),
                Tr("to try it: loopscope schedule %1").Arg(ScheduleArguments(advice, path))},
               " "));
  }
  report.Add(std::move(table));
}

}  // namespace loopscope::report
