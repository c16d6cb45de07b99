#include "formats/trace_files.h"

#include <algorithm>
#include <map>

#include "formats/read_trace.h"
#include "platform/files.h"
#include "trace/combine.h"

namespace loopscope::inline formats {
namespace {

namespace fs = std::filesystem;

struct FoundFile {
  fs::path path;
  bool was_named = false;
};

// JAX writes one profile three times.
bool RepeatsNeighbour(const fs::path& file, const std::vector<fs::path>& files) {
  if (file.filename() != "perfetto_trace.json.gz" && !file.string().ends_with(".xplane.pb"))
    return false;
  return std::ranges::any_of(files, [&](const fs::path& other) {
    return other.string().ends_with(".trace.json.gz") && other.parent_path() == file.parent_path();
  });
}

std::vector<fs::path> FilesBelow(const fs::path& folder, const Progress& progress) {
  constexpr size_t kMaxFiles = 100'000;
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
    if (files.size() > kMaxFiles)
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

std::vector<FoundFile> FindFiles(std::span<const fs::path> paths, const Progress& progress) {
  std::vector<FoundFile> found;
  for (const fs::path& path : paths) {
    if (std::error_code missing; !fs::is_directory(path, missing)) {
      found.push_back({path, true});
      continue;
    }
    const std::vector<fs::path> files = FilesBelow(path, progress);
    for (const fs::path& file : files) {
      if (!RepeatsNeighbour(file, files)) found.push_back({file});
    }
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
      source.label = fs::path(source.path).parent_path().filename() / source.label;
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
  std::ranges::stable_sort(traces, {}, [](const Trace& trace) { return trace.sources[0].rank; });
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

}  // namespace

std::vector<Problem> ForEachTrace(std::span<const fs::path> paths, Detail detail,
                                  const Progress& progress,
                                  const std::function<void(Trace)>& visit) {
  const std::vector<FoundFile> files = FindFiles(paths, progress);
  std::vector<Problem> problems;
  std::optional<Error> first_failure;
  for (int64_t index = 0; const FoundFile& file : files) {
    const Progress of_file([&, done = index++](Activity activity) {
      if (files.size() > 1) activity = {.done = done, .total = std::ssize(files)};
      progress.Report(activity);
    });
    std::optional<Trace> trace;
    try {
      trace = ReadTraceFile(file.path, detail, of_file);
    } catch (const Error& error) {
      if (file.was_named || error.kind() != ErrorKind::kInput) throw;
      NoteProblem(problems, ProblemKind::kSkippedFiles, 1, error.what());
      if (!first_failure) first_failure = error;
    }
    if (trace) visit(std::move(*trace));
  }
  if (first_failure && problems[0].count == std::ssize(files))
    throw InputError("there is no trace in the folder. {}", first_failure->what()).InFile(paths[0]);
  return problems;
}

Trace ReadTraceFiles(std::span<const fs::path> paths, const Progress& progress) {
  std::vector<Trace> traces;
  const std::vector<Problem> problems = ForEachTrace(
      paths, Detail::kAll, progress, [&](Trace trace) { traces.push_back(std::move(trace)); });
  Trace trace = traces.size() == 1 ? std::move(traces[0]) : Merged(std::move(traces), progress);
  for (const Problem& problem : problems) MergeProblem(trace.problems, problem);
  return trace;
}

}  // namespace loopscope::inline formats
