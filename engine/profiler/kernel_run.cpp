#include "profiler/kernel_run.h"

#include <algorithm>
#include <numeric>

#include "diagnose/diagnose.h"
#include "formats/chrome/dialects/interpreter.h"
#include "ir/visit.h"
#include "passes/blockers.h"
#include "platform/cycles.h"
#include "profiler/check_progress.h"
#include "profiler/compare_results.h"
#include "profiler/compiled_program.h"
#include "profiler/conditions.h"
#include "profiler/describe_program.h"
#include "profiler/inputs.h"
#include "profiler/load_meter.h"
#include "profiler/machine.h"
#include "profiler/memory_log.h"
#include "profiler/profiler_extension.h"
#include "profiler/repeats.h"
#include "profiler/roofs.h"
#include "runtime/thread_pool.h"
#include "vm/device_graphs.h"
#include "vm/packed_weights.h"

namespace loopscope::inline profiler {
namespace {

using Stage = Activity::Stage;
using GraphMode = DeviceGraphsNode::Mode;

// Timers divide the time among kernels, and samples only within each. Of n samples, a kernel with a
// share s gets n * s, so a loop's share of the whole has a standard error of at most
// sqrt(s / n) / 2. With n = 6,000 * s, an error of 2 points is three of those.
struct SampleGoal {
  int64_t samples = 2500;
  int64_t most_ns = 4'000'000'000;
  int64_t samples_for_one_kernel = 6000;

  bool IsMet(int64_t taken, double busiest_share) const {
    return taken >= samples &&
           taken >= std::llround(static_cast<double>(samples_for_one_kernel) * busiest_share);
  }
};

SampleGoal GoalFor(const RunSettings& settings, const std::vector<int64_t>& steps_ns,
                   double sampled_share) {
  constexpr SampleGoal kQuick{600, 350'000'000, 600};
  if (settings.repeat == 1) return {0, 0, 0};  // One run is for its results.
  SampleGoal goal = settings.is_quick ? kQuick : SampleGoal();
  // Whoever sets the repeats has also said how long they will wait.
  if (settings.repeat > 0 && !settings.is_quick)
    goal.most_ns =
        std::clamp(std::reduce(steps_ns.begin(), steps_ns.end()), kQuick.most_ns, goal.most_ns);
  for (int64_t* limit : {&goal.samples, &goal.most_ns, &goal.samples_for_one_kernel})
    *limit = std::llround(static_cast<double>(*limit) * sampled_share);
  return goal;
}

// Where to look if a kernel never returns: its first `while`, if it has one.
SourcePosition SuspectPosition(const VMFunction& function) {
  if (!function.kernel) return function.code.front().origin.position;
  std::optional<SourcePosition> loop;
  WalkNodes<WhileNode>(function.kernel->body,
                       [&](const WhileNode& node) { loop = loop.value_or(node.origin.position); });
  return loop.value_or(function.kernel->origin.position);
}

// One run of the profiler, from compiling to the last repeat.
class ProfiledRun {
 public:
  ProfiledRun(const Program& program, const Entry& entry, const RunSettings& settings,
              BackendLoader& loader, const Progress& progress)
      : program_(program),
        entry_(entry),
        loader_(loader),
        progress_(progress),
        info_{.settings = settings, .machine = DescribeMachine()} {
    timeline_.call_titles = program.call_titles;
    info_.settings.function = entry.name;
  }

