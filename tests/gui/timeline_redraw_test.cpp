#include "tests/harness/recording.h"
#include "tests/harness/window_fixture.h"
#include "views/timeline/scene.h"
#include "views/timeline/timeline_view.h"

namespace loopscope::test {

// A timeline draws as soon as it is resized, and that can happen while its record is replaced.
class TimelineRedrawTest : public WindowFixture {
  Q_OBJECT

  // A trace whose timestamps start at `base` nanoseconds.
  std::string File(const std::string& name, int64_t base) const {
    Json trace = Json::parse(Training().Text());
    for (Json& event : trace["traceEvents"]) event["ts"] = event["ts"].get<int64_t>() + base / 1000;
    return scratch_.Write(name, JsonText(trace));
  }
  std::string OneSlice() const {
    return scratch_.Write("one.json",
                          R"([{"ph":"X","name":"a","pid":1,"tid":1,"ts":0,"dur":0.05}])");
  }
  static void Load(Document& document, const std::string& path) {
    document.Open({path});
    QTRY_VERIFY(document.is_settled());
  }

  static constexpr int64_t kEpoch = 1'700'000'000'000'000'000;
  Preferences preferences_{Preferences::Storage::kNone};

 private Q_SLOTS:
  void init() { ShowWindow(preferences_); }
  void cleanup() { window_.reset(); }

  void AProgramRunsAfterAComparisonOfTracesWithDates() {
    Do("open", {{"file", File("after.json", kEpoch)}});
    Do("compare_with", {{"file", File("before.json", 0)}});
    const TimelineView& timeline = window_->workspace().timeline();
    double farthest = 0;
    const QObject listener;
    connect(&timeline, &TimelineView::Moved, &listener,
            [&] { farthest = std::max(farthest, std::abs(timeline.scene().scale.begin)); });
    Do("open", {{"example", "matmul"}});
    Do("run", {{"repeat", 2}, {"threads", 1}});
    QVERIFY(Doc().record().run.has_value());
    QVERIFY2(farthest <= static_cast<double>(Doc().trace().end_time - Doc().trace().start_time),
             std::to_string(farthest).c_str());
  }

  void ARangeFarFromTheTraceKeepsAWidth() {
    Do("open", {{"file", OneSlice()}});
    TimelineView& timeline = window_->workspace().timeline();
    timeline.MoveLike(timeline, kEpoch);
    VERIFY(timeline.scene().scale.NanosPerPixel() > 0);
  }

  void AResizeBeforeTheTimelineHearsOfARecordDrawsNothingStale() {
    Document document(false);
    std::unique_ptr<TimelineView> timeline;
    int moves_before_hearing = 0;
    connect(&document, &Document::RecordChanged, &document, [&] {
      const QObject listener;
      connect(timeline.get(), &TimelineView::Moved, &listener, [&] { ++moves_before_hearing; });
      timeline->resize(timeline->size() + QSize(40, 40));
    });
    timeline = std::make_unique<TimelineView>(document);
    timeline->resize(600, 400);
    timeline->show();
    Load(document, File("several_tracks.json", kEpoch));
    Load(document, OneSlice());
    QCOMPARE(moves_before_hearing, 0);
    QVERIFY(!timeline->scene().SliceRect(0).isEmpty());
  }
};
LOOPSCOPE_TEST(TimelineRedrawTest);

}  // namespace loopscope::test

#include "timeline_redraw_test.moc"
