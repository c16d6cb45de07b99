#include "profiler/profile.h"

#include <algorithm>
#include <filesystem>
#include <numeric>

#include "ir/visit.h"
#include "passes/blockers.h"
#include "passes/thread_hazards.h"
#include "passes/vector_lanes.h"
#include "profiler/compare_results.h"
#include "profiler/conditions.h"
#include "profiler/describe_program.h"
#include "profiler/inputs.h"
#include "profiler/loop_profiler.h"
#include "profiler/machine.h"
#include "profiler/prepare_weights.h"
#include "profiler/profiler_extension.h"
#include "profiler/roofs.h"
#include "runtime/npy.h"
#include "runtime/thread_pool.h"
#include "support/file.h"
#include "support/json.h"
#include "vm/compiler.h"

namespace loopscope {
namespace {

using Stage = Activity::Stage;

// Without a set count, repeats stop at the first of these that is reached.
bool HasEnoughRepeats(int64_t repeats, int64_t elapsed_ns, bool is_quick) {
  if (is_quick) return repeats >= 200 || (repeats >= 3 && elapsed_ns >= 150'000'000);
  return repeats >= 1000 || (repeats >= 30 && elapsed_ns >= 250'000'000) ||
         (repeats >= 3 && elapsed_ns >= 5'000'000'000);
}

// With 2,500 samples, no share is more than 2 points off, 19 times in 20.
struct SampleGoal {
  int64_t samples = 2500;
  int64_t most_ns = 4'000'000'000;
};

SampleGoal GoalFor(const RunSettings& settings, const std::vector<int64_t>& steps_ns) {
  constexpr SampleGoal kQuick{600, 350'000'000};
  if (settings.repeat == 1) return {0, 0};  // One run is for its results.
  if (settings.is_quick) return kQuick;
  SampleGoal goal;
  // Whoever sets the repeats has also said how long they will wait.
  if (settings.repeat > 0)
    goal.most_ns =
        std::clamp(std::reduce(steps_ns.begin(), steps_ns.end()), kQuick.most_ns, goal.most_ns);
  return goal;
}

// Reports wake the parent process, which would disturb the measurement if it were done often.
constexpr int64_t kReportIntervalNanos = 200'000'000;

void RefuseBlockers(const Entry& entry, const std::string& path) {
  std::vector<Blocker> blockers;
  for (const BaseFunc& function : ReachableFunctions(entry.module, entry.function)) {
    std::ranges::move(FindBlockers(entry.module, function), std::back_inserter(blockers));
  }
  if (blockers.empty()) return;
  std::ranges::sort(blockers);
  std::string message = fmt::format("{} cannot run: {}", entry.name, blockers[0].message);
  for (const Blocker& blocker : std::span(blockers).subspan(1)) {
    message += fmt::format(
        "\n{}", Error(ErrorKind::kInput, blocker.message, blocker.position, path).what());
  }
  throw Error(ErrorKind::kInput, message, blockers[0].position);
}

// Where to look if a kernel never returns: its first `while`, if it has one.
SourcePosition SuspectPosition(const VMFunction& function) {
  if (!function.kernel) return function.code.front().origin.position;
  std::optional<SourcePosition> loop;
  WalkNodes<WhileNode>(function.kernel->body,
                       [&](const WhileNode& node) { loop = loop.value_or(node.origin.position); });
  return loop.value_or(function.kernel->origin.position);
}

void WriteOutputs(const std::vector<NDArray>& outputs, const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw InputError("cannot make the folder: {}", error.message()).InFile(folder);
  for (size_t i = 0; i < outputs.size(); ++i)
    WriteFile(folder / fmt::format("{}.npy", i), EncodeNpy(*outputs[i]));
}

// One run of the profiler, from compiling to the last repeat.
class ProfiledRun {
 public:
  ProfiledRun(const Entry& entry, const RunSettings& settings, BackendLoader& loader,
              const Progress& progress)
      : entry_(entry),
        loader_(loader),
        progress_(progress),
        info_{.settings = settings, .machine = DescribeMachine()} {
    info_.settings.function = entry.name;
    if (settings.threads == 0) info_.settings.threads = ProcessorCount();
    SetThreadCount(info_.settings.threads);
    trace_.ProcessOf("1").name = "Loopscope";
    trace_.track(track_).name = "CPU";
  }

  ProfileResult Run() && {
    ChooseBackends();
    progress_.Report({.stage = Stage::kMakingInputs});
    const RunInputs inputs(entry_, info_.settings);
    info_.inputs = inputs.records();
    origin_ = HostClockNanos();
    info_.compile_ns = Timed("Compile", category::kCompile, kNoFrame, [this] { CompileKernels(); });

    VirtualMachine vm(executable_, [this](size_t index) { return kernels_[index]; });
    LoopProfiler loops(std::move(compiled_), info_);
    std::optional<PinnedThreads> pinned;
    if (info_.settings.pin_threads) pinned.emplace();
    if (info_.settings.cold_cache) flusher_.emplace();
    if (info_.first_run_checked) {
      VirtualMachine checked(executable_, [this](size_t index) { return checked_kernels_[index]; });
      info_.first_run_ns = UntimedRun("First run", checked, inputs);
      UntimedRun("Warm-up", vm, inputs);
    } else {
      info_.first_run_ns = UntimedRun("First run", vm, inputs);
    }
    const RunSettings asked = info_.settings;
    std::vector<NDArray> outputs = inputs.Results(Repeat(vm, inputs, loops));
    if (loops.is_sampling()) SampleMore(vm, inputs, loops, GoalFor(asked, info_.wall_ns));
    progress_.Report({.stage = Stage::kWriting});
    inputs.Restore();
    Survey survey = SurveyRun(vm, inputs.args(), info_.settings.keep_values, CompilerForScratch());
    loops.Finish(survey);
    info_.tensors = std::move(survey.tensors);
    if (info_.settings.measure_roofs) info_.roofs = MeasureRoofs();
    NoteNonFinite(outputs);
    if (info_.settings.check) info_.check = CompareResults(outputs, ReferenceResults(inputs));
    return {{.run = std::move(info_), .trace = std::move(trace_).Finish()}, std::move(outputs)};
  }

 private:
  void Note(SourcePosition position, std::string message) {
    info_.notes.push_back({position.line, position.column, kNoFrame, std::move(message)});
  }

  void ChooseBackends() {
    const std::vector<std::string> known = loader_.Ids();
    for (const std::string& id : info_.settings.backends) {
      if (std::ranges::count(known, id) == 0)
        throw InputError("there is no backend called '{}'; choose from {}", id,
                         fmt::join(known, ", "));
      const BackendStatus status = loader_.Load(id);
      if (status.backend == nullptr)
        Note({}, fmt::format("the backend {} was skipped: {}", id, status.reason));
      candidates_.push_back(status);
    }
    candidates_.push_back(loader_.Load("reference"));
  }

  // Runs `work` under a host timer, and adds it to the trace.
  template <class Work>
  int64_t Timed(std::string_view name, std::string_view kind, FrameId frame, const Work& work,
                Json args = {}) {
    const Timer timer = Timer::Start(kHostDevice);
    work();
    timer->Stop();
    const int64_t elapsed = timer->SyncAndGetElapsedNanos();
    if (frame != kNoFrame) args["frame"] = frame;
    trace_.Add({track_, timer->StartNanos() - origin_, elapsed, name, kind, frame,
                args.empty() ? kNoArgs : trace_.AddArgs(JsonText(args))});
    return elapsed;
  }

  // Checked, since nothing else would check these kernels' bounds.
  PackedFunc CompileForWeights(const PrimFunc& kernel) {
    progress_.Report({Stage::kCompiling, kernel->name, kernel->origin.position});
    return PlaceKernel(kernel, candidates_).backend->Compile(kernel, Checks::kOn)->function();
  }

  void CompileKernels() {
    const Entry prepared = PrepareWeights(
        entry_, [this](const PrimFunc& kernel) { return CompileForWeights(kernel); });
    executable_ =
        std::make_shared<Executable>(CompileToBytecode(prepared.module, prepared.function));
    const std::vector<VMFunction>& functions = executable_->functions;
    placements_.resize(functions.size());
    kernels_.resize(functions.size());
    checked_kernels_.resize(functions.size());
    const int64_t total =
        std::ranges::count(functions, VMFunction::Kind::kKernel, &VMFunction::kind);
    for (int64_t index = 0, done = 0; index < std::ssize(functions); ++index) {
      const PrimFunc& kernel = functions[index].kernel;
      if (!kernel) continue;
      progress_.Report({Stage::kCompiling, kernel->name, kernel->origin.position, done++, total});
      Timed("Compile " + kernel->name, category::kCompile, kernel->origin.frame(),
            [&] { CompileKernel(index, kernel); });
    }
  }

  void CompileKernel(size_t index, const PrimFunc& kernel) {
    const Placement& placement = placements_[index] = PlaceKernel(kernel, candidates_);
    Backend& backend = *placement.backend;
    if (!placement.fallback_reason.empty()) {
      Note(kernel->origin.position, fmt::format("{} runs on {}: {}", kernel->name,
                                                backend.config().id(), placement.fallback_reason));
    }

    if (HasThreadLoops(kernel)) {
      Note(kernel->origin.position,
           fmt::format(
               "the thread-bound loops of {} ran as plain loops, so its times say nothing of a GPU",
               kernel->name));
    }
    for (const Origin& loop : FindOverlappingLanes(kernel)) {
      Note(loop.position,
           "one lane of this loop may read what another writes: they ran in order, but TVM reads "
           "all lanes first, and would get other results");
    }
    std::unique_ptr<CompiledKernel> compiled = backend.Compile(kernel, Checks::kOff);
    for (const CompileNote& note : compiled->Notes()) Note(note.position, note.message);
    kernels_[index] = checked_kernels_[index] = compiled->function();
    compiled_.push_back({kernel, backend.config().id(), std::move(compiled)});
    if (&backend != &loader_.reference() && NeedsChecks(kernel)) {
      checked_kernels_[index] = backend.Compile(kernel, Checks::kOn)->function();
      info_.first_run_checked = true;
    }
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

  void Observe(VirtualMachine& vm, Stage stage) {
    vm.GetOrCreateExtension<ProfilerExtensionNode>()->Observe(
        vm, [this, stage](const VMFunction& function) {
          progress_.Report({stage, function.name, SuspectPosition(function)});
        });
  }

  int64_t UntimedRun(std::string_view name, VirtualMachine& vm, const RunInputs& inputs) {
    Observe(vm, Stage::kFirstRun);
    inputs.Restore();
    try {
      return Timed(name, category::kWarmUp, kNoFrame, [&] { vm.Run(inputs.args()); });
    } catch (const Error& error) {
      // Integers that we made up may be to blame for a bad index, rather than the program.
      const auto suspect = std::ranges::find_if(info_.inputs, [](const InputRecord& input) {
        return input.file.empty() && input.type.find("int") != std::string::npos &&
               !input.type.ends_with("[]");
      });
      if (error.kind() != ErrorKind::kRun || suspect == info_.inputs.end()) throw;
      throw RunError(error.position(), "{} (the values of {} were made up)", error.message(),
                     suspect->name);
    }
  }

  void Prepare(const RunInputs& inputs) const {
    inputs.Restore();
    if (flusher_) flusher_->Flush();
  }

  // A short program is over between two samples, and timing it often enough would make a trace of
  // millions of slices. So it goes on running, with only the sampler watching.
  void SampleMore(VirtualMachine& vm, const RunInputs& inputs, LoopProfiler& loops,
                  SampleGoal goal) {
    constexpr int64_t kStretchNanos = 20'000'000;
    const int64_t began = HostClockNanos();
    const auto is_done = [&] {
      return loops.Samples() >= goal.samples ||
             HostClockNanos() + kStretchNanos > began + goal.most_ns;
    };
    if (is_done()) return;
    vm.SetInstrument(nullptr);
    progress_.Report({.stage = Stage::kSampling, .subject = entry_.name});
    Timed("Sampling", category::kSampling, kNoFrame, [&] {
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
    const int64_t wanted = info_.settings.repeat;
    const int64_t began = HostClockNanos();
    int64_t next_report = began;
    RetValue result;
    const auto run = [&] { result = vm.Run(inputs.args()); };
    int repeat = 0;
    for (;
         wanted > 0 ? repeat < wanted
                    : !HasEnoughRepeats(repeat, HostClockNanos() - began, info_.settings.is_quick);
         ++repeat) {
      if (HostClockNanos() >= next_report) {
        progress_.Report(
            {.stage = Stage::kRepeating, .subject = entry_.name, .done = repeat, .total = wanted});
        next_report = HostClockNanos() + kReportIntervalNanos;
      }
      // The two runs of a pair take turns to go first, so that neither is favoured.
      for (const bool profiled : {repeat % 2 == 0, repeat % 2 != 0}) {
        result = RetValue();
        Prepare(inputs);
        if (profiled) {
          profiler->Time(vm, placements_, info_.settings.serialised);
          loops.Resume(true);
          info_.wall_ns.push_back(Timed("Step", category::kStep, entry_.function->origin.frame(),
                                        run, {{"repeat", std::to_string(repeat + 1)}}));
          loops.Pause();
        } else {
          vm.SetInstrument(nullptr);
          info_.unprofiled_wall_ns.push_back(
              Timed("Profiling off", category::kUnprofiled, kNoFrame, run));
        }
      }
      profiler->Collect(trace_, track_, origin_);
      loops.Collect(trace_, origin_);
    }
    info_.sampling.runs = info_.settings.repeat = repeat;
    return result;
  }

  std::vector<NDArray> ReferenceResults(const RunInputs& inputs) {
    VirtualMachine vm(executable_, [this](size_t index) {
      return loader_.reference()
          .Compile(executable_->functions[index].kernel, Checks::kOn)
          ->function();
    });
    Observe(vm, Stage::kChecking);
    inputs.Restore();
    return inputs.Results(vm.Run(inputs.args()));
  }

  void NoteNonFinite(const std::vector<NDArray>& outputs) {
    for (size_t i = 0; i < outputs.size(); ++i) {
      if (const int64_t count = CountNonFinite(*outputs[i])) {
        Note({}, fmt::format("result {} is not finite in {} of its {} values", i, count,
                             outputs[i]->size()));
      }
    }
  }

  const Entry& entry_;
  BackendLoader& loader_;
  const Progress& progress_;
  RunInfo info_;
  std::shared_ptr<const Executable> executable_;
  TraceBuilder trace_;
  uint32_t track_ = trace_.TrackOf("1", "1");
  int64_t origin_ = 0;
  std::vector<BackendStatus> candidates_;
  std::vector<LoopProfiler::Kernel> compiled_;
  std::optional<CacheFlusher> flusher_;
  // Indexed by function.
  std::vector<Placement> placements_;
  std::vector<PackedFunc> kernels_;
  std::vector<PackedFunc> checked_kernels_;
};

}  // namespace

ProfileResult Profile(const Program& program, const RunSettings& settings, BackendLoader& backends,
                      const Progress& progress) {
  return NamingFile(program.path, [&] {
    const Entry entry = program.FindEntry(settings.function);
    RefuseBlockers(entry, program.path);
    ProfileResult result = ProfiledRun(entry, settings, backends, progress).Run();
    progress.Report({.stage = Stage::kWriting});
    result.record.program = DescribeProgram(program);
    if (!settings.outputs.empty()) WriteOutputs(result.outputs, settings.outputs);
    return result;
  });
}

}  // namespace loopscope
