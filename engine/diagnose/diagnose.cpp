#include "diagnose/diagnose.h"

#include "diagnose/hot_loop.h"
#include "diagnose/remedies.h"
#include "ir/visit.h"
#include "platform/target.h"

namespace loopscope::diagnose {
namespace {

constexpr double kHotShare = 0.05;
// Advice must be likely to save this share of the run, and rest on this many samples.
constexpr double kLeastGain = 0.1;
constexpr int64_t kLeastSamples = 20;

std::optional<double> IfKnown(double number) {
  return std::isfinite(number) ? std::optional(number) : std::nullopt;
}

// A kernel that is called with many sizes is modelled for the first few only.
std::optional<double> TrafficOf(const RunKernel& kernel, const CacheModel& first) {
  constexpr size_t kMostSizes = 8;
  if (kernel.calls.size() > kMostSizes) return std::nullopt;
  const auto cache = static_cast<double>(platform::HostTarget().level1_bytes);
  double bytes = 0;
  for (size_t i = 0; i < kernel.calls.size(); ++i) {
    const auto& [sizes, count] = kernel.calls[i];
    bytes += static_cast<double>(count) *
             (i == 0 ? first.Traffic(cache) : CacheModel(kernel.source, sizes).Traffic(cache));
  }
  return bytes > 0 ? IfKnown(bytes) : std::nullopt;
}

// The vectorised loop in `loop` whose lanes each make a call, or else `loop` itself.
const ForNode& CallerOfMaths(const ForNode& loop) {
  const ForNode* caller = &loop;
  WalkNodes<ForNode>(loop.body, [&](const ForNode& inner) {
    WalkNodes<CallNode>(inner.body, [&](const CallNode& call) {
      if (inner.kind == ForKind::kVectorized && IsMathFunction(call.op) &&
          Uses(PrimExpr(&call), inner.loop_var))
        caller = &inner;
    });
  });
  return *caller;
}

class KernelDoctor {
 public:
  KernelDoctor(const KernelEvidence& evidence, const Attribution& times, RunInfo& run,
               KernelRecord& record)
      : evidence_(evidence),
        times_(times),
        run_(run),
        record_(record),
        remarks_(evidence.kernel.compiled.WhyNotVectorised()),
        machine_loops_(FindMachineLoops(evidence.kernel.source, evidence.kernel.compiled,
                                        record.listings.back(), evidence.tools, 1)) {}

  void Examine() {
    const ForNode* hottest_nest = nullptr;
    WalkNodes<ForNode>(evidence_.model.kernel()->body, [&](const ForNode& loop) {
      const size_t node = times_.loop_tree().IndexOf(loop.origin.frame());
      const LoopTime* time = node != kNoTreeNode ? times_.LoopAt(node) : nullptr;
      if (time == nullptr || ShareOf(loop) < kHotShare) return;
      if (hottest_nest == nullptr || ShareOf(loop) > ShareOf(*hottest_nest)) hottest_nest = &loop;
      LoopAnalysis& analysis = record_.analyses.emplace_back(Analyse(loop));
      if (const std::optional<HotLoop> hot = AsHotLoop(loop, *time)) {
        AddBound(*hot, analysis);
        if (is_editable() && hot->machine.samples >= kLeastSamples) {
          for (const Advice& advice : AdviseOnLoop(evidence_, *hot))
            Add(advice, advice.kind == AdviceKind::kScalarMaths ? CallerOfMaths(loop) : loop,
                hot->share);
        }
      }
      if (std::optional<Advice> advice = CheckThreads(loop, *time, run_.settings.threads))
        Add(*std::move(advice), loop, ShareOf(loop));
    });
    std::optional<Advice> advice =
        hottest_nest != nullptr ? CheckIntermediates(evidence_) : std::nullopt;
    if (!advice || !is_editable()) return;
    advice->steps =
        StepsFor(advice->kind, source(), nullptr, evidence_.sizes, run_.settings.threads);
    if (!advice->steps.empty()) Add(*std::move(advice), *hottest_nest, UnexplainedShare());
  }

 private:
  const PrimFunc& source() const { return evidence_.kernel.source; }
  bool is_editable() const { return !source()->attrs.Get(kFromOperators); }

  double ShareOf(const ForNode& loop) const {
    return times_.Share(times_[times_.loop_tree().IndexOf(loop.origin.frame())].ns);
  }

  // Of the kernel, less what other advice would save.
  double UnexplainedShare() const {
    return times_.Share(times_[times_.loop_tree().IndexOf(record_.frame)].ns) - explained_;
  }

  LoopAnalysis Analyse(const ForNode& loop) const {
    constexpr size_t kMostAccesses = 32;
    LoopAnalysis analysis{.loop = loop.origin.frame(),
                          .working_set_bytes = IfKnown(evidence_.model.WorkingSet(&loop))};
    for (const CacheModel::Stream& stream : evidence_.model.streams()) {
      const std::optional<size_t> level = stream.LevelOf(&loop);
      if (!level || analysis.accesses.size() == kMostAccesses) continue;
      const arith::Stride& stride = stream.walk.levels[*level].stride;
      const size_t others = stream.offsets.size() - 1;
      analysis.accesses.push_back(
          {TextOf(stream) + (others > 0 ? fmt::format(" and {} more like it", others) : ""),
           stream.reads, stream.writes,
           stride.kind == arith::Stride::Kind::kRegular ? std::optional(stride.bytes)
                                                        : std::nullopt});
    }
    return analysis;
  }

