#include <re2/re2.h>

#include <set>

#include "formats/chrome/dialects/dialect.h"

// Samsung's onert draws each run of a subgraph on a thread such as `$0 sess, $0 subg`, and its
// operators on `$0 sess, $0 subg, cpu`. A run of a session's first subgraph is a step.

namespace loopscope::inline formats {
namespace {

const RE2& SubgraphThread() {
  static const RE2 kThread(R"((?:\$(\d+) sess, )?\$(\d+) subg)");
  return kThread;
}

bool ClassifyOnert(const Draft& draft) {
  bool is_onert = false;
  for (SliceGroup& group : draft.groups) {
    if (!RE2::FullMatch(draft.TrackOf(group).tid, SubgraphThread())) continue;
    is_onert = true;
    group.kind = SliceKind::kAnnotation;
  }
  if (is_onert) draft.NameProducer("onert");
  return is_onert;
}

void DescribeOnert(Trace& trace) {
  std::vector<std::optional<std::string>> session_of(trace.tracks.size());
  std::set<std::string> sessions;
  for (TrackId track = 0; track < trace.tracks.size(); ++track) {
    std::string session;
    std::string subgraph;
    if (RE2::FullMatch(trace.tracks[track].tid, SubgraphThread(), &session, &subgraph) &&
        subgraph == "0")
      session_of[track] = *sessions.insert(session).first;
  }
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    const std::optional<std::string>& session = session_of[trace.slices.track[slice]];
    if (!session) continue;
    trace.slices.purpose[slice] = Purpose::kStep;
    // Each session runs a model of its own.
    if (sessions.size() > 1) trace.meaning.phases.push_back({slice, "session " + *session});
  }
}

}  // namespace

const Dialect kOnertDialect{ClassifyOnert, nullptr, DescribeOnert};

}  // namespace loopscope::inline formats
