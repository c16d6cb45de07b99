#include "formats/trace_files.h"

#include <algorithm>
#include <map>

#include "formats/archive.h"
#include "formats/file_names.h"
#include "formats/limits.h"
#include "formats/trace_walk.h"
#include "platform/files.h"
#include "trace/combine.h"

namespace loopscope::inline formats {
namespace {

namespace fs = std::filesystem;

struct FoundFile {
  fs::path path;
  bool was_named = false;
};

// JAX writes one profile three times, and rocprofv3 in as many formats as it is asked for.
void KeepBestForms(std::vector<fs::path>& files) {
  std::map<std::string, int> best;
  for (const fs::path& file : files) {
    if (const std::optional<RecordingForm> form = FormOf(file)) {
      int& preference = best.try_emplace(form->recording, form->preference).first->second;
      preference = std::min(preference, form->preference);
    }
  }
  std::erase_if(files, [&](const fs::path& file) {
    const std::optional<RecordingForm> form = FormOf(file);
    return form && form->preference != best[form->recording];
  });
}

// XLA writes plugins/profile/TIME/HOST.xplane.pb, and a new TIME for each run. Runs are not ranks.
void KeepLatestRuns(std::vector<fs::path>& files, std::vector<Problem>& problems) {
  std::map<fs::path, fs::path> latest;
  const auto host_of = [](const fs::path& file) {
    const fs::path runs = file.parent_path().parent_path();
    const bool is_xla = runs.filename() == "profile" && runs.parent_path().filename() == "plugins";
    return is_xla ? runs / file.filename() : file;
  };
  for (const fs::path& file : files) latest[host_of(file)] = file;
  std::erase_if(files, [&](const fs::path& file) {
    if (latest[host_of(file)] == file) return false;
    NoteProblem(problems, ProblemKind::kSkippedFiles, 1,
                fmt::format("{} is of an earlier run. Name it to open it", file.string()));
    return true;
  });
}

std::vector<fs::path> FilesBelow(const fs::path& folder, const Progress& progress) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    progress.Report({});
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (std::error_code dangling; entry->is_regular_file(dangling)) {
      files.push_back(entry->path());
    }
    if (std::ssize(files) > kMaxFiles)
      throw InputError("the folder has more than {} files, which is the limit", kMaxFiles)
          .InFile(folder);
  }
  if (error) throw InputError("cannot read the folder: {}", error.message()).InFile(folder);
  if (files.empty()) throw InputError("the folder has no files").InFile(folder);
  // So that rank 2 comes before rank 10.
  std::ranges::sort(files, [](const fs::path& a, const fs::path& b) {
    return platform::IsBeforeInNaturalOrder(a.native(), b.native());
  });
  return files;
}

std::vector<FoundFile> FindFiles(std::span<const fs::path> paths, std::vector<Problem>& problems,
                                 const Progress& progress) {
  std::vector<FoundFile> found;
  for (const fs::path& path : paths) {
    if (std::error_code missing; !fs::is_directory(path, missing)) {
      found.push_back({path, true});
      continue;
    }
    std::vector<fs::path> files = FilesBelow(path, progress);
    KeepBestForms(files);
    KeepLatestRuns(files, problems);
    for (const fs::path& file : files) found.push_back({file});
  }
  return found;
}

// A rank, or else as much of the path as tells the file from the others.
void Label(std::vector<Source>& sources) {
  std::map<std::optional<int64_t>, int> ranks;
  std::map<std::string, int> names;
  for (const Source& source : sources) ++ranks[source.rank], ++names[source.label];
  for (Source& source : sources) {
    if (names[source.label] > 1)
      source.label =
          fs::path(source.member.empty() ? source.path : source.member).parent_path().filename() /
          source.label;
    if (!source.rank) continue;
    source.label = ranks[source.rank] == 1 ? fmt::format("rank {}", *source.rank)
                                           : fmt::format("rank {}, {}", *source.rank, source.label);
  }
}

constexpr int64_t kDayNanos = int64_t{24} * 3600 * 1'000'000'000;

// PyTorch may write its clock's base last, where a cut loses it. The ranks of one job share it.
void BorrowClockBases(std::vector<Trace>& traces) {
  const auto lender = std::ranges::find_if(
      traces, [](const Trace& trace) { return trace.sources[0].clock_base != 0; });
  if (lender == traces.end()) return;
  for (Trace& trace : traces) {
    Source& source = trace.sources[0];
    if (source.clock_base == 0 && source.producer == "PyTorch" &&
        trace.start_time > lender->start_time - kDayNanos &&
        trace.start_time < lender->start_time + kDayNanos)
      source.clock_base = lender->sources[0].clock_base;
  }
}

