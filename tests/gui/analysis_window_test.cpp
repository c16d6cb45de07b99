#include <QClipboard>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QStackedLayout>
#include <QTabWidget>
#include <QTextBrowser>
#include <QToolButton>

#include "support/file.h"
#include "tests/harness/recording.h"
#include "tests/harness/traces.h"
#include "tests/harness/window_fixture.h"

namespace loopscope::test {

// Drives the views of analyses in the real window.
class AnalysisWindowTest : public WindowFixture {
  Q_OBJECT

  std::string File(const std::string& name, const Training& training) const {
    return scratch_.Write(name, training.Text());
  }
  QTreeView& Table(const char* name) const { return *Find<QTreeView>(name); }
  std::string Label(const char* name) const { return Find<QLabel>(name)->text().toStdString(); }
  const TimeScale& Scale(const char* timeline = "timeline") const {
    return Find<TimelineView>(timeline)->scene().scale;
  }
  std::string SelectedName() const {
    return Doc().selection().current().slice != kNoSlice
               ? Doc().trace().Name(Doc().selection().current().slice)
               : "";
  }
  void Choose(const char* table, const char* row) const {
    QVERIFY(Row(Table(table), row).isValid());
    Click(Table(table), row);
    Wait();
  }
  void Press(const char* chart, Qt::Key key) const {
    QTest::keyClick(Find<QWidget>(chart), key);
    Wait();
  }

  Preferences preferences_{Preferences::Storage::kNone};

 private Q_SLOTS:
  void init() {
    ShowWindow(preferences_);
    Do("open", {{"file", File("before.json", {.steps = 12, .noise = 0.5})}});
  }
  void cleanup() { window_.reset(); }

