#pragma once

#include "analysis/memory/moments.h"
#include "report/report.h"

// Reports on a device's memory at a moment of its history, from a snapshot or from a trace.

namespace loopscope::report {

/// The device's name, with that of its file if `has_peers`.
Message SnapshotTitle(const Source& source, const MemoryHistory& history, bool has_peers);
/// "1.2 ms", or in a snapshot without times "event 17".
Message MomentText(const MemoryHistory& history, Moment moment);
/// The bytes that are allocated and reserved at that moment.
Message AllocatedText(const MemoryHistory& history, Moment moment);
/// The peak, any failed request or steady growth, and the state of the segments at the dump.
Message SnapshotText(const MemoryHistory& history, Moment peak);

/// What is alive, grouped by the module or the line that asked for it.
Table MemoryOwnersTable(const MemoryHistory& history, Moment moment, RowLimit limit);
Table MemoryBlocksTable(const MemoryHistory& history, Moment moment, RowLimit limit);
/// The one with most free memory is first.
Table SegmentsTable(const MemoryHistory& history, RowLimit limit);

/// Adds one device of a snapshot. The tables are of `shown`, which need not be the `peak`.
void AddSnapshotDevice(const MemoryHistory& history, const Message& title, Moment peak,
                       Moment shown, RowLimit limit, Report& report);

}  // namespace loopscope::report