  ProfileResult Run(bool times_each_kernel) && {
    progress_.Report({.stage = Stage::kMakingInputs});
    const RunInputs inputs(entry_, info_.settings);
    info_.inputs = inputs.records();
    timeline_.origin = HostClockNanos();
    CompiledProgram program(entry_, loader_, info_, timeline_, progress_);
    std::optional<PinnedThreads> pinned;
    if (info_.settings.pin_threads) pinned.emplace();
    const LoadCounters before_trials = meter_.Read();
    BlamingMadeUpIntegers(info_.inputs, [&] { program.Place(inputs.args(), times_each_kernel); });
    const MachineLoad load_of_trials = LoadBetween(before_trials, meter_.Read());
    placements_ = program.placements();
    const std::unique_ptr<VirtualMachine> vm = program.MakeMachine(Checks::kOff);
    LoopProfiler loops(program.TakeKernels(), info_);
    if (info_.settings.cold_cache) flusher_.emplace();

    if (info_.first_run_checked) {
      info_.first_run_ns = UntimedRun("First run", *program.MakeMachine(Checks::kOn), inputs);
      UntimedRun("Warm-up", *vm, inputs);
    } else {
      info_.first_run_ns = UntimedRun("First run", *vm, inputs);
    }
    const RunSettings asked = info_.settings;
    const bool has_graphs = !info_.machine.gpu.empty() && CaptureGraphs(*vm, inputs);
    const LoadCounters before = meter_.Read();
    RetValue last = Repeat(*vm, inputs, loops);
    JudgeMachine(before, loops.has_parallel_loops() || UsesLibraries());
    // The trials are times of the run too, and they choose its backends.
    if (!info_.disturbed && !info_.trials.empty() && IsDisturbed(load_of_trials, busy_limit_))
      std::tie(info_.disturbed, info_.load) = std::pair(true, load_of_trials);
    std::vector<NDArray> outputs = inputs.Results(std::exchange(last, {}));
    CountCycles(*vm, inputs);
    if (has_graphs) CompareLaunches(*vm, inputs);
    if (loops.is_sampling())
      SampleMore(*vm, inputs, loops, GoalFor(asked, info_.wall_ns, GeneratedShare(*vm)));

    progress_.Report({.stage = Stage::kWriting});
    inputs.Restore();
    Survey survey = SurveyRun(*vm, inputs.args(), info_.settings.keep_values, CompilerForScratch());
    std::optional<SampleTable> samples = loops.Finish(survey, timeline_.origin);
    info_.tensors = std::move(survey.tensors);
    if (info_.settings.measure_roofs) MeasureQuietRoofs();
    NoteCaveats();
    NoteOwnOperators();
    NoteGpuSettings(has_graphs);
    if (info_.settings.check)
      info_.check =
          CompareResults(outputs, ReferenceResults(*program.MakeReferenceMachine(), inputs));
    progress_.Report({.stage = Stage::kWriting});
    Record record{.program = DescribeProgram(program_, Weights::kSummarise),
                  .run = std::move(info_),
                  .trace = FinishWithDialects(std::move(timeline_.trace)),
                  .samples = std::move(samples)};
    diagnose::Diagnose(KernelsToDiagnose(loops, survey), record);
    return {std::move(record), std::move(outputs)};
  }

 private:
  std::vector<diagnose::RunKernel> KernelsToDiagnose(const LoopProfiler& loops,
                                                     const Survey& survey) const {
    std::vector<diagnose::RunKernel> kernels;
    for (const LoopProfiler::Kernel& kernel : loops.kernels()) {
      const auto calls = survey.calls.find(kernel.source->origin.frame());
      if (calls == survey.calls.end() || !kernel.implementation.empty()) continue;
      kernels.push_back(
          {kernel.source, *kernel.compiled, *loader_.Load(kernel.backend).backend, calls->second});
    }
    return kernels;
  }

  // Counters give the clock as it is under the program's own load, which wide vectors can lower.
  void CountCycles(VirtualMachine& vm, const RunInputs& inputs) {
    vm.SetInstrument(nullptr);
    Prepare(inputs);
    const bool is_worth_a_run = info_.settings.repeat > 1 && info_.machine.gpu.empty();
    const std::optional<platform::EventCounts> counts =
        is_worth_a_run ? platform::CountEvents([&] { vm.Run(inputs.args()); }) : std::nullopt;
    constexpr int64_t kLeastNanos = 1'000'000;  // Reading the counters takes a few microseconds.
    info_.machine.clock_hz = platform::ProbeClock();
    if (!counts || counts->cpu_ns < kLeastNanos) return;
    info_.counters = {static_cast<double>(counts->cycles), counts->instructions,
                      counts->level1_misses, counts->last_level_misses};
    info_.machine.clock_hz =
        1e9 * static_cast<double>(counts->cycles) / static_cast<double>(counts->cpu_ns);
  }

