#include "trace/problems.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace loopscope::inline trace {
namespace {

struct ProblemWording {
  const char* kind;
  const char* sentence;
};

// In the order of ProblemKind.
constexpr auto kProblemWordings = std::to_array<ProblemWording>({
    {"cut_short", "The file is cut short. Everything whole before the cut was kept"},
    {"damaged_packing", "Decompression stopped early. Everything before that was kept"},
    {"unescaped_text",
     "Strings hold raw quotes, backslashes or control characters, which were kept as text"},
    {"invalid_utf8", "Strings hold bytes that are not UTF-8, which became U+FFFD"},
    {"bare_values", "Values such as NaN or inf are not JSON, and were kept as text"},
    {"misplaced_commas", "Commas are missing or left over. No value was lost"},
    {"unreadable", "Stretches of the file cannot be read, and were passed over"},
    {"skipped_events", "Events of kinds that a timeline does not show were left out"},
    {"unmatched_ends", "Ends have no begin before them, and were left out"},
    {"unbound_flows", "Flow events lie on tracks without slices, and were left out"},
    {"bad_counters", "Counter samples without a time or a finite number were left out"},
    {"lost_packets", "The recorder dropped packets, and those that depend on them were left out"},
    {"unknown_clocks", "Times are on a clock that the file does not relate to the others"},
    {"unread_tables", "Tables of the database were not read, or only in part"},
    {"bad_rows", "Rows without a usable duration are shown, but add no time"},
    {"skipped_files", "Files in the folder or archive were left out"},
    {"unaligned_clocks",
     "Files have no clock in common, or were recorded over a day apart, and were made to start "
     "together"},
    {"damaged_run", "The program of this saved run cannot be read, so only its slices are shown"},
    {"changed_while_read",
     "The file changed while it was read, so this may be a part of it or a mix of two. Reload it"},
    {"producer_warnings", "The profiler warned that its recording may be incomplete or wrong"},
    {"event_cap",
     "The file stops at its profiler's limit of 1,000,000 events, so the rest of the run is "
     "missing. Record a shorter time"},
    {"unknown_device",
     "Slices lie on a device whose events Loopscope does not understand. They are drawn and "
     "counted, but no conclusion is drawn"},
    {"total_rows", "Rows that total other rows were left out, so that no time counts twice"},
    {"rounded_starts",
     "A spreadsheet has rounded start times, so nesting, self times and gaps are wrong. Counts and "
     "total times are right"},
    {"bad_stacks", "Stacks that cannot be read were left out"},
    {"unmatched_blocks",
     "Blocks are allocated in the history, and neither freed nor in the dump, so events are "
     "missing. They count as alive, and the peak may be too high"},
    {"unfinished_slices",
     "Slices begin and never end. They count, add no time, and are drawn to the end"},
    {"missing_durations",
     "Slices have no duration, a negative one or one of over a year. They count and add no time"},
    {"missing_starts", "Slices have no usable start. They count, but cannot be drawn"},
    {"stray_timestamps",
     "Slices lie at zero or over a day from the rest. They count, but the view opens without them"},
    {"overlapping_slices", "Slices overlap without nesting, and are drawn on extra lanes"},
    {"impossible_durations",
     "Device work has a suspect duration, since later work on its own stream lies inside it. "
     "Analyses leave it out"},
    {"missing_work",
     "Launches have no recorded work, so the device was busier than it seems and its idle time "
     "is unreliable"},
});
static_assert(kProblemWordings.size() == static_cast<size_t>(ProblemKind::kMissingWork) + 1);

}  // namespace

const Problem* FindProblem(const std::vector<Problem>& problems, ProblemKind kind) {
  const auto found = std::ranges::find(problems, kind, &Problem::id);
  return found != problems.end() ? &*found : nullptr;
}

void NoteProblem(std::vector<Problem>& problems, ProblemKind kind, int64_t count,
                 std::string_view detail, SliceId example) {
  if (count == 0) return;
  if (const auto known = std::ranges::find(problems, kind, &Problem::id); known != problems.end()) {
    known->count += count;
    return;
  }
  const auto [name, sentence] = kProblemWordings[static_cast<size_t>(kind)];
  problems.push_back(
      {kind, name, count,
       detail.empty() ? fmt::format("{}.", sentence) : fmt::format("{} ({}).", sentence, detail),
       example});
}

void MergeProblem(std::vector<Problem>& problems, const Problem& problem) {
  const auto known = std::ranges::find(problems, problem.id, &Problem::id);
  if (known == problems.end()) {
    problems.push_back(problem);
  } else {
    known->count += problem.count;
  }
}

}  // namespace loopscope::inline trace
