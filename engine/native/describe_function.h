#pragma once

#include "native/function_table.h"
#include "native/loops/source_loops.h"
#include "native/source_files.h"
#include "record/record.h"

namespace loopscope::native {

/// A recording has many loops, so each gets advice for a smaller share than a kernel's does.
inline constexpr double kLeastAdvisedGain = 0.03;

/// Turns one sampled function into frames, a listing and places.
class FunctionDescription {
 public:
  /// Unless its code `is_kept`, its loops get no details, and `Code` must not be called.
  FunctionDescription(const SampledFunction& function, CodeImages& images, Callees& callees,
                      SourceFiles& files, bool is_kept);

  /// Appends its frame and those of its loops, and returns the id of the first.
  FrameId AddFrames(FrameId module, ProgramRecord& program, Recording& recording);
  // These need the frames.
  KernelRecord Code();
  /// Its `row` is set once `Code` has been called. The caller fills in its `function`.
  Recording::Place PlaceAt(uint64_t address, bool is_call);

  /// On its innermost loops. `shares` gives the share of all samples that fell at an address, or
  /// under the call that is there.
  std::vector<Advice> Advise(const std::map<uint64_t, double>& shares,
                             const ProgramRecord& program);

  size_t instructions() const { return machine_.code.size(); }

 private:
  void AddLoop(int loop, FrameId parent, ProgramRecord& program, Recording& recording);
  /// Whether its code could be that of a spinning thread. The samples decide whether it is.
  bool MayWait(int loop) const;
  int VectorBitsAt(size_t instruction) const;
  FrameId FrameOf(size_t instruction) const;
  /// The line of an instruction in the file of its loop or function, or 0.
  int LineOf(size_t instruction) const;
  const InlineStack& PositionOf(int loop) const;
  std::string OperandsOf(const Instruction& one);

  const SampledFunction& function_;
  bool is_kept_;
  const BinaryTools& tools_;
  Binary* binary_;
  const CodeImage& image_;
  Callees& callees_;
  SourceFiles& files_;
  MachineFunction machine_;
  std::vector<InlineStack> sources_;
  std::vector<LoopContent> contents_;
  SourceLoops loops_;
  InlineStack own_position_;
  FrameId frame_ = kNoFrame;
  std::vector<FrameId> loop_frames_;
  std::vector<int> rows_;
};

/// The id that the next frame of a program gets.
FrameId NextFrameId(const ProgramRecord& program);

}  // namespace loopscope::native
