#include "attribution/range_samples.h"

#include "record/code_index.h"
#include "trace/clipped_time.h"

namespace loopscope::inline attribution {

RangeSamples::RangeSamples(const Record& record, const Region& range)
    : kernels(record.kernels().size()) {
  if (!record.samples) return;
  const Trace& trace = record.trace;
  // The untimed runs come after all the steps.
  int64_t untimed_from = Region().end;
  for (const SliceId slice : trace.ids()) {
    if (trace.Category(slice) != category::kSampling) continue;
    untimed_from = std::min(untimed_from, trace.slices.start[slice]);
    if (range.Holds(trace, slice))
      untimed_ns += static_cast<double>(TimeInside(trace, slice, range));
  }
  const SampleTable& table = *record.samples;
  const int64_t offset = record.sample_offset();
  // An edge may be open, and so too large to move.
  const auto on_table = [&](int64_t time) {
    return std::clamp(time, trace.start_time, trace.end_time) - offset;
  };
  const CodeIndex code(record.kernels());
  const auto [first, last] = table.RowsBetween(on_table(range.begin), on_table(range.end));
  for (size_t sample = first; sample < last; ++sample) {
    if (const std::optional<CodeRow> found = code.Find(table, sample)) {
      kernels[found->kernel].push_back({found->row, static_cast<double>(table.period[sample]),
                                        table.time[sample] + offset < untimed_from});
    }
  }
}

}  // namespace loopscope::inline attribution