Trace Merged(std::vector<Trace> traces, const Progress& progress) {
  BorrowClockBases(traces);
  // Ranks without numbers are in order of their names, which an archive need not have them in.
  std::ranges::stable_sort(traces, [](const Trace& first, const Trace& second) {
    const Source& a = first.sources[0];
    const Source& b = second.sources[0];
    return a.rank != b.rank ? a.rank < b.rank
                            : platform::IsBeforeInNaturalOrder(a.member, b.member);
  });
  std::vector<Source> sources;
  size_t slices = 0;
  for (const Trace& trace : traces) {
    sources.push_back(trace.sources[0]);
    slices += trace.size();
  }
  Label(sources);
  TraceBuilder builder;
  builder.Reserve(std::min<size_t>(slices, kMaxSlices), 0);
  std::optional<std::pair<int64_t, int64_t>>
      first;  // The clock base and start of the first timeline.
  for (size_t i = 0; i < traces.size(); ++i) {
    progress.Report({.stage = Activity::Stage::kIndexing,
                     .done = static_cast<int64_t>(i),
                     .total = std::ssize(traces)});
    Trace trace = std::move(traces[i]);
    if (!trace.tracks.empty()) {
      int64_t& base = trace.sources[0].clock_base;
      const auto [first_base, first_start] = first ? *first : first.emplace(base, trace.start_time);
      const int64_t aligned_start = trace.start_time + (base - first_base);
      if (aligned_start > first_start + kDayNanos || aligned_start < first_start - kDayNanos) {
        base = first_base + (first_start - trace.start_time);
        builder.Note(ProblemKind::kUnalignedClocks, 1, "such as " + sources[i].label);
      }
      sources[i].clock_base = first_base;
    }
    AppendTrace(builder, trace, {&sources[i], 1});
  }
  return std::move(builder).Finish(progress);
}

Trace AsOneTimeline(std::vector<Trace> traces, const std::vector<Problem>& problems,
                    const Progress& progress) {
  Trace trace = traces.size() == 1 ? std::move(traces[0]) : Merged(std::move(traces), progress);
  for (const Problem& problem : problems) MergeProblem(trace.problems, problem);
  return trace;
}

}  // namespace

std::vector<Problem> ForEachTrace(std::span<const fs::path> paths, Detail detail,
                                  const Progress& progress,
                                  const std::function<void(Trace)>& visit) {
  std::vector<Problem> problems;
  const std::vector<FoundFile> files = FindFiles(paths, problems, progress);
  TraceWalk walk(detail, visit);
  for (int64_t index = 0; const FoundFile& file : files) {
    const Progress of_file([&, done = index++](Activity activity) {
      if (files.size() > 1) activity = {.done = done, .total = std::ssize(files)};
      progress.Report(activity);
    });
    walk.AddFile(file.path, file.was_named, of_file);
  }
  for (const Problem& problem : std::move(walk).Finish(paths.empty() ? "" : paths[0], progress))
    MergeProblem(problems, problem);
  return problems;
}

Trace ReadTraceFiles(std::span<const fs::path> paths, const Progress& progress) {
  std::vector<Trace> traces;
  const std::vector<Problem> problems = ForEachTrace(
      paths, Detail::kAll, progress, [&](Trace trace) { traces.push_back(std::move(trace)); });
  return AsOneTimeline(std::move(traces), problems, progress);
}

Trace ReadTraceOrArchive(ByteSource& bytes, const fs::path& path, const Progress& progress) {
  std::vector<Trace> traces;
  TraceWalk walk(Detail::kAll, [&](Trace trace) { traces.push_back(std::move(trace)); });
  walk.AddBytes(bytes, path, true, progress);
  const std::vector<Problem> problems = std::move(walk).Finish(path, progress);
  return AsOneTimeline(std::move(traces), problems, progress);
}

std::optional<Trace> ReadStartOfTrace(const fs::path& path, int64_t most_bytes,
                                      const Progress& progress) {
  std::vector<Problem> told_later;
  const fs::path file = FindFiles({&path, 1}, told_later, progress).front().path;
  if (std::error_code missing; !is_regular_file(file, missing)) return std::nullopt;
  ByteSource whole = ByteSource::Open(file, kMaxTraceBytes);
  if (!HasSlicesFromStart(whole)) return std::nullopt;
  auto left = static_cast<size_t>(most_bytes);
  ByteSource start = ByteSource::Inside(whole, [&](std::span<char> buffer) {
    const size_t size = whole.Read(buffer.first(std::min(buffer.size(), left)));
    left -= size;
    return size;
  });
  return ReadTrace(start, file, Detail::kAll, progress);
}

bool HoldsSeveralFiles(const fs::path& path) {
  std::error_code missing;
  if (!is_regular_file(path, missing)) return is_directory(path, missing);
  return NamingFile(
      path, [&] { return IsArchive(ByteSource::Open(path, kMaxTraceBytes).Peek(kHeadBytes)); });
}

}  // namespace loopscope::inline formats
