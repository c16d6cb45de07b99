#include "document/preview_model.h"

#include "formats/trace_files.h"

namespace loopscope::gui {

PreviewModel::PreviewModel() {
  constexpr int kPatienceMillis = 300;
  patience_.setSingleShot(true);
  patience_.setInterval(kPatienceMillis);
  connect(&patience_, &QTimer::timeout, this, &PreviewModel::ReadIfSlow);
}

void PreviewModel::Begin(const session::Paths& paths) {
  End();
  paths_ = paths;
  activity_ = {};
  patience_.start();
}

void PreviewModel::End() {
  patience_.stop();
  reading_.Cancel();
  if (!is_shown()) return;
  snapshot_ = {};
  Q_EMIT Changed();
}

void PreviewModel::ReadIfSlow() {
  constexpr int64_t kPreviewBytes = int64_t{64} << 20;
  if (activity_.stage != Activity::Stage::kReading || 3 * activity_.done > activity_.total) return;
  reading_.Start([this, path = session::Locate(paths_.at(0))](const Progress& progress) {
    const Snapshot start(std::make_shared<Record>(
        Record{.trace = ReadStartOfTrace(path, kPreviewBytes, progress).value_or(Trace())}));
    return [this, start] {
      snapshot_ = start;
      if (is_shown()) Q_EMIT Changed();
    };
  });
}

}  // namespace loopscope::gui

#include "moc_preview_model.cpp"
