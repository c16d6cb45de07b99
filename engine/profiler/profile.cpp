#include "profiler/profile.h"

#include <algorithm>
#include <filesystem>

#include "attribution/runtime_comparison.h"
#include "passes/blockers.h"
#include "profiler/compare_results.h"
#include "profiler/compiled_program.h"
#include "profiler/expected_results.h"
#include "profiler/kernel_run.h"
#include "profiler/load_meter.h"
#include "profiler/result_names.h"
#include "profiler/runtime/runtime_run.h"
#include "runtime/npy.h"
#include "runtime/thread_pool.h"
#include "support/file.h"
#include "support/text.h"

namespace loopscope::inline profiler {
namespace {

// The error starts with `offer`.
void RefuseBlockers(const Entry& entry, const std::string& path, bool has_gpu, bool is_checked,
                    std::string_view offer) {
  std::vector<Blocker> blockers;
  for (const BaseFunc& function : ReachableFunctions(entry.module, entry.function)) {
    std::ranges::move(FindBlockers(entry.module, function), std::back_inserter(blockers));
  }
  if (has_gpu && !is_checked)
    std::erase_if(blockers, [](const Blocker& one) { return one.is_of_cpu; });
  if (blockers.empty()) return;
  std::ranges::sort(blockers);
  const bool only_check = has_gpu && std::ranges::all_of(blockers, &Blocker::is_of_cpu);
  std::string message =
      fmt::format("{}{} cannot {}: {}", offer, entry.name,
                  only_check ? "be checked on reference" : "run", blockers[0].message);
  for (const Blocker& blocker : std::span(blockers).subspan(1)) {
    message += fmt::format(
        "\n{}", Error(ErrorKind::kInput, blocker.message, blocker.position, path).what());
  }
  throw Error(ErrorKind::kInput, message, blockers[0].position);
}

void WriteOutputs(const std::vector<NDArray>& outputs, const RunSettings& settings) {
  const std::filesystem::path folder = settings.outputs;
  const auto path_of = [&](size_t output) { return folder / fmt::format("{}.npy", output); };
  for (size_t i = 0; i < outputs.size(); ++i) {
    for (const auto& [name, file] : settings.inputs) {
      if (IsSameFile(path_of(i), file))
        throw InputError("--outputs would write over an input; give it another folder")
            .InFile(file);
    }
  }
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw InputError("cannot make the folder: {}", error.message()).InFile(folder);
  for (size_t i = 0; i < outputs.size(); ++i) WriteFile(path_of(i), EncodeNpy(*outputs[i]));
}

void NoteNonFinite(const std::vector<NDArray>& outputs, RunInfo& info) {
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (const int64_t count = CountNonFinite(*outputs[i])) {
      info.notes.push_back({.message = fmt::format("result {} is not finite in {} of its {} values",
                                                   i, count, outputs[i]->size())});
    }
  }
}

void NoteSlowKernels(const Record& record, RunInfo& info) {
  for (const RuntimeComparison::Group& group : RuntimeComparison(record).groups) {
    const FrameRecord* call = group.is_slow ? record.program.Find(group.calls[0]) : nullptr;
    if (call == nullptr) continue;
    info.notes.push_back(
        {call->line, call->column, call->id,
         fmt::format("{} is not representative: its work takes {} here, and {} in ONNX Runtime",
                     call->label, FormatDuration(group.own_ns), FormatDuration(group.runtime_ns))});
  }
}

// Decides what runs where. ONNX Runtime takes no single kernel. If it is the first of the backends,
// it runs the whole model. If it comes later, or with `auto`, it runs the model a second time.
class RunPlanner {
 public:
  RunPlanner(const Program& program, const Entry& entry, RunSettings settings,
             BackendLoader& loader, const Progress& progress)
      : program_(program),
        entry_(entry),
        settings_(std::move(settings)),
        loader_(loader),
        progress_(progress) {
    is_first_ = !settings_.backends.empty() && settings_.backends[0] == kRuntimeBackend;
    is_listed_ = std::erase(settings_.backends, kRuntimeBackend) > 0;
    // One run is for its results, so `auto` does not prolong it.
    const bool is_auto =
        settings_.backends == std::vector<std::string>{kAutoBackend} && settings_.repeat != 1;
    if (program.is_model && (is_listed_ || is_auto)) {
      const BackendStatus status = loader.Load(kRuntimeBackend);
      runtime_ = dynamic_cast<ModelRuntime*>(status.backend);
      why_not_ = status.reason;
    }
    if (settings_.threads == 0)
      settings_.threads = DefaultThreadCount(ProcessorCount(), platform::Cgroup().CpuQuota());
    SetThreadCount(settings_.threads);
  }

