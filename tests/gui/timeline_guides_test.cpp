#include <QCheckBox>

#include "analysis/search.h"
#include "charts/parts.h"
#include "tests/harness/recording.h"
#include "tests/harness/traces.h"
#include "tests/harness/window_fixture.h"
#include "views/timeline/guide_painter.h"

namespace loopscope::test {

// What the timeline shows of a trace before the user has done anything, and its two switches.
class TimelineGuidesTest : public WindowFixture {
  Q_OBJECT

  const Scene& Shown() const { return Views().timeline().scene(); }
  static bool IsInView(const Scene& scene, const char* track) {
    const TrackRow* row = scene.layout.RowOf(scene.tree.Find(track));
    if (row == nullptr) return false;
    const TrackLayout::Band band = scene.layout.BandOf(*row);
    return band.top >= scene.area.top() && band.top + row->height / 2 <= scene.area.bottom();
  }
  void OpenTraining() const {
    Do("open", {{"file", ProjectFile("tests/fixtures/h100/training.json.gz")}});
  }

  Preferences preferences_{Preferences::Storage::kNone};

 private Q_SLOTS:
  void init() {
    ShowWindow(preferences_);
    Do("size", {{"width", 1366}, {"height", 768}});
  }
  void cleanup() { window_.reset(); }

  void ATraceOpensOnItsMedianStepWithItsStreamsInView() {
    OpenTraining();
    const SliceId step = SlicesNamed(Doc().trace(), "ProfilerStep#5").at(0);
    const QRectF box = Shown().SliceRect(step);
    VERIFY(box.left() > Shown().area.left());
    VERIFY(box.right() < Shown().area.right());
    VERIFY(box.width() > 0.9 * Shown().area.width());
    QVERIFY(IsInView(Shown(), "stream 7"));
    QVERIFY(Doc().selection().current().empty());

    Do("compare_with", {{"file", ProjectFile("tests/fixtures/h100/compiled.json.gz")}});
    QVERIFY(IsInView(Shown(), "stream 7"));
    QVERIFY(IsInView(Find<TimelineView>("baselineTimeline")->scene(), "stream 7"));
  }

  void SomeoneWhoHasMovedStaysWhenTheStepsAreFound() {
    connect(&Doc(), &Document::AnalysisChanged, this, [this] {
      Views().timeline().ShowRange(Doc().trace().start_time, Doc().trace().start_time + 1000);
    });
    OpenTraining();
    QVERIFY(Shown().guides != nullptr);
    VERIFY(Shown().scale.end - Shown().scale.begin == 1000);
  }

  void TheRulersNameStepsAndPhases() {
    OpenTraining();
    const SliceId kernel = SlicesNamed(Doc().trace(), "AddmmBackward0").back();
    const QPoint phases(qRound(Shown().scale.X(Doc().trace().slices.start[kernel])),
                        Shown().MarkStrip().center().y());
    QCOMPARE(StretchAt(Shown(), phases)->label, "backward");
    const QPoint steps = phases - QPoint(0, Shown().MarkStrip().height());
    QCOMPARE(StretchAt(Shown(), steps)->label, "7.39 ms · ProfilerStep#5");
    QTest::mouseClick(Views().timeline().canvas(), Qt::LeftButton, {}, steps);
    QCOMPARE(Doc().trace().Name(Doc().selection().current().slice), "ProfilerStep#5");
  }