  bool UsesLibraries() const {
    return std::ranges::any_of(placements_,
                               [](const Placement& one) { return !one.implementation.empty(); });
  }

  // Takes the counters from before the repeats.
  void JudgeMachine(const LoadCounters& before, bool uses_pool) {
    // One run is for its results, and should not be prolonged.
    if (busy_limit_ && info_.settings.repeat > 1) KeepBusyUntilJudged(before, uses_pool);
    info_.load = LoadBetween(before, meter_.Read());
    info_.disturbed = IsDisturbed(*info_.load, busy_limit_);
  }

  // A roof that was measured under load is too low, so kernels would seem to reach or pass it.
  void MeasureQuietRoofs() {
    if (!info_.disturbed) {
      const LoadCounters before = meter_.Read();
      info_.roofs = MeasureRoofs();
      if (busy_limit_) KeepBusyUntilJudged(before, true);
      if (!IsDisturbed(LoadBetween(before, meter_.Read()), busy_limit_)) return;
    }
    info_.roofs.reset();
    info_.notes.push_back({.message = "the machine was too busy to measure its roofs"});
  }

  // Libraries and GPUs give no samples, so a run that uses them needs only its share.
  double GeneratedShare(VirtualMachine& vm) const {
    if (info_.machine.gpu.empty() && !UsesLibraries()) return 1;
    const int64_t steps = std::reduce(info_.wall_ns.begin(), info_.wall_ns.end(), int64_t{1});
    return static_cast<double>(vm.GetOrCreateExtension<ProfilerExtensionNode>()->generated_ns()) /
           static_cast<double>(steps);
  }

  // Seeing scratch buffers takes a second build, which a quick run can afford only if it is small.
  ScratchCompiler CompilerForScratch() const {
    constexpr int64_t kQuickCompileNanos = 100'000'000;
    if (!info_.settings.keep_values ||
        (info_.settings.is_quick && info_.compile_ns > kQuickCompileNanos))
      return nullptr;
    return [this](size_t index, const PrimFunc& kernel) {
      progress_.Report({.stage = Stage::kWriting});
      return placements_[index].backend->Compile(kernel, Checks::kOff)->function();
    };
  }

  int64_t UntimedRun(std::string_view name, VirtualMachine& vm, const RunInputs& inputs) {
    vm.GetOrCreateExtension<ProfilerExtensionNode>()->Observe(
        vm, [this](const VMFunction& function) {
          progress_.Report({Stage::kFirstRun, function.name, SuspectPosition(function)});
        });
    inputs.Restore();
    const int64_t nanos = timeline_.Timed(name, category::kWarmUp, kNoFrame, [&] {
      BlamingMadeUpIntegers(info_.inputs, [&] { vm.Run(inputs.args()); });
    });
    for (const auto& [function, frame, timer] :
         vm.GetOrCreateExtension<PackedWeightsNode>()->TakePackings())
      timeline_.Add(timer, vm.executable().functions[function].name, category::kPack, frame,
                    {{"backend", placements_[function].backend->config().id()}});
    return nanos;
  }

  void Prepare(const RunInputs& inputs) const {
    inputs.Restore();
    if (flusher_) flusher_->Flush();
  }

