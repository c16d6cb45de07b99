#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "trace/trace.h"

namespace loopscope {

/// Takes slices in any order; `Finish` sorts and nests them.
class TraceBuilder {
 public:
  struct Slice {
    uint32_t track = 0;
    int64_t start = 0;
    int64_t duration = 0;
    std::string_view name;
    std::string_view category;
    FrameId frame = kNoFrame;
    std::vector<std::pair<std::string, std::string>> args;
  };

  /// The index of a thread's track, which is made on first request.
  uint32_t TrackOf(int64_t pid, int64_t tid);
  void NameProcess(int64_t pid, std::string name) { process_names_[pid] = std::move(name); }
  void NameTrack(uint32_t track, std::string name) { trace_.tracks[track].name = std::move(name); }

  void Add(const Slice& slice);
  /// Counts one more problem of this kind. The first `message` is kept.
  void NoteProblem(std::string_view kind, std::string_view message);

  Trace Finish() &&;

 private:
  void Sort();
  void Nest();

  Trace trace_;
  std::map<std::pair<int64_t, int64_t>, uint32_t> track_indices_;
  std::map<int64_t, std::string> process_names_;
  std::map<std::vector<SliceArg>, uint32_t> arg_set_indices_;
};

}  // namespace loopscope
