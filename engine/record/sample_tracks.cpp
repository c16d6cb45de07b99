#include "record/sample_tracks.h"

#include "record/recorded_stacks.h"
#include "trace/combine.h"

namespace loopscope::inline record {
namespace {

constexpr std::string_view kSpanProcess = "recording";
constexpr std::string_view kSampledCategory = "sampled";

// Where several traces were saved as one, a process's number follows that of its file.
bool IsProcess(const Process& process, int64_t pid) {
  return process.pid.substr(process.pid.rfind('/') + 1) == std::to_string(pid);
}

TrackId AddThreadTrack(TraceBuilder& builder, const Trace& trace, const SampleTable& samples,
                       const SampleTable::Thread& thread, int64_t samples_of_process) {
  const auto traced = std::ranges::find_if(
      trace.processes, [&](const Process& process) { return IsProcess(process, thread.pid); });
  const std::string pid =
      traced != trace.processes.end() ? traced->pid : std::to_string(thread.pid);
  const auto first = std::ranges::find(samples.threads, thread.pid, &SampleTable::Thread::tid);
  Process& process = builder.ProcessOf(pid);
  if (process.name.empty()) process.name = (first != samples.threads.end() ? *first : thread).name;
  process.sort_index = -samples_of_process;  // The busiest comes first.
  const TrackId id = builder.TrackOf(pid, fmt::format("{} {}", Track::kSampled, thread.tid));
  const std::vector<TrackId> own = TracedTracksOf(trace, thread);
  builder.track(id).name = fmt::format("samples of {} {}", thread.name, thread.tid);
  builder.track(id).sort_index = own.empty() ? thread.tid : trace.tracks[own[0]].sort_index;
  return id;
}

}  // namespace

void AddRecordingSpan(TraceBuilder& builder, const std::string& name, int64_t begin, int64_t end) {
  builder.ProcessOf(kSpanProcess).name = "Recording";
  const TrackId track = builder.TrackOf(kSpanProcess, Track::kSampled);
  builder.track(track).name = "command";
  builder.Add({track, begin, end - begin, name.empty() ? "recording" : name, kSampledCategory});
}

std::vector<TrackId> TracedTracksOf(const Trace& trace, const SampleTable::Thread& thread) {
  const std::string tid = std::to_string(thread.tid);
  std::vector<TrackId> tracks;
  for (TrackId id = 0; id < trace.tracks.size(); ++id) {
    const Track& track = trace.tracks[id];
    if (track.tid == tid && IsProcess(trace.processes[track.process], thread.pid))
      tracks.push_back(id);
  }
  return tracks;
}

void AddSampleTracks(Record& record) {
  if (!record.recording || !record.samples) return;
  const Recording& recording = *record.recording;
  const SampleTable& samples = *record.samples;
  const RecordedStacks stacks(recording, samples);
  TraceBuilder builder;
  AppendTrace(builder, record.trace, record.trace.sources);
  std::map<int64_t, int64_t> counts;  // By process.
  for (const uint32_t thread : samples.thread) ++counts[samples.threads[thread].pid];
  std::vector<TraceBuilder::Slice> open;
  open.reserve(samples.threads.size());
  for (const SampleTable::Thread& thread : samples.threads)
    open.push_back({AddThreadTrack(builder, record.trace, samples, thread, counts[thread.pid]),
                    record.trace.start_time});
  for (size_t row = 0; row < samples.size(); ++row) {
    // A sample stands for the period before it.
    TraceBuilder::Slice& slice = open[samples.thread[row]];
    const int64_t last_end = slice.start + slice.duration;
    const int64_t end = std::clamp(samples.time[row], last_end, record.trace.end_time);
    const Recording::Place& place = stacks.ChargedPlace(samples.address[row], samples.stack[row]);
    const bool is_adjacent = end - last_end < samples.period[row] * 3 / 2;
    if (place.frame != slice.frame || !is_adjacent) {
      if (slice.duration > 0) builder.Add(slice);
      slice = {slice.track,
               is_adjacent ? last_end : end - samples.period[row],
               0,
               recording.functions[place.function].name,
               kSampledCategory,
               place.frame};
    }
    slice.duration = end - slice.start;
  }
  for (const TraceBuilder::Slice& slice : open) {
    if (slice.duration > 0) builder.Add(slice);
  }
  record.trace = std::move(builder).Finish();
}

Trace WithoutSampleTracks(const Trace& trace) {
  Region rest;
  for (const Track& track : trace.tracks)
    rest.tracks.push_back(!track.is_sampled() || track.tid == Track::kSampled);
  return Extracted(trace, rest);
}

}  // namespace loopscope::inline record