  std::optional<HotLoop> AsHotLoop(const ForNode& loop, const LoopTime& time) {
    const MachineLoop* hottest = nullptr;
    int64_t samples = 0;
    int64_t in_maths = 0;
    for (const MachineLoop& version : machine_loops_) {
      if (version.loop != loop.origin.frame()) continue;
      samples += version.samples;
      in_maths += version.maths_samples;
      if (hottest == nullptr || version.samples > hottest->samples) hottest = &version;
    }
    const TreeNodeTime& measured = times_[time.tree_node];
    if (hottest == nullptr || (2 * samples < measured.samples && in_maths == 0))
      return std::nullopt;
    const double own =
        static_cast<double>(samples) / static_cast<double>(std::max(measured.samples, samples));
    HotLoop hot{&loop, *hottest, own * ShareOf(loop),
                static_cast<double>(in_maths) / static_cast<double>(samples), time.facts};
    if (run_.machine.clock_hz)
      hot.cycles =
          IfKnown(1e-9 * *run_.machine.clock_hz * measured.thread_ns / time.facts.iterations);
    hot.iterations_per_trip = IterationsPerTrip(hottest->body, evidence_.model, &loop);
    // A busy machine only adds time, so its figure counts only if it beats the model even so.
    const std::optional<native::PipelineBound>& model = hottest->body.bound;
    const bool beats_model =
        hot.cycles && model && hot.iterations_per_trip &&
        *hot.cycles * static_cast<double>(*hot.iterations_per_trip) < model->cycles;
    if (run_.disturbed && !beats_model) hot.cycles.reset();
    if (hottest->body.vector_operations == 0) hot.remarks = remarks_[loop.origin.frame()];
    return hot;
  }

  static void AddBound(const HotLoop& hot, LoopAnalysis& analysis) {
    const native::LoopBody& body = hot.machine.body;
    analysis.remarks = hot.remarks;
    analysis.limit = body.Limit();
    if (body.bound && hot.iterations_per_trip)
      analysis.bound_cycles = body.bound->cycles / static_cast<double>(*hot.iterations_per_trip);
  }

  void Add(Advice advice, const ForNode& loop, double share) {
    advice.gain *= std::min(share, 1.0);
    if (advice.gain < kLeastGain || !is_editable()) return;
    advice.function = source()->name;
    advice.line = loop.origin.position.line;
    advice.var = loop.loop_var->name;
    advice.frame = loop.origin.frame();
    if (advice.steps.empty())
      advice.steps =
          StepsFor(advice.kind, source(), loop.loop_var, evidence_.sizes, run_.settings.threads);
    using enum AdviceKind;
    if (advice.steps.empty() && (advice.kind == kDependenceChain || advice.kind == kGather))
      advice.remedy += ". No legal step does that here, so it takes another algorithm or layout";
    explained_ += advice.gain;
    run_.advice.push_back(std::move(advice));
  }

  const KernelEvidence& evidence_;
  const Attribution& times_;
  RunInfo& run_;
  KernelRecord& record_;
  std::map<FrameId, std::vector<std::string>> remarks_;
  std::vector<MachineLoop> machine_loops_;
  double explained_ = 0;
};

}  // namespace

void Diagnose(std::span<const RunKernel> kernels, Record& record) {
  if (!record.run) return;
  RunInfo& run = *record.run;
  const Attribution times(record);
  const auto races = std::ssize(run.advice);  // A wrong result matters more than any time.
  std::unique_ptr<native::BinaryTools> tools;
  try {
    if (record.samples) tools = native::LoadBinaryTools();
  } catch (const Error& error) {
    run.notes.push_back({.message = "the loops were not diagnosed: " + error.message()});
  }
  for (const RunKernel& kernel : kernels) {
    KernelRecord& own =
        *std::ranges::find(run.kernels, kernel.source->origin.frame(), &KernelRecord::frame);
    if (kernel.backend.AsAccelerator() != nullptr || own.loops.empty()) continue;
    const SizeBindings& sizes = kernel.calls.front().first;
    const CacheModel model(kernel.source, sizes);
    own.traffic_bytes = TrafficOf(kernel, model);
    const size_t node = times.loop_tree().IndexOf(own.frame);
    if (!tools || !own.is_sampled() || node == kNoTreeNode ||
        times.Share(times[node].ns) < kHotShare)
      continue;
    const KernelEvidence evidence{kernel, sizes, model, *tools};
    KernelDoctor(evidence, times, run, own).Examine();
  }
  std::ranges::stable_sort(run.advice.begin() + races, run.advice.end(), std::greater(),
                           &Advice::gain);
}

}  // namespace loopscope::diagnose
