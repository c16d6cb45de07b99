#include <re2/re2.h>

#include <set>

#include "formats/chrome/dialects/dialect.h"

// TensorFlow 1's timeline has a process for each stream of a GPU, such as `/gpu:0/stream:12`. The
// processes `stream:all` and `memcpy` draw the same work again. A process such as
// `/job:localhost/replica:0/task:0/gpu:0` is the host, while it launches work.

namespace loopscope::inline formats {
namespace {

bool ClassifyTensorFlowTimeline(const Draft& draft) {
  static const RE2 kRow(R"(^(.*)(?:/gpu|/device:GPU):(\d+)/(stream:\w+|memcpy))");
  if (!draft.HasCategory({"Op"})) return false;
  draft.NameProducer("TensorFlow");
  struct Row {
    SliceGroup* group;
    std::string worker, number, stream;

    bool is_total() const { return stream == "stream:all" || stream == "memcpy"; }
  };
  std::vector<Row> rows;
  std::set<std::string> with_streams;
  for (SliceGroup& group : draft.groups) {
    Row row{&group};
    if (!RE2::PartialMatch(draft.ProcessOf(group).name, kRow, &row.worker, &row.number,
                           &row.stream))
      continue;
    if (!row.is_total()) with_streams.insert(row.worker + row.number);
    rows.push_back(row);
  }
  for (const Row& row : rows) {
    if (row.is_total() && with_streams.contains(row.worker + row.number)) {
      draft.PutBesideDevice(*row.group, SliceKind::kRepeat);
    } else {
      const std::string name = row.worker + "GPU " + row.number;
      draft.PutOnDevice(*row.group, SliceKind::kCompute, name, {.name = name});
    }
  }
  return true;
}

void LabelTensorFlowTimeline(SliceLabel& label, SliceArgs& /*args*/) {
  if (label.kind == SliceKind::kCompute && label.name.starts_with("MEMCPY"))
    label.kind = SliceKind::kCopy;
}

}  // namespace

const Dialect kTensorFlowTimelineDialect{ClassifyTensorFlowTimeline, LabelTensorFlowTimeline,
                                         nullptr};

}  // namespace loopscope::inline formats
