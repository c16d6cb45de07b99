#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "trace/trace_builder.h"

namespace loopscope::inline formats {

/// Turns one machine's tree of tracks into processes and their tracks. A track may be described
/// after its first event, so each gets its place only at the end.
class PerfettoTracks {
 public:
  /// `machine` is 0 for the one that made the trace. The processes of any other carry its number.
  PerfettoTracks(TraceBuilder& builder, uint32_t machine);

  void ReadDescriptor(std::string_view message);
  /// The older description of the thread that writes a sequence.
  struct Thread {
    uint64_t uuid = 0;
    uint64_t reference_micros = 0;
  };
  Thread ReadThread(std::string_view message);
  /// These name processes and threads, and make no tracks.
  void ReadProcess(std::string_view message);
  void ReadProcessTree(std::string_view message);

  /// The uuid of a thread that has no descriptor.
  uint64_t UuidOfThread(int64_t pid, int64_t tid);
  TrackId SlicesOf(uint64_t uuid);
  /// A track that must later be joined to another.
  TrackId Unplaced(std::string_view key);
  std::string PidOf(uint64_t uuid) const;
  /// The name of the track or of its thread, as far as the file has given it.
  std::string_view NameOf(uint64_t uuid) const;
  /// Each GPU is a process, with a track for each queue.
  std::string GpuPid(int64_t gpu);
  TrackId GpuQueue(int64_t gpu, std::string_view name);
  /// A key for the linker, which no other machine or `scope` has for that `id`.
  uint64_t LaunchKey(std::string_view scope, uint64_t id) const;
  /// Thread times and instruction counts that ride on every event are not worth a track.
  void AddSample(uint64_t uuid, int64_t time, double value, uint32_t sequence, bool is_extra);
  /// Incremental counters start again.
  void Reset(uint32_t sequence);
  void Finish();

 private:
  struct Description {
    std::string name;
    std::string thread_name;
    uint64_t parent = 0;
    std::optional<int64_t> pid;
    std::optional<int64_t> tid;
    uint64_t reference_micros = 0;
    bool is_built_in_counter = false;
    bool is_incremental = false;
    double multiplier = 1;
    double total = 0;
    uint32_t sequence = 0;
    std::optional<TrackId> slices;
    std::optional<TrackId> samples;
  };

  void NameProcess(const std::string& pid, std::string_view name);
  void ReadIds(std::string_view message, bool is_thread, Description& track);
  static void ReadCounter(std::string_view message, Description& track);
  /// The track and its ancestors, innermost first.
  std::vector<const Description*> Lineage(uint64_t uuid) const;
  std::string TitleOf(uint64_t uuid) const;

  TraceBuilder& builder_;
  std::string on_machine_;  // What follows each pid.
  std::map<uint64_t, Description> tracks_;
  std::vector<Description*> incremental_;
};

}  // namespace loopscope::inline formats
