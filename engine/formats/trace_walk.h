#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/read_trace.h"

namespace loopscope::inline formats {

/// Takes files one at a time, looks into archives, and hands on each trace that is whole. The files
/// of a set may come in any order and among others, so their traces wait until `Finish`.
class TraceWalk {
 public:
  TraceWalk(Detail detail, std::function<void(Trace)> visit)
      : detail_(detail), visit_(std::move(visit)) {}

  /// A file that `was_named` must be a trace, or an archive that has one. Any other may be left
  /// out.
  void AddFile(const std::filesystem::path& path, bool was_named, const Progress& progress);
  void AddBytes(ByteSource& bytes, const std::filesystem::path& path, bool was_named,
                const Progress& progress);
  /// Returns what was left out. If that is everything, it is an input error about `folder`.
  std::vector<Problem> Finish(const std::filesystem::path& folder, const Progress& progress) &&;

 private:
  void AddArchive(ByteSource& bytes, const std::filesystem::path& path, const Progress& progress);
  void Read(ByteSource& bytes, const std::filesystem::path& path, const std::string& member,
            bool is_required, const Progress& progress);
  void Visit(Trace trace);
  /// Returns false if `work` failed with an input error, which is then noted.
  bool Tries(bool is_required, const std::function<void()>& work);

  Detail detail_;
  std::function<void(Trace)> visit_;
  std::map<std::string, TraceReader> sets_;
  std::vector<Problem> problems_;
  std::string first_failure_;
  int64_t files_read_ = 0;
  int64_t traces_ = 0;
};

}  // namespace loopscope::inline formats
