#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "platform/perf_records.h"
#include "support/byte_source.h"
#include "support/progress.h"
#include "trace/problems.h"

namespace loopscope::inline formats {

bool IsPerfData(std::string_view head);

/// A file that `perf record` wrote, to a file or to a pipe, with or without `-z`. It holds
/// addresses and no code, so it is replayed to an observer that finds the binaries.
class PerfData {
 public:
  /// It is held whole, because its records must be sorted. One without an event that has addresses
  /// is an input error.
  explicit PerfData(ByteSource& bytes, const Progress& progress = {});
  PerfData(const PerfData&) = delete;
  PerfData& operator=(const PerfData&) = delete;

  /// Of the event whose samples are used. That is the first that measures time, if any does.
  const platform::PerfRecordFormat& format() const { return events_[chosen_].format; }
  const std::string& event_name() const { return events_[chosen_].name; }
  /// Those of the other events are left out.
  int64_t other_samples() const { return other_samples_; }
  /// perf's own command line.
  const std::vector<std::string>& arguments() const { return arguments_; }
  const std::string& processor() const { return processor_; }
  /// The bytes of each binary's build id, by its path. perf writes them last, so a cut loses them.
  const std::map<std::string, std::string>& build_ids() const { return build_ids_; }
  const std::vector<Problem>& problems() const { return problems_; }

  void Replay(platform::ProcessObserver& observer, const Progress& progress = {});

 private:
  struct Event {
    platform::PerfRecordFormat format;
    std::string name;
  };

  void ReadSections();
  void AddEvent(std::string_view attributes, std::string_view ids);
  void ReadFeature(uint64_t feature, std::string_view bytes);
  void ReadBuildId(std::string_view record);
  void ReadRecords(std::string_view bytes, std::string* compressed);
  void ChooseEvent();
  size_t EventOf(std::string_view record) const;

  std::string bytes_;
  std::string decompressed_;
  std::vector<std::string_view> records_;  // The kernel's, in the order of the file.
  std::vector<Event> events_;
  std::map<uint64_t, size_t> event_of_id_;
  size_t chosen_ = 0;
  int64_t other_samples_ = 0;
  std::vector<std::string> arguments_;
  std::string processor_;
  std::map<std::string, std::string> build_ids_;
  std::vector<Problem> problems_;
};

}  // namespace loopscope::inline formats