  // Returns whether there are any.
  bool CaptureGraphs(VirtualMachine& vm, const RunInputs& inputs) {
    const Ref<DeviceGraphsNode> graphs = vm.GetOrCreateExtension<DeviceGraphsNode>();
    const auto capture = [&](GraphMode mode) {
      graphs->SetMode(mode);
      inputs.Restore();
      timeline_.Timed("Graph capture", category::kWarmUp, kNoFrame, [&] { vm.Run(inputs.args()); });
    };
    vm.SetInstrument(nullptr);
    bool is_whole = true;
    try {
      capture(GraphMode::kReplay);
      if (info_.settings.cuda_graph) capture(GraphMode::kTimedReplay);
    } catch (const Error& error) {
      // A graph needs memory of its own, and a plain run can do without the comparison.
      if (info_.settings.cuda_graph || error.kind() != ErrorKind::kRun) throw;
      info_.notes.push_back(
          {.message = "launches were not compared with graphs: " + error.message()});
      is_whole = false;
    }
    graphs->TakeReplays();
    graphs->SetMode(GraphMode::kPlain);
    return is_whole && graphs->graph_count() > 0;
  }

  void NoteGpuSettings(bool has_graphs) {
    if (info_.settings.cuda_graph && !has_graphs)
      info_.notes.push_back({.message = "no graph was replayed: only an entry that launches "
                                        "kernels on a GPU, and is not recursive, has any"});
    if (info_.settings.cold_cache && !info_.machine.gpu.empty())
      info_.notes.push_back({.message = "only the CPU's caches were emptied, and not the GPU's"});
  }

  // Leaves the launches plain.
  void CompareLaunches(VirtualMachine& vm, const RunInputs& inputs) {
    constexpr int64_t kMaxPairs = 30;
    const Ref<DeviceGraphsNode> graphs = vm.GetOrCreateExtension<DeviceGraphsNode>();
    vm.SetInstrument(nullptr);
    LaunchCosts& costs = info_.launch_costs.emplace();
    timeline_.Timed("With and without graphs", category::kWarmUp, kNoFrame, [&] {
      for (int64_t pair = 0; pair < std::min(kMaxPairs, std::ssize(info_.wall_ns)); ++pair) {
        progress_.Report({.stage = Stage::kRepeating, .subject = entry_.name, .done = pair});
        for (const bool replays : {pair % 2 == 0, pair % 2 != 0}) {
          graphs->SetMode(replays ? GraphMode::kReplay : GraphMode::kPlain);
          Prepare(inputs);
          graphs->TakeLaunchNanos();
          LaunchCosts::Times& times = replays ? costs.graph : costs.plain;
          const int64_t start = HostClockNanos();
          vm.Run(inputs.args());
          times.wall_ns.push_back(HostClockNanos() - start);
          times.launch_ns.push_back(graphs->TakeLaunchNanos());
        }
      }
    });
    graphs->SetMode(GraphMode::kPlain);
  }

  // A short program is over between two samples, and timing it often enough would make a trace of
  // millions of slices. So it goes on running, with only the sampler watching.
  void SampleMore(VirtualMachine& vm, const RunInputs& inputs, LoopProfiler& loops,
                  SampleGoal goal) {
    constexpr int64_t kStretchNanos = 20'000'000;
    const int64_t began = HostClockNanos();
    const auto is_done = [&] {
      const int64_t taken = loops.Samples();
      return goal.IsMet(taken, loops.BusiestShare()) ||
             HostClockNanos() + kStretchNanos > began + goal.most_ns;
    };
    if (is_done()) return;
    vm.SetInstrument(nullptr);
    progress_.Report({.stage = Stage::kSampling, .subject = entry_.name});
    timeline_.Timed("Sampling", category::kSampling, kNoFrame, [&] {
      loops.Resume(false);
      while (!is_done()) {
        for (const int64_t end = HostClockNanos() + kStretchNanos; HostClockNanos() < end;
             ++info_.sampling.runs) {
          Prepare(inputs);
          vm.Run(inputs.args());
        }
      }
      loops.Pause();
    });
  }