  void BothRulersFollowAGpuThatLagsBehindItsHost() {
    Recording recording;
    for (int step = 0; step < 6; ++step) {
      const double start = 100.0 * step;
      recording.Step(step, start, 100);
      recording.Add("user_annotation", "forward", start + 1, 40);
      recording.Launch({"up", start + 10, 50 + 1000.0 * step, 400});
      recording.Add("user_annotation", "backward", start + 50, 40);
      recording.Launch({"down", start + 60, 450 + 1000.0 * step, 600});
    }
    Do("open", {{"file", scratch_.Write("t.json", recording.Text())}});
    Do("zoom", {{"to", "all"}});
    for (const auto& [kernel, phase] : {std::pair("up", "forward"), {"down", "backward"}}) {
      const QRectF box = Shown().SliceRect(SlicesNamed(Doc().trace(), kernel).at(3));
      const QPoint point(qRound(box.center().x()), Shown().MarkStrip().center().y());
      QCOMPARE(StretchAt(Shown(), point)->label, phase);
      QCOMPARE(StretchAt(Shown(), point - QPoint(0, Shown().MarkStrip().height()))->label,
               "1.00 ms · ProfilerStep#3");
    }
    Do("select", {{"name", "ProfilerStep#3"}});
    QCOMPARE(Cell(*Find<QTreeView>("inspector"), "Duration", 1), "100 µs");
    QCOMPARE(Cell(*Find<QTreeView>("inspector"), "GPU busy in it", 1), "1.00 ms");
  }

  void AGapShowsItsCauseAndItsThreadThoughThatIsFolded() {
    Do("open", {{"file",
                 {scratch_.Write("0.json", Training().Text()),
                  scratch_.Write("1.json", Training{.rank = 1}.Text())}}});
    Do("longest_gap");
    const Trace& trace = Doc().trace();
    const TrackId thread = trace.slices.track[trace.LaunchOf(Doc().selection().current().slice)];
    QVERIFY(Shown().layout.RowOf(thread)->node->track == thread);
    QCOMPARE(Cell(*Find<QTreeView>("inspector"), "The host was in", 1), "load_batch");
  }

  void TheLoadIsTheBusyShareAndTheQueue() {
    Recording recording;
    recording.Operator("forward", 1, 400);
    for (int launch = 0; launch < 3; ++launch)
      recording.Launch({"gemm", 10.0 + 10 * launch, 100.0 + 50 * launch, 50});
    Do("open", {{"file", scratch_.Write("t.json", recording.Text())}});
    const auto load_at = [this](int64_t micros) {
      const TrackRow& row = *Shown().layout.RowOf(Shown().tree.Find("GPU"));
      return LoadText(Shown(), row,
                      qRound(Shown().scale.X(Doc().trace().start_time + 1000 * micros)));
    };
    QCOMPARE(load_at(70), "Busy for 0.0% of the time here\nLaunched and not yet started: up to 3");
    QCOMPARE(load_at(175),
             "Busy for 100.0% of the time here\nLaunched and not yet started: up to 1");
    QCOMPARE(load_at(300), "Busy for 0.0% of the time here\nLaunched and not yet started: up to 0");
  }

  void HiddenPythonFramesLeaveNoGapsAndComeBackWhenOneIsSelected() {
    OpenTraining();
    const Trace& trace = Doc().trace();
    const SliceId step = SlicesNamed(trace, "ProfilerStep#5").at(0);
    const SliceId frame = trace.slices.parent[step];
    QVERIFY(trace.Kind(frame) == SliceKind::kPython);
    QVERIFY(Shown().SliceRect(frame).isNull());
    VERIFY(Shown().lanes->LaneOf(step).value_or(1) == 0);
    for (const Lane& lane : Shown().lanes->Of(trace.slices.track[step])) {
      const auto overlap = [&](SliceId one, SliceId next) {
        return trace.End(one) > trace.slices.start[next];
      };
      QVERIFY(std::ranges::adjacent_find(lane.slices(), overlap) == lane.slices().end());
    }
    QCOMPARE(Shown().SliceAt(Shown().SliceRect(step).center()), step);

    Doc().selection().SelectSlice(frame);
    QVERIFY(!Shown().SliceRect(frame).isNull());
    QVERIFY(Find<QCheckBox>("python_frames")->isChecked());
    Find<QCheckBox>("python_frames")->click();
    QVERIFY(Shown().SliceRect(frame).isNull());
  }