  ProfileResult Run() && {
    if (runtime_ == nullptr && settings_.backends.empty() && is_listed_)
      throw InputError("the backend {} cannot be used: {}", kRuntimeBackend, why_not_);
    return is_first_ && runtime_ != nullptr ? OnRuntime() : OnOwnKernels();
  }

 private:
  ProfileResult OnRuntime() {
    if (settings_.check)
      RefuseBlockers(entry_, program_.path, false, true,
                     "--check would compare with Loopscope's own kernels, on which ");
    ProfileResult result = ProfileOnRuntime(program_, settings_, *runtime_, progress_);
    if (!settings_.check || !result.record.run) return result;
    const RunSettings once{.threads = settings_.threads,
                           .repeat = 1,
                           .seed = settings_.seed,
                           .sampler = "off",
                           .dims = settings_.dims,
                           .inputs = settings_.inputs};
    const ProfileResult own = ProfileKernels(program_, entry_, once, loader_, false, progress_);
    result.record.run->check = CompareEngines(own.record.program, result.outputs, own.outputs);
    result.record.run->checked_against = once.backends[0];
    return result;
  }

  ProfileResult OnOwnKernels() {
    const bool is_judge =
        is_listed_ && runtime_ != nullptr && std::exchange(settings_.check, false);
    RefuseBlockers(entry_, program_.path, PreferredDevice(settings_.backends, loader_) != nullptr,
                   settings_.check,
                   program_.is_model
                       ? "--backend onnxruntime profiles this model on ONNX Runtime. On "
                         "Loopscope's own kernels, "
                       : "");
    ProfileResult result =
        ProfileKernels(program_, entry_, settings_, loader_, runtime_ != nullptr, progress_);
    if (!result.record.run) return result;
    if (runtime_ != nullptr) {
      AddRuntimeColumn(program_, *runtime_, is_judge, result, progress_);
      NoteSlowKernels(result.record, *result.record.run);
    } else if (is_listed_) {
      result.record.run->notes.push_back(
          {.message = fmt::format("the backend {} was skipped: {}", kRuntimeBackend, why_not_)});
    }
    return result;
  }

  const Program& program_;
  const Entry& entry_;
  RunSettings settings_;  // Its backends are only those for kernels.
  BackendLoader& loader_;
  const Progress& progress_;
  bool is_first_ = false;
  bool is_listed_ = false;
  ModelRuntime* runtime_ = nullptr;
  std::string why_not_ = "it runs only ONNX models";
};

}  // namespace

Bindings BindingsFor(const RunSettings& settings, BackendLoader& backends) {
  const bool is_for_gpu =
      !settings.architecture.empty() || PreferredDevice(settings.backends, backends) != nullptr;
  return {.dims = settings.dims,
          .inputs = settings.inputs,
          .target = is_for_gpu ? ops::Target::kGpu : ops::Target::kCpu};
}

ProfileResult Profile(const Program& program, const RunSettings& settings, BackendLoader& backends,
                      const Progress& progress) {
  return NamingFile(program.path, [&] {
    const Entry entry = program.FindEntry(settings.function);
    if (settings.cuda_graph && settings.serialised)
      throw InputError("a graph is replayed whole, so its run cannot be serialised");
    if (!settings.expect.empty()) CheckExpectFolder(settings);
    ProfileResult result = RunPlanner(program, entry, settings, backends, progress).Run();
    if (!result.record.run) throw MisuseError("the profiler made no run");
    RunInfo& info = *result.record.run;
    std::tie(info.settings.backends, info.settings.check) =
        std::tie(settings.backends, settings.check);
    NoteNonFinite(result.outputs, info);
    if (!settings.expect.empty())
      info.expected = CompareWithExpected(result.outputs, ResultNames(program, entry), settings);
    if (!settings.outputs.empty()) WriteOutputs(result.outputs, settings);
    return result;
  });
}

}  // namespace loopscope::inline profiler
