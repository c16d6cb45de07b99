#pragma once

#include "attribution/backend_table.h"
#include "attribution/node_profile.h"
#include "report/table.h"

// The nodes of a model: their times on each backend, and in a profile from ONNX Runtime.

namespace loopscope::report {

/// The key "nodes": a row for each of the table's, with a column for each backend. People are shown
/// every row if `is_complete`, and otherwise only those that several backends ran.
Table BackendTimes(const BackendTable& table, bool is_complete);
/// What a backend's time is made of, or why it has none.
Message BackendDetails(const BackendTable::Cell& cell);
/// The same for ONNX Runtime's column.
Message RuntimeDetails(const RuntimeComparison::Group* group);
/// Why a call's time says little of a real engine's. It is empty for most.
Message CallRemark(const RuntimeComparison& runtime, FrameId call, const std::string& caveat);
Message BackendTotals(const BackendTable& table);

/// A row for each node of the profile, and then for people one for each node that it lacks.
Table ProfiledNodes(const ProgramRecord& model, const NodeProfile& profile);
Message ProfileTotals(const NodeProfile& profile);

}  // namespace loopscope::report