  // Returns the result of the last run.
  RetValue Repeat(VirtualMachine& vm, const RunInputs& inputs, LoopProfiler& loops) {
    const Ref<ProfilerExtensionNode> profiler = vm.GetOrCreateExtension<ProfilerExtensionNode>();
    RetValue result;
    const auto run = [&] { result = vm.Run(inputs.args()); };
    RepeatCounter repeats(info_.settings.repeat, info_.settings.is_quick, entry_.name, progress_);
    while (repeats.Next()) {
      const int repeat = repeats.count() - 1;
      // The two runs of a pair take turns to go first, so that neither is favoured.
      for (const bool profiled : {repeat % 2 == 0, repeat % 2 != 0}) {
        result = RetValue();
        Prepare(inputs);
        if (info_.settings.cuda_graph)
          vm.GetOrCreateExtension<DeviceGraphsNode>()->SetMode(profiled ? GraphMode::kTimedReplay
                                                                        : GraphMode::kReplay);
        if (profiled) {
          profiler->Time(vm, placements_, info_.settings.serialised);
          std::optional<MemoryLog> memory;
          if (repeat == 0) memory.emplace(vm, placements_);
          loops.Resume(true);
          info_.wall_ns.push_back(timeline_.Timed("Step", category::kStep,
                                                  entry_.function->origin.frame(), run,
                                                  {{"repeat", std::to_string(repeat + 1)}}));
          loops.Pause();
          if (memory) memory->End(timeline_);
        } else {
          vm.SetInstrument(nullptr);
          info_.unprofiled_wall_ns.push_back(
              timeline_.Timed("Profiling off", category::kUnprofiled, kNoFrame, run));
        }
      }
      profiler->Collect(vm, placements_, timeline_);
      loops.Collect(timeline_.trace, timeline_.origin);
    }
    info_.sampling.runs = info_.settings.repeat = repeats.count();
    return result;
  }

  std::vector<NDArray> ReferenceResults(VirtualMachine& vm, const RunInputs& inputs) {
    CheckProgress check(info_, progress_);
    vm.GetOrCreateExtension<ProfilerExtensionNode>()->Observe(
        vm, [&check](const VMFunction& function) {
          check.Enter(function.name, SuspectPosition(function));
        });
    inputs.Restore();
    return inputs.Results(vm.Run(inputs.args()));
  }

  void NoteOwnOperators() {
    const auto is_ours = [](const BaseFunc& one) {
      return static_cast<bool>(one->attrs.Get(kFromOperators));
    };
    if (!program_.is_model &&
        std::ranges::any_of(ReachableFunctions(entry_.module, entry_.function), is_ours))
      info_.notes.push_back(
          {.message = "the Relax operators ran on Loopscope's own kernels, so their times say "
                      "nothing of TVM's; apply TVM's LegalizeOps pass to time those"});
  }

  void NoteCaveats() {
    std::map<std::string, std::vector<const DataflowNode*>> by_caveat;
    for (const DataflowNode& node : program_.nodes) {
      if (!node.caveat.empty()) by_caveat[node.caveat].push_back(&node);
    }
    for (const auto& [caveat, nodes] : by_caveat) {
      info_.notes.push_back(
          {.frame = nodes[0]->frame,
           .message = fmt::format(
               "the time of {}{} is not representative: {}", nodes[0]->name,
               nodes.size() > 1 ? fmt::format(" and {} more", nodes.size() - 1) : "", caveat)});
    }
  }

  const Program& program_;
  const Entry& entry_;
  BackendLoader& loader_;
  const Progress& progress_;
  RunInfo info_;
  RunTimeline timeline_;
  LoadMeter meter_;  // It is made before threads are pinned, so that it sees all their processors.
  std::optional<double> busy_limit_ = BusyLimit();
  std::optional<CacheFlusher> flusher_;
  std::span<const Placement> placements_;  // By function index.
};

}  // namespace

ProfileResult ProfileKernels(const Program& program, const Entry& entry,
                             const RunSettings& settings, BackendLoader& loader,
                             bool times_each_kernel, const Progress& progress) {
  return ProfiledRun(program, entry, settings, loader, progress).Run(times_each_kernel);
}

}  // namespace loopscope::inline profiler
