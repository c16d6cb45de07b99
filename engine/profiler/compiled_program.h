#pragma once

#include "backend/accelerator.h"
#include "frontend/program.h"
#include "profiler/libraries/trials.h"
#include "profiler/loop_profiler.h"
#include "profiler/run_timeline.h"
#include "vm/placement.h"
#include "vm/virtual_machine.h"

namespace loopscope::inline profiler {

/// The backend that `ids` prefer among those that are available and have a compiler, if it is a
/// GPU.
Accelerator* PreferredDevice(std::span<const std::string> ids, BackendLoader& loader);

/// A program's bytecode, with a backend and code for each of its calls.
class CompiledProgram {
 public:
  /// Compiles every kernel, by the first backend of `info.settings` that has a compiler and takes
  /// it.
  CompiledProgram(const Entry& entry, BackendLoader& loader, RunInfo& info, RunTimeline& timeline,
                  const Progress& progress);

  /// Moves kernels off a GPU that cannot launch them for the sizes of `args`. Then it tries the
  /// libraries among the backends in a run on `args`, and gives them their kernels.
  /// It must be called once, before any of the below.
  void Place(PackedArgs args, bool tries_without_libraries = false);

  /// The kernels that prepare weights always have checks, since nothing else would check them.
  std::unique_ptr<VirtualMachine> MakeMachine(Checks checks) const;
  std::unique_ptr<VirtualMachine> MakeReferenceMachine() const;

  /// Null unless some kernel runs on one.
  Accelerator* device() const { return device_; }
  /// By function index.
  std::span<const Placement> placements() const { return placements_; }
  /// Those that a step may call.
  std::vector<LoopProfiler::Kernel> TakeKernels();

 private:
  void LoadBackends();
  void CompileKernel(size_t index, const PrimFunc& kernel);
  void FallBackWhereSizesDoNotFit(PackedArgs args);
  void NoteAssumedShapes(const BaseFunc& entry);
  void NoteCpuLimits(const PrimFunc& kernel, const Placement& placement);
  std::vector<const Option*> AllowedOptions(size_t index, const Trial& trial) const;
  std::vector<KernelCode> CodeOnHostTensors() const;
  Executable PlaceOnDevice(Executable executable);
  Executable UseTrials(const std::map<size_t, Trial>& trials, LayoutTimer& layouts);
  void Link(size_t index, const VMFunction& function, const LibraryKernel& kernel);
  void Grow(size_t functions);
  void NoteFallbacks();
  void Note(SourcePosition position, std::string message);

  BackendLoader& loader_;
  RunInfo& info_;
  RunTimeline& timeline_;
  const Progress& progress_;
  bool is_auto_ = false;
  std::vector<BackendStatus> candidates_;
  std::vector<Library*> libraries_;
  Accelerator* device_ = nullptr;
  Executable compiled_;  // Without libraries and copies.
  std::shared_ptr<const Executable> placed_;
  // By function index.
  std::vector<Placement> placements_;
  std::vector<KernelCode> code_;
  std::vector<LoopProfiler::Kernel> kernels_;
  // Why a device cannot make some call of a kernel, by the device's id.
  std::vector<std::map<std::string, std::string>> size_refusals_;
};

}  // namespace loopscope::inline profiler
