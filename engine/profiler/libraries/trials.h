#pragma once

#include <map>

#include "backend/loader.h"
#include "support/progress.h"
#include "vm/use_libraries.h"

namespace loopscope::inline profiler {

/// One way to run a kernel, timed alone on the values of its first call.
struct Option {
  std::optional<LibraryChoice> choice;  ///< Nothing for the kernel's own code.
  std::vector<int64_t> call_ns;
  int64_t layout_ns = 0;  ///< What each call needs done to its tensors, if no neighbour helps.
  int64_t pack_ns = 0;    ///< The same, for constants.
  double error = 0;       ///< Relative to the kernel's own code.

  int64_t Median() const;
  int64_t Alone() const { return Median() + layout_ns; }
};

struct Trial {
  std::vector<Option> options;                  ///< The kernel's own code comes first.
  std::map<std::string, std::string> refusals;  ///< By library.
  bool is_preparation = false;  ///< Its time is in the `layout_ns` of the kernel that it serves.
};

/// Times permutations and unfoldings, each once.
class LayoutTimer {
 public:
  int64_t Nanos(Library& library, const Primitive& change);

 private:
  std::map<std::pair<const Library*, std::string>, int64_t> known_;
};

struct KernelCode {
  PackedFunc timed;
  PackedFunc checked;
};

/// Runs the program once on `code`, which is by function index, and tries each kernel on each of
/// the `libraries` when it is first called. `executable` must be as it was compiled.
std::map<size_t, Trial> RunTrials(const Executable& executable, const std::vector<KernelCode>& code,
                                  PackedArgs args, std::span<Library* const> libraries,
                                  LayoutTimer& layouts, const Progress& progress);

}  // namespace loopscope::inline profiler