  void KernelsTakeTheColourOfTheirClass() {
    OpenTraining();
    Do("colour_by_class");
    const Trace& trace = Doc().trace();
    const std::vector<SliceId> work = trace.LaunchedBy(SlicesNamed(trace, "aten::mm").back());
    const QPoint corner = Shown().SliceRect(work.back()).topLeft().toPoint() + QPoint(2, 1);
    QCOMPARE(Views().timeline().canvas()->grab().toImage().pixelColor(corner),
             ClassColour(WorkClass::kGemm));
    QVERIFY(Find<QLabel>("classLegend")->isVisible());
  }

  void APythonThreadIsQuietOnlyIfItWaits() {
    Recording recording;
    recording.Operator("forward", 1, 100'000);
    recording.OnThread(91);
    recording.Add("python_function", "train.py(3): tokenise", 1, 90'000);
    recording.OnThread(92);
    for (int call = 0; call < 900; ++call)
      recording.Add("python_function", "json/encoder.py(205): iterencode", 100.0 * call, 90);
    for (const int thread : {93, 94}) {
      recording.OnThread(thread);
      recording.Add("python_function", "threading.py(327): wait", 1, 100'000);
    }
    Do("open", {{"file", scratch_.Write("t.json", recording.Text())}});
    Lines quiet;
    for (const TrackId track : Shown().tree.Find("quiet track").Tracks())
      quiet.push_back(Doc().trace().tracks[track].tid);
    QCOMPARE(quiet, (Lines{"93", "94"}));
  }

  void AThreadInAGpusProcessLeavesRoomForItsStreams() {
    Recording recording;
    recording.Operator("forward", 1, 4000);
    recording.Launch({"gemm", 10, 100, 300});
    recording.OnThread(0);
    recording.Add("python_function", "tqdm/_monitor.py(60): run", 1, 4000);
    recording.Add("python_function", "threading.py(655): wait", 2, 3998);
    Json file = Json::parse(recording.Text());
    for (Json& event : file["traceEvents"]) {
      if (event["tid"] == 0) event["pid"] = 0;
    }
    Do("open", {{"file", scratch_.Write("t.json", file.dump())}});
    const TrackNode& stream = Shown().tree.Find("stream 7");
    const std::vector<TrackNode>& tracks = Shown().tree.Lineage(stream.key).at(1)->members;
    QCOMPARE(tracks.size(), 2U);
    QCOMPARE(tracks[0].key, stream.key);
    QVERIFY(!tracks[0].starts_folded);
    QVERIFY(tracks[1].starts_folded);
  }

  void AGpuKeepsItsLoadWhenItsOnlyStreamIsPinned() {
    OpenTraining();
    Views().timeline().SetPinned(Shown().tree.Find("GPU"), true);
    const TrackRow* row = Shown().layout.RowOf(Shown().tree.Find("GPU"));
    QVERIFY(row != nullptr);
    QVERIFY(row->shows_load);
  }

  void QuietTracksShareARowAndManyRanksFit() {
    Recording recording;
    recording.Operator("forward", 1, 2000);
    recording.Launch({"gemm", 10, 100, 1000, 7});
    for (const int stream : {8, 9, 10}) recording.Launch({"tiny", 10.0 * stream, 200, 1, stream});
    Do("open", {{"file", scratch_.Write("t.json", recording.Text())}});
    QVERIFY(IsInView(Shown(), "stream 7"));
    QVERIFY(!IsInView(Shown(), "stream 9"));
    QVERIFY(IsInView(Shown(), "3 quiet track"));
    Do("select", {{"name", "tiny"}, {"track", "stream 9"}});
    QVERIFY(IsInView(Shown(), "stream 9"));

    Json files;
    for (int rank = 0; rank < 8; ++rank)
      files.push_back(scratch_.Write(fmt::format("{}.json", rank), Training{.rank = rank}.Text()));
    Do("open", {{"file", files}});
    QVERIFY(IsInView(Shown(), "rank 0"));
    QVERIFY(IsInView(Shown(), "rank 7"));
    QVERIFY(Shown().layout.RowOf(Shown().tree.Find("rank 7"))->shows_load);
  }
};
LOOPSCOPE_TEST(TimelineGuidesTest);

}  // namespace loopscope::test

#include "timeline_guides_test.moc"