  void TheOverviewIsShownFirstAndLeadsToSlices() {
    VERIFY_CONTAINS(Label("overviewHeadline"),
                    "PyTorch · Test GPU · no problems\n12 steps (ProfilerStep): median 1.00 ms");
    QCOMPARE(Cell(Table("stepSplit"), "Communication", 1), "100 µs");
    Choose("topKernels", "<b>relu");
    QCOMPARE(Doc().selection().current().lit.size(), 12);
    auto& findings = *Find<QTextBrowser>("findings");
    VERIFY_CONTAINS(findings.toPlainText().toStdString(), "The GPU waits for the host");
    QTest::mouseClick(
        findings.viewport(), Qt::LeftButton, {},
        findings.cursorRect(QTextCursor(findings.document())).center() + QPoint(8, 0));
    Wait();
    QCOMPARE(SelectedName(), "mul");
    VERIFY(Scale().end - Scale().begin < 500'000);
    Do("steps", {{"name", "gemm"}, {"warm_up", 3}});
    VERIFY_CONTAINS(Label("overviewHeadline"), "9 steps (gemm)");
    Do("reload");
    VERIFY_CONTAINS(Label("overviewHeadline"), "9 steps (gemm)");
    Do("compare_with", {{"file", File("other.json", {.steps = 10})}});
    VERIFY_CONTAINS(Label("verdict"), "Steps: 7 and 9");
    VERIFY_FAILS(Do("steps", {{"name", "nope"}}), "no slice's name starts with 'nope'");
  }

  void GpuTablesFollowTheRange() {
    Show("gpu");
    QCOMPARE(Cell(Table("gpuIdle"), "after a sync", 1), "13");
    Do("zoom", {{"to", "step"}});
    Do("select_range");
    QCOMPARE(Cell(Table("gpuIdle"), "after a sync", 1), "1");
    Choose("gpuIdle", "after a sync");
    QCOMPARE(SelectedName(), "add");
    Do("longest_gap");
    QCOMPARE(SelectedName(), "mul");
    const QImage without = window_->workspace().timeline().canvas()->grab().toImage();
    Do("critical_path");
    QVERIFY(Doc().selection().critical_path());
    QVERIFY(Row(Table("gpuPath"), "ncclDevKernel").isValid());
    VERIFY(window_->workspace().timeline().canvas()->grab().toImage() != without);
    Do("critical_path");
    QVERIFY(!Doc().selection().critical_path());
  }

  void AGapsStreamIsPinnedBesideItsThreadUntilItIsLeft() {
    Recording recording;
    constexpr int kLastStream = 30;
    recording.Operator("forward", 1, 200);
    for (int stream = 1; stream <= kLastStream; ++stream)
      recording.Launch({"first", 2.0 * stream, 70, 10, stream});
    recording.Launch({"second", 140, 150, 10, kLastStream});
    Do("size", {{"width", 1100}, {"height", 600}});
    Do("open", {{"file", scratch_.Write("deep.json", recording.Text())}});
    const Scene& scene = window_->workspace().timeline().scene();
    const auto is_pinned = [&] {
      return scene.layout.RowOf(Doc().trace().slices.track[0])->is_pinned;
    };
    Do("longest_gap");
    QVERIFY(is_pinned());
    QVERIFY(
        scene.area.contains(scene.SliceRect(Doc().selection().current().slice).center().toPoint()));
    Do("clear_selection");
    QVERIFY(!is_pinned());
    QVERIFY(Doc().view().pinned.empty());
  }

  void AViewBehindAnotherIsNotWorkedOut() {
    Do("open", {{"file", ProjectFile("resources/examples/matmul.py")}});
    int answers = 0;
    const QObject listener;
    connect(Find<QWidget>("flame")->findChild<QStackedLayout*>(), &QStackedLayout::currentChanged,
            &listener, [&](int page) { answers += page; });
    Do("open", {{"file", scratch_.Write("gpu.json", PyTorchTrace())}});
    QCOMPARE(answers, 0);
    Do("flame");
    QCOMPARE(answers, 1);
  }

  void ATableThatWasEmptyShowsItsNextRows() {
    Do("open", {{"file", ProjectFile("resources/demos/convnet_trace.json")}});
    Do("open", {{"file", scratch_.Write("gpu.json", PyTorchTrace())}});
    const QTreeView& kernels = *Find<QTreeView>("topKernels");
    VERIFY(kernels.visualRect(kernels.model()->index(0, 0)).height() > 0);
  }

  void TheTailOfAHistogramLeadsToTheSlowCall() {
    Do("summary", {{"by", "operator"}, {"filter", "step"}});
    Choose("summary", "ProfilerStep");
    Press("histogram", Qt::Key_Left);
    QCOMPARE(SelectedName(), "ProfilerStep#0");
    QCOMPARE(Cell(Table("insides"), "load_batch", 3), "+2.00 ms");
  }

  void TablesFollowTheFilterAndCopyAsMarkdown() {
    Show("summary");
    Do("filter_tracks", {{"text", "stream 9"}});
    QCOMPARE(Table("summary").model()->rowCount(), 1);
    Table("summary").actions().at(2)->trigger();
    VERIFY_CONTAINS(QApplication::clipboard()->text().simplified().toStdString(),
                    R"(| ncclDevKernel_AllReduce | device | 13 | 1.95 ms |)");
  }

  void FlameMemoryAndRanksAnswer() {
    Do("flame", {{"search", "gemm"}, {"bottom_up", true}});
    VERIFY_CONTAINS(Label("flameStatus"), "Found: 300 µs");
    Show("memory");
    Find<QTabWidget>("memoryTabs")->setCurrentWidget(&Table("alive"));
    Choose("alive", "aten::mm");
    QCOMPARE(SelectedName(), "aten::mm");
    QVERIFY(!Views().HasTab("ranks"));
    Do("open", {{"file", {File("0.json", {}), File("1.json", {.rank = 1, .all_reduce = 20})}}});
    Show("ranks");
    VERIFY_CONTAINS(Label("ranksText"), "rank 1");
    Press("rankHeatMap", Qt::Key_Right);
    QCOMPARE(SelectedName(), "ProfilerStep#1");
  }

  void ASnapshotOpensAtItsPeakAndShowsAnyMoment() {
    Do("open", {{"file", ProjectFile("tests/fixtures/profilers/leak.pickle")}});
    QTRY_COMPARE(Cell(Table("memoryOwners"), "forward", 1), "20.0 MiB");
    VERIFY_CONTAINS(Label("memoryPeak"), "The peak is 41.0 MiB");
    Press("memoryChart", Qt::Key_Right);
    VERIFY_CONTAINS(Label("memoryMoment"), "21.0 MiB is allocated");
    QVERIFY(!Row(Table("memoryOwners"), "forward").isValid());
    Do("compare_with", {{"file", ProjectFile("tests/fixtures/profilers/steady.pickle")}});
    QTRY_VERIFY(Find<QTreeView>("rowsTable") != nullptr);
    QCOMPARE(Cell(Table("rowsTable"), "keep_loss", 3), "+4.00 MiB");
    Doc().comparison().Unpin();
  }

  void SampledStacksOpenAsAFlameGraph() {
    Do("open", {{"file", ProjectFile("tests/fixtures/profilers/before.folded")}});
    Do("flame", {{"search", "step"}});
    VERIFY_CONTAINS(Label("flameStatus"), "Found: 70 (70.0%)");
    VERIFY_FAILS(Do("compare_with", {{"file", File("trace.json", {})}}), "their own kind");
  }

  void AKernelShowsTheMetricsThatWereOpenedBesideIt() {
    Do("open", {{"file",
                 {ProjectFile("tests/fixtures/traces/small_training.json"),
                  ProjectFile("tests/fixtures/profilers/ncu_details.csv")}}});
    const Trace& trace = Doc().trace();
    Doc().selection().SelectSlice(static_cast<SliceId>(
        std::ranges::find_if(
            trace.slices.name,
            [&](StringId name) { return trace.strings[name].starts_with("sm90_xmma_gemm"); }) -
        trace.slices.name.begin()));
    Wait();
    QCOMPARE(Cell(Table("inspector"), "Compute (SM) Throughput", 1), "81.5");
  }

  void EfficiencyLeadsToAKernelAndItsOwner() {
    Do("open", {{"file", ProjectFile("tests/fixtures/traces/small_training.json")}});
    Do("efficiency");
    VERIFY_CONTAINS(Label("efficiencyText"), "Model FLOPs utilisation: 15.2%");
    Choose("efficiency_rows", "aten::gelu_backward");
    QCOMPARE(Doc().selection().current().lit.size(), 4);
    QCOMPARE(Cell(Table("inspector"), "Module", 1), "MLP_0/GELU_0");
    QCOMPARE(Cell(Table("inspector"), "Forward operator", 1), "aten::gelu");
    QCOMPARE(Cell(Table("inspector"), "Your code", 1), "model.py(12): forward");
    Press("operatorRoofline", Qt::Key_Right);
    QCOMPARE(SelectedName(),
             "void at::native::vectorized_elementwise_kernel<8, "
             "at::native::GeluBackwardCUDAKernelImpl>");
    Press("operatorRoofline", Qt::Key_Left);
    QCOMPARE(SelectedName(),
             "void at::native::vectorized_elementwise_kernel<8, at::native::GeluCUDAKernelImpl>");
    Do("efficiency", {{"peak_tflops", 2000}});
    VERIFY_CONTAINS(Label("efficiencyText"), "Model FLOPs utilisation: 7.5%");
    Show("modules");
    Choose("modulesTable", "Linear_1");
    QCOMPARE(Doc().selection().current().lit.size(), 12);
  }

  void APredictionIsDrawnBesideTheRealTimeline() {
    Do("open", {{"file", ProjectFile("tests/fixtures/traces/small_training.json")}});
    Show("whatif");
    QVERIFY(!Views().HasTab("baseline"));
    Find<QComboBox>("whatifSort")->setCurrentText("Class");
    Find<QComboBox>("whatifName")->setCurrentText("Communication");
    Find<QToolButton>("addChange")->click();
    Wait();
    VERIFY_CONTAINS(Label("whatifText"), "Predicted: 4.65 ms");
    VERIFY_CONTAINS(Label("whatifText"), "Replayed unchanged, it takes 5.00 ms (error: 0.0%)");
    QCOMPARE(Views().PageOf("baseline").title, "Predicted, not measured");
    QVERIFY(Views().HasTab("baseline"));
    Do("whatif", {{"module", "Nothing"}});
    VERIFY_CONTAINS(Label("whatifText"), "no module has");
    QVERIFY(!Views().HasTab("baseline"));
    Do("whatif", {{"name", "DataLoader"}});
    VERIFY_CONTAINS(Label("whatifText"), "Predicted: 3.50 ms");
    Do("open", {{"file", File("other.json", {})}});
    QVERIFY(!Views().HasTab("baseline"));
  }

  void TwoTimelinesAreLockedTogether() {
    Do("pin_baseline");
    Do("open", {{"file", File("after.json", {.steps = 12, .loading_more = 80, .noise = 0.5})}});
    VERIFY_CONTAINS(Label("verdict"),
                    "Against before.json. The median step: 1.00 ms → 1.08 ms (+8.0%)");
    QCOMPARE(Cell(Table("compareRows"), "load_batch", 5), "significant");
    Choose("compareRows", "load_batch");
    QCOMPARE(Doc().selection().current().lit.size(), 12);
    Find<QToolButton>("worstCalls")->click();
    Wait();
    const Document& baseline = Find<TimelineView>("baselineTimeline")->scene().document;
    const auto distance = [&] {
      return Scale().X(Doc().trace().slices.start[Doc().selection().current().slice]) -
             Scale("baselineTimeline")
                 .X(baseline.trace().slices.start[baseline.selection().current().slice]);
    };
    VERIFY(SelectedName() == "load_batch");
    VERIFY(std::abs(distance()) < 1);
    Do("zoom", {{"factor", 3}});
    Find<TimelineView>("baselineTimeline")->Pan(-0.3);
    VERIFY(std::abs(distance()) < 1);
    QCOMPARE(Scale().NanosPerPixel(), Scale("baselineTimeline").NanosPerPixel());
    Find<QToolButton>("copyComparison")->click();
    VERIFY_CONTAINS(QApplication::clipboard()->text().toStdString(), "+80.0 µs");
    Do("pin_baseline", {{"on", false}});
    QVERIFY(!Views().HasTab("baseline"));
  }

  void TheRowsOfAQueryLeadToTheirSlices() {
    Do("query", {{"example", "top_kernels"}});
    Wait();
    VERIFY_CONTAINS(Label("queryStatus"), "Choose a row");
    QCOMPARE(Cell(Table("queryRows"), "<b>relu", 1), "13");  // With the warm-up.
    Choose("queryRows", "<b>relu");
    VERIFY_CONTAINS(SelectedName(), "<b>relu");
    Do("query", {{"sql", "DELETE FROM slice"}});
    Wait();
    QCOMPARE(Table("queryRows").model()->rowCount(), 0);
    // The query follows the document.
    Do("query", {{"sql", "SELECT 'steps', count(*) FROM step WHERE steady"}});
    Do("open", {{"file", File("after.json", {.steps = 7})}});
    Show("query");
    Wait();
    QCOMPARE(Cell(Table("queryRows"), "steps", 1), "7");
  }

  void TheTimelinesKeysAreLettersInAQuery() {
    Show("query");
    Wait();
    Find<QPlainTextEdit>("queryText")->setFocus();
    QTest::keyClicks(Find<QPlainTextEdit>("queryText"), "select 'was', 2 as d");
    QTest::keyClick(Find<QPlainTextEdit>("queryText"), Qt::Key_Return, Qt::ControlModifier);
    Wait();
    QCOMPARE(Cell(Table("queryRows"), "was", 1), "2");
  }

  void AnEndlessQueryCanBeStopped() {
    Show("query");
    Find<QPlainTextEdit>("queryText")
        ->setPlainText(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n");
    Find<QToolButton>("runQuery")->click();
    QTest::qWait(100);
    QCOMPARE(Find<QToolButton>("runQuery")->text(), "Stop");
    Find<QToolButton>("runQuery")->click();
    Do("query", {{"sql", "SELECT 'done', 1"}});
    Wait();
    QCOMPARE(Cell(Table("queryRows"), "done", 1), "1");
  }

  void AReportHasTheBaselineUnlessToldOtherwise() {
    Do("compare_with", {{"file", File("other.json", {})}});
    Do("save_report", {{"file", scratch_.Path("both.html")}});
    VERIFY_CONTAINS(ReadFile(scratch_.Path("both.html")), "before.json against other.json");
    Do("save_report",
       {{"file", scratch_.Path("one.html")}, {"compare", false}, {"anonymise", true}});
    VERIFY_CONTAINS(ReadFile(scratch_.Path("one.html")),
                    "<h1>Performance report</h1>\n<h2 id=\"s1\">Findings");
    VERIFY_FAILS(Do("save_report", {{"file", scratch_.Path("before.json")}}), "must end in .html");
  }

  void ABaselineThatCannotBeReadChangesNothing() {
    VERIFY_FAILS(Do("compare_with", {{"file", scratch_.Write("empty.json", "[]")}}),
                 "empty.json: it has no times");
    QVERIFY(!Doc().comparison().can_compare());
    Do("compare_with", {{"file", File("other.json", {})}});
    VERIFY_CONTAINS(Label("verdict"), "Against other.json");
  }
};

LOOPSCOPE_TEST(AnalysisWindowTest);

}  // namespace loopscope::test

#include "analysis_window_test.moc"
