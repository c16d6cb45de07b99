#pragma once

#include <vector>

#include "trace/slice_args.h"

namespace loopscope::inline analysis {

/// For each source, whether it only explains the replays in another: it captures graphs and replays
/// none, while another source does. Analyses leave its own time out.
std::vector<bool> FindCaptureSources(const Trace& trace);

/// Joins the work of graph replays to the calls that captured it, which have operators and modules.
///
/// Nothing in a trace names the graph that a replay runs. So a replay is matched to a capture that
/// has as many calls as the replay has work, and the same kernels if the calls name them. If
/// several captures fit and their operators or shapes differ, the batch size and the order of the
/// captures decide. A replay that they do not settle stays unjoined.
struct GraphCaptures {
  explicit GraphCaptures(const Trace& trace);

  Links origins;  ///< From a captured call to each piece of work that replays it.
  int64_t ambiguous_replays = 0;
};

/// The work of a replay, in the order of its graph's nodes if the trace gives that.
std::vector<SliceId> WorkOfReplay(const Trace& trace, SliceId replay, SliceArgs& args);

}  // namespace loopscope::inline analysis
