#include "profiler/compiled_program.h"

#include "frontend/tvmscript/omitted_constants.h"
#include "passes/bound_loop.h"
#include "passes/thread_hazards.h"
#include "passes/vector_lanes.h"
#include "profiler/libraries/choose.h"
#include "vm/compiler.h"
#include "vm/edit_bytecode.h"
#include "vm/outline_launches.h"
#include "vm/release_registers.h"
#include "vm/use_device.h"

namespace loopscope::inline profiler {
namespace {

// All that can be shown of a library's call is what was asked of it.
class OpaqueKernel final : public CompiledKernel {
 public:
  OpaqueKernel(const LibraryKernel& kernel, const Origin& origin) : code_(kernel.compile()) {
    listing_.title = "Library call";
    listing_.Add(
        fmt::format("# Opaque: {}. The kernel's own loops did not run.", kernel.implementation),
        origin.frame(), origin.position.line);
    std::istringstream facts(ToString(kernel.primitive));
    for (std::string fact; std::getline(facts, fact);)
      listing_.Add("# " + fact, origin.frame(), origin.position.line);
  }

  PackedFunc function() const override { return code_; }
  std::vector<Listing> Listings() const override { return {listing_}; }

 private:
  PackedFunc code_;
  Listing listing_;
};

// Of each backend, the option that was chosen, or else its fastest.
void RecordTrial(const Trial& trial, const Option& chosen, FrameId kernel,
                 const std::string& compiler, std::vector<TrialRecord>& records) {
  std::map<std::string, const Option*> shown;
  for (const Option& option : trial.options) {
    const Option*& known = shown[option.choice ? option.choice->library->config().id() : compiler];
    if (known == nullptr || &option == &chosen ||
        (known != &chosen && option.Alone() < known->Alone()))
      known = &option;
  }
  for (const auto& [backend, option] : shown) {
    records.push_back({kernel, backend, option->call_ns, option->layout_ns, option->pack_ns,
                       option->error, option->choice ? option->choice->kernel.implementation : ""});
  }
  for (const auto& [backend, reason] : trial.refusals)
    records.push_back({.kernel = kernel, .backend = backend, .refusal = reason});
}

}  // namespace

Accelerator* PreferredDevice(std::span<const std::string> ids, BackendLoader& loader) {
  for (const std::string& id : ids) {
    if (std::ranges::count(loader.Ids(), id) == 0) continue;
    Backend* backend = loader.Load(id).backend;
    if (backend != nullptr && backend->AsLibrary() == nullptr) return backend->AsAccelerator();
  }
  return nullptr;
}

CompiledProgram::CompiledProgram(const Entry& entry, BackendLoader& loader, RunInfo& info,
                                 RunTimeline& timeline, const Progress& progress)
    : loader_(loader), info_(info), timeline_(timeline), progress_(progress) {
  LoadBackends();
  NoteAssumedShapes(entry.function);
  info.compile_ns = timeline.Timed("Compile", category::kCompile, kNoFrame, [&] {
    compiled_ = CompileToBytecode(entry.module, entry.function);
    const std::vector<VMFunction>& functions = compiled_.functions;
    Grow(functions.size());
    const int64_t total =
        std::ranges::count(functions, VMFunction::Kind::kKernel, &VMFunction::kind);
    for (int64_t index = 0, done = 0; index < std::ssize(functions); ++index) {
      const PrimFunc& kernel = functions[index].kernel;
      if (!kernel) continue;
      progress.Report(
          {Activity::Stage::kCompiling, kernel->name, kernel->origin.position, done++, total});
      timeline.Timed("Compile " + kernel->name, category::kCompile, kernel->origin.frame(),
                     [&] { CompileKernel(index, kernel); });
    }
  });
}

void CompiledProgram::Grow(size_t functions) {
  placements_.resize(functions);
  code_.resize(functions);
  kernels_.resize(functions);
  size_refusals_.resize(functions);
}

void CompiledProgram::Note(SourcePosition position, std::string message) {
  info_.notes.push_back({position.line, position.column, kNoFrame, std::move(message)});
}

void CompiledProgram::NoteAssumedShapes(const BaseFunc& entry) {
  const ObjectRef assumed = entry->attrs.Get(tvmscript::kAssumedTypes);
  if (!assumed) return;
  Note(entry->origin.position,
       fmt::format("the text leaves a choice of type for some omitted weights, so these were "
                   "assumed: {}; --input gives a weight its own type",
                   Downcast<String>(assumed).view()));
}

void CompiledProgram::LoadBackends() {
  std::vector<std::string> ids = info_.settings.backends;
  is_auto_ = ids == std::vector<std::string>{kAutoBackend};
  if (is_auto_) ids.assign(kCpuBackends.begin(), kCpuBackends.end());
  const std::vector<std::string> known = loader_.Ids();
  for (const std::string& id : ids) {
    if (std::ranges::count(known, id) == 0)
      throw InputError("there is no backend called '{}'; choose from {}, or {} alone", id,
                       fmt::join(known, ", "), kAutoBackend);
    if (std::ranges::count(candidates_, id, &BackendStatus::id) > 0) continue;
    const BackendStatus& status = candidates_.emplace_back(loader_.Load(id));
    if (status.backend == nullptr) {
      Note({}, fmt::format("the backend {} was skipped: {}", id, status.reason));
    } else if (Library* library = status.backend->AsLibrary()) {
      libraries_.push_back(library);
      if (!library->Version().empty()) info_.versions[id] = library->Version();
    }
  }
  for (const char* last_resort : {"llvm", "reference"}) {
    if (std::ranges::count(ids, last_resort) + std::ranges::count(ids, "reference") == 0)
      candidates_.push_back(loader_.Load(last_resort));
  }
}

void CompiledProgram::NoteCpuLimits(const PrimFunc& kernel, const Placement& placement) {
  for (const ThreadHazard& hazard : FindThreadHazards(kernel))
    throw InputError(hazard.origin.position, "{} cannot run: {}; and it is {}", kernel->name,
                     hazard.message, placement.fallback_reason);
  if (HasBoundLoop(kernel->body)) {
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
}

void CompiledProgram::CompileKernel(size_t index, const PrimFunc& kernel) {
  const bool prepares_weights = compiled_.functions[index].prepares_weights;
  std::vector<BackendStatus> candidates = candidates_;
  // Weights are packed on the host, and copied in that form.
  std::erase_if(candidates, [&](const BackendStatus& one) {
    return size_refusals_[index].contains(one.id) ||
           (prepares_weights && one.backend != nullptr && one.backend->AsAccelerator() != nullptr);
  });
  Backend& backend = *(placements_[index] = PlaceKernel(kernel, candidates)).backend;
  if (!size_refusals_[index].empty())
    placements_[index].fallback_reason =
        WhyNotEarlier(backend, kernel, candidates_, size_refusals_[index]);
  KernelCode& code = code_[index];
  if (prepares_weights) {
    code.timed = code.checked = backend.Compile(kernel, Checks::kOn)->function();
    return;
  }
  Accelerator* device = backend.AsAccelerator();
  if (device == nullptr) NoteCpuLimits(kernel, placements_[index]);
  std::unique_ptr<CompiledKernel> compiled = backend.Compile(kernel, Checks::kOff);
  for (const CompileNote& note : compiled->Notes()) Note(note.position, note.message);
  info_.cached_kernels += compiled->is_from_cache() ? 1 : 0;
  code.timed = code.checked = compiled->function();
  kernels_[index] = {kernel, backend.config().id(), std::move(compiled)};
  if (device != nullptr || (&backend != &loader_.reference() && NeedsChecks(kernel))) {
    code.checked = backend.Compile(kernel, Checks::kOn)->function();
    info_.first_run_checked = true;
  }
}

std::vector<const Option*> CompiledProgram::AllowedOptions(size_t index, const Trial& trial) const {
  std::vector<const Option*> allowed;
  for (const BackendStatus& candidate : candidates_) {
    for (const Option& option : trial.options) {
      if (candidate.backend ==
          (option.choice ? option.choice->library : placements_[index].backend))
        allowed.push_back(&option);
    }
    if (!allowed.empty() && !is_auto_) break;
  }
  return allowed;
}

void CompiledProgram::Link(size_t index, const VMFunction& function, const LibraryKernel& kernel) {
  auto compiled = std::make_unique<OpaqueKernel>(kernel, function.kernel->origin);
  code_[index].timed = code_[index].checked = compiled->function();
  placements_[index].backend = function.library;
  placements_[index].implementation = kernel.implementation;
  if (function.kind == VMFunction::Kind::kLibrary)
    kernels_[index] = {function.kernel, function.library->config().id(), std::move(compiled),
                       kernel.implementation};
}

Executable CompiledProgram::UseTrials(const std::map<size_t, Trial>& trials, LayoutTimer& layouts) {
  Allowed allowed;
  for (const auto& [index, trial] : trials) allowed[index] = AllowedOptions(index, trial);
  const std::map<size_t, const Option*> chosen = ChooseOptions(compiled_, trials, allowed, layouts);
  const std::map<size_t, const LibraryChoice*> choices = LibraryChoices(chosen);
  Executable executable = UseLibraries(compiled_, choices);
  const size_t count = executable.functions.size();
  Grow(count);
  for (const auto& [index, trial] : trials) {
    const PrimFunc& kernel = compiled_.functions[index].kernel;
    // On a GPU its trial had copies that its calls do not.
    if (!trial.is_preparation && placements_[index].backend->AsAccelerator() == nullptr)
      RecordTrial(trial, *chosen.at(index), kernel->origin.frame(), kernels_[index].backend,
                  info_.trials);
    const auto choice = choices.find(index);
    if (choice != choices.end()) Link(index, executable.functions[index], choice->second->kernel);
    std::map<std::string, std::string> refusals = size_refusals_[index];
    refusals.insert(trial.refusals.begin(), trial.refusals.end());
    placements_[index].fallback_reason =
        is_auto_ ? "" : WhyNotEarlier(*placements_[index].backend, kernel, candidates_, refusals);
  }
  for (size_t index = 0; index < count; ++index) {
    if (const VMFunction& function = executable.functions[index];
        function.kind == VMFunction::Kind::kLayout)
      Link(index, function, function.library->Offer(*function.primitive)[0]);
  }
  return executable;
}

std::vector<KernelCode> CompiledProgram::CodeOnHostTensors() const {
  std::vector<KernelCode> code = code_;
  for (size_t index = 0; index < code.size(); ++index) {
    Backend* backend = placements_[index].backend;
    if (backend == nullptr || backend->AsAccelerator() == nullptr) continue;
    for (PackedFunc* one : {&code[index].timed, &code[index].checked})
      *one = backend->AsAccelerator()->OnHostTensors(compiled_.functions[index].kernel, *one);
  }
  return code;
}

Executable CompiledProgram::PlaceOnDevice(Executable executable) {
  std::vector<bool> runs_there = UsedFunctions(executable);
  for (size_t index = 0; index < runs_there.size(); ++index) {
    Backend* backend = placements_[index].backend;
    runs_there[index] =
        runs_there[index] && backend != nullptr && backend->AsAccelerator() != nullptr;
    if (runs_there[index]) device_ = backend->AsAccelerator();
  }
  if (device_ == nullptr) return executable;
  info_.machine.gpu = device_->DeviceTitle();
  executable = OutlineLaunches(UseDevice(std::move(executable), *device_, runs_there));
  Grow(executable.functions.size());
  for (size_t index = runs_there.size(); index < executable.functions.size(); ++index) {
    if (executable.functions[index].device == nullptr) continue;
    code_[index].timed = code_[index].checked = LinkTransfer(executable.functions[index]);
    placements_[index].backend = device_;
  }
  return executable;
}

// Only a run gives the sizes of each call, since they may follow from branches and earlier results.
// So if a device has such a limit, the program runs once, and a kernel is compiled for the next
// backend when one of its calls does not fit. That backend then makes all its calls.
void CompiledProgram::FallBackWhereSizesDoNotFit(PackedArgs args) {
  std::vector<Accelerator::SizeCheck> checks(placements_.size());
  for (size_t index = 0; index < checks.size(); ++index) {
    Backend* backend = placements_[index].backend;
    if (backend != nullptr && backend->AsAccelerator() != nullptr)
      checks[index] = backend->AsAccelerator()->CheckOfSizes(compiled_.functions[index].kernel);
  }
  if (std::ranges::all_of(checks, std::logical_not())) return;
  std::vector<KernelCode> code = CodeOnHostTensors();
  const auto call = [&](size_t index, PackedArgs given, RetValue* rv) {
    if (const auto refusal = checks[index] ? checks[index](given) : std::nullopt) {
      size_refusals_[index][placements_[index].backend->config().id()] = *refusal;
      checks[index] = nullptr;
      CompileKernel(index, compiled_.functions[index].kernel);
      code = CodeOnHostTensors();
    }
    code[index].checked.CallPacked(given, rv);
  };
  VirtualMachine vm(std::make_shared<Executable>(ReleaseRegisters(compiled_)), [&](size_t index) {
    return PackedFunc([&call, index](PackedArgs given, RetValue* rv) { call(index, given, rv); });
  });
  timeline_.Timed("Finding sizes", category::kWarmUp, kNoFrame, [&] { vm.Run(args); });
}

void CompiledProgram::Place(PackedArgs args, bool tries_without_libraries) {
  FallBackWhereSizesDoNotFit(args);
  Executable executable = compiled_;
  if (!libraries_.empty() || tries_without_libraries) {
    info_.trials_ns = timeline_.Timed("Trials", category::kWarmUp, kNoFrame, [&] {
      LayoutTimer layouts;
      executable = UseTrials(
          RunTrials(compiled_, CodeOnHostTensors(), args, libraries_, layouts, progress_), layouts);
    });
  }
  placed_ = std::make_shared<Executable>(ReleaseRegisters(PlaceOnDevice(std::move(executable))));
  Grow(placed_->functions.size());
  const std::vector<bool> used = UsedFunctions(*placed_);
  for (size_t index = 0; index < kernels_.size(); ++index) {
    if (!used[index]) kernels_[index] = {};
  }
  NoteFallbacks();
}

void CompiledProgram::NoteFallbacks() {
  constexpr size_t kMaxNamed = 3;
  std::map<std::string, std::vector<PrimFunc>> by_reason;
  for (size_t index = 0; index < kernels_.size(); ++index) {
    if (const std::string& reason = placements_[index].fallback_reason;
        kernels_[index].source && !reason.empty())
      by_reason[kernels_[index].backend + ": " + reason].push_back(kernels_[index].source);
  }
  for (const auto& [reason, kernels] : by_reason) {
    std::string names;
    for (size_t i = 0; i < std::min(kernels.size(), kMaxNamed); ++i)
      names += (i > 0 ? ", " : "") + kernels[i]->name;
    if (kernels.size() > kMaxNamed)
      names += fmt::format(" and {} more", kernels.size() - kMaxNamed);
    Note(kernels[0]->origin.position,
         fmt::format("{} {} on {}", names, kernels.size() > 1 ? "run" : "runs", reason));
  }
}

std::unique_ptr<VirtualMachine> CompiledProgram::MakeMachine(Checks checks) const {
  return std::make_unique<VirtualMachine>(placed_, [&](size_t index) {
    return checks == Checks::kOn ? code_[index].checked : code_[index].timed;
  });
}

std::unique_ptr<VirtualMachine> CompiledProgram::MakeReferenceMachine() const {
  return std::make_unique<VirtualMachine>(
      std::make_shared<Executable>(ReleaseRegisters(compiled_)), [this](size_t index) {
        return loader_.reference()
            .Compile(compiled_.functions[index].kernel, Checks::kOn)
            ->function();
      });
}

std::vector<LoopProfiler::Kernel> CompiledProgram::TakeKernels() {
  std::erase_if(kernels_, [](const LoopProfiler::Kernel& one) { return !one.source; });
  return std::move(kernels_);
}

}  // namespace loopscope::inline profiler
