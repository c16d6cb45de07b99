#include <sys/stat.h>

#include <QClipboard>
#include <QThreadPool>
#include <QXmlStreamReader>
#include <fstream>
#include <set>

#include "analysis/search.h"
#include "commands/picker.h"
#include "document/qt_text.h"
#include "support/file.h"
#include "tests/harness/traces.h"
#include "tests/harness/window_fixture.h"
#include "views/timeline/overlay_painter.h"

namespace loopscope::test {

// Drives the real window on another tool's trace.
class TraceWindowTest : public WindowFixture {
  Q_OBJECT

  QWidget* Canvas() const { return window_->workspace().timeline().canvas(); }
  const Scene& Shown() const { return window_->workspace().timeline().scene(); }
  double Width() const { return Shown().scale.end - Shown().scale.begin; }

  void Settle() const { Do("flows", {{"on", false}}); }
  void Key(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const {
    QTest::keyClick(QApplication::focusWidget(), key, modifiers);
    Settle();
  }
  void Drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {}) const {
    QTest::mousePress(Canvas(), Qt::LeftButton, modifiers, from);
    QMouseEvent move(QEvent::MouseMove, to, Canvas()->mapToGlobal(to), Qt::NoButton, Qt::LeftButton,
                     modifiers);
    QCoreApplication::sendEvent(Canvas(), &move);
    QTest::mouseRelease(Canvas(), Qt::LeftButton, modifiers, to);
    Settle();
  }
  void Reopen(const Json& files) {
    ShowWindow(preferences_);
    Do("open", {{"file", files}});
  }

  QPoint PointOn(const char* name) const {
    return Shown().SliceRect(SlicesNamed(Doc().trace(), name).at(0)).center().toPoint();
  }
  QPoint Heading(const char* track) const {
    return {40, Shown().layout.BandOf(*Shown().layout.RowOf(Shown().tree.Find(track))).top + 8};
  }
  std::string Selected() const {
    return Doc().selection().current().slice == kNoSlice
               ? ""
               : SliceLines(Doc().trace()).at(Doc().selection().current().slice);
  }
  std::string Copied(const char* view) const {
    Find<QTreeView>(view)->actions().at(1)->trigger();
    return QApplication::clipboard()->text().toStdString();
  }
  Lines Rows() const {
    Lines titles;
    for (const std::span<const TrackRow> rows :
         {Shown().layout.fixed_rows(), Shown().layout.ScrolledRows()}) {
      for (const TrackRow& row : rows)
        titles.push_back((row.is_pinned ? "*" : "") + row.node->title.toStdString() +
                         (row.is_folded ? "+" : ""));
    }
    return titles;
  }

  Preferences preferences_{Preferences::Storage::kUser};
  std::string path_;

 private Q_SLOTS:
  void init() {
    // Marks are kept by content, so each test has a trace of its own.
    path_ = scratch_.Write(
        "t.json", PyTorchTrace() +
                      std::string(1 + qHash(QByteArray(QTest::currentTestFunction())) % 9973, ' '));
    Reopen(path_);
  }
  void cleanup() { window_.reset(); }

  void DetailsLeadFromKernelToLaunchAndOperator() {
    QVERIFY(!Views().HasTab("source"));
    VERIFY(Canvas()->width() > window_->width() / 2);
    QTest::mouseClick(Canvas(), Qt::LeftButton, {}, PointOn("gemm"));
    Wait();
    VERIFY_CONTAINS(Copied("inspector"),
                    "Class\tGEMM\n  Operator\taten::mm\n  Shapes\t[[2,3],[3,4]]\n");
    VERIFY_CONTAINS(
        Copied("inspector"),
        "Links\t\n  Launch\tcudaLaunchKernel\nArguments\t\n  correlation\t11\n  grid\t[4,1,1]\n");
    auto& inspector = *Find<QTreeWidget>("inspector");
    QTest::mouseClick(
        inspector.viewport(), Qt::LeftButton, {},
        inspector.visualItemRect(inspector.findItems("Operator", Qt::MatchRecursive).at(0))
            .center());
    QTRY_COMPARE(Selected(), "aten::mm 12000+14000");
    VERIFY_CONTAINS(Copied("inspector"), "Self time\t10.0 µs");
    for (const auto& [key, slice] : {std::pair(Qt::Key_Period, "aten::mm 60000+30000"),
                                     std::pair(Qt::Key_BracketRight, "gemm 100000+40000 G"),
                                     std::pair(Qt::Key_BracketLeft, "cudaGraphLaunch 70000+5000"),
                                     std::pair(Qt::Key_U, "aten::mm 60000+30000")}) {
      Key(key);
      QCOMPARE(Selected(), slice);
    }
  }

  void HeldKeysMoveSmoothlyAroundThePointer() {
    const QPoint pointer = PointOn("gemm");
    QMouseEvent hover(QEvent::MouseMove, pointer, Canvas()->mapToGlobal(pointer), Qt::NoButton, {},
                      {});
    QCoreApplication::sendEvent(Canvas(), &hover);
    const int64_t time = Shown().scale.TimeAt(pointer.x());
    std::set<double> widths{Width()};
    QTest::keyPress(Find<QTreeView>("summary"), Qt::Key_W);
    QVERIFY(QTest::qWaitFor([&] { return widths.insert(Width()), widths.size() > 5; }));
    QTest::keyRelease(Find<QTreeView>("summary"), Qt::Key_W);
    VERIFY(Width() == *widths.begin());
    VERIFY(std::abs(Shown().scale.X(time) - pointer.x()) < 1);

    Key(Qt::Key_Slash);
    QTest::keyClicks(QApplication::focusWidget(), "was");
    QCOMPARE(Doc().search().text(), "was");
  }

  void FCentresAndThenFits() {
    Do("zoom", {{"factor", 2}});
    Do("select", {{"name", "gemm"}, {"occurrence", "longest"}});
    const double width = Width();
    Key(Qt::Key_F);
    VERIFY(std::abs(Width() - width) < 1);
    VERIFY(std::abs(Shown().scale.X(120'000) - Shown().area.center().x()) < 2);
    Key(Qt::Key_F);
    QCOMPARE(qRound(Width()), 52'000);
  }

  void SearchCountsMarksAndSteps() {
    Key(Qt::Key_F, Qt::ControlModifier);
    QTest::keyClicks(QApplication::focusWidget(), "GEMM");
    Key(Qt::Key_Return);
    QCOMPARE(Find<QLabel>("matchCount")->text(), "1 of 2");
    Key(Qt::Key_Return, Qt::ShiftModifier);
    QCOMPARE(Selected(), "gemm 100000+40000 G");
    const QPoint marker(static_cast<int>(Shown().scale.X(30'000)),
                        Shown().MatchStrip().center().y());
    QCOMPARE(Canvas()->grab().toImage().pixelColor(marker), theme::MatchColour());
    Do("search", {{"text", "arg:[8,3]"}});
    QCOMPARE(Doc().search().matches()->size(), 1);
  }

  void ADragSummarisesItsRangeOnItsTracks() {
    const auto at = [&](int64_t time) {
      return QPoint(static_cast<int>(Shown().scale.X(time)), PointOn("gemm").y());
    };
    Drag(at(90'000), at(155'000));
    VERIFY_CONTAINS(
        Copied("summary"),
        "Self share\tMin\tMax\ngemm\tdevice\t1\t40.0 µs\t40.0 µs\t40.0 µs\t40.0 µs\t40.0 "
        "µs\t81.6%\t40.0 µs\t40.0 µs\n<b>relu\tdevice\t1\t9.00 µs");
    QCOMPARE(Find<QTreeView>("summary")->model()->rowCount(), 2);
    Do("export", {{"file", scratch_.Path("part.csv")}, {"range", true}});
    QCOMPARE(SliceLines(TraceOf(ReadFile(scratch_.Path("part.csv")))),
             (Lines{"gemm 100000+40000 G", "<b>relu 141000+9000 G"}));
    Key(Qt::Key_Escape);
    QCOMPARE(Find<QTreeView>("summary")->model()->rowCount(), 7);
  }

  void TracksAndNotesComeBackWithAMovedFile() {
    Drag(Heading("autograd"), Heading("Thread 90"));
    QTest::mouseClick(Canvas(), Qt::LeftButton, {}, Heading("Thread 90"));
    QTest::mouseClick(Canvas(), Qt::LeftButton, {},
                      {Shown().area.left() - 10, Heading("stream 7").y()});
    const Lines arranged{"*stream 7", "GPU 0",      "python (90)",
                         "autograd",  "Thread 90+", "GPU 0 bytes allocated+"};
    QCOMPARE(Rows(), arranged);
    Do("select", {{"name", "gemm"}});
    Do("mark", {{"note", "slow ü"}});
    Do("select", {{"name", "step"}});
    Key(Qt::Key_M);
    QCOMPARE(Doc().view().marks.size(), 2);

    QVERIFY(ReadFile(path_).starts_with(PyTorchTrace()));
    Reopen(scratch_.Write("moved.json", ReadFile(path_)));
    QCOMPARE(Rows(), arranged);
    QCOMPARE(Copied("marks"), "Start\tLength\tNote\n20.0 µs\t20.0 µs\tslow ü\n");
    QTest::mouseClick(Canvas(), Qt::LeftButton, {},
                      MarkFlag(Shown(), Doc().view().marks[0]).center());
    QVERIFY((Doc().selection().current().region == Region{30'000, 50'000}));
    Do("filter_tracks", {{"text", "AUTO, bytes"}});
    QCOMPARE(Rows(), (Lines{"*stream 7", "python (90)", "autograd", "GPU 0 bytes allocated+"}));
  }

  // The fixture is the first format. It must open in every later release.
  void SavedViewsOpenAndADamagedOneIsLeftAlone() {
    const std::string place = SavedView::PathFor(Doc().trace().sources).toStdString();
    std::filesystem::create_directories(std::filesystem::path(place).parent_path());
    WriteFile(place, ReadFile(ProjectFile("tests/fixtures/saved_view_v1.json")));
    Do("reload");
    QCOMPARE(Rows(), (Lines{"*stream 7", "GPU 0", "python (90)", "autograd", "Thread 90+",
                            "GPU 0 bytes allocated+"}));
    QCOMPARE(Doc().view().marks.at(0).note, "slow");

    for (const auto& [text, reason] :
         {std::pair("{", "Marks and pins cannot be read"),
          std::pair(R"({"format_version":2})", "in format 2 by a newer Loopscope")}) {
      WriteFile(place, text);
      VERIFY_FAILS(Do("reload"), reason);
      Do("mark");
      QCOMPARE(ReadFile(place), text);
    }
  }

  void RanksHaveGroupsAndAnOffsetThatLasts() {
    const Json files{path_, scratch_.Write("other.json", PyTorchTrace(1))};
    Reopen(files);
    Do("offset", {{"track", "rank 1"}, {"by", "1.5us"}});
    Do("fold_all");
    Reopen(files);
    QCOMPARE(Rows(), (Lines{"rank 0+", "rank 1 (+1.50 µs)+"}));
    Do("select", {{"name", "step"}, {"track", "rank 1"}});
    QCOMPARE(Selected(), "step 11500+190000");
    VERIFY(Rows().size() > 2);
  }

  void ASpikeStaysVisibleZoomedOut() {
    std::string text = R"([{"ph":"X","name":"lone","ts":7e6,"dur":0.01,"tid":2})";
    for (int i = 0; i < 20'000; ++i)
      text += fmt::format(R"(,{{"ph":"X","name":"{}","ts":{},"dur":{},"tid":1}})",
                          i == 9000 ? "spike" : "usual", i * 500, i == 9000 ? 90 : 10);
    Reopen(scratch_.Write("dense.json", text + "]"));
    for (const char* name : {"spike", "lone"}) {
      const QPoint pixel =
          Shown().SliceRect(SlicesNamed(Doc().trace(), name).at(0)).topLeft().toPoint() +
          QPoint(0, 3);
      QCOMPARE(Canvas()->grab().toImage().pixel(pixel), theme::NameColour(name).rgb());
      QCOMPARE(Doc().trace().Name(Shown().SliceAt(pixel)), name);
    }
  }

  void ARangeMustMeetTheTrace() {
    for (const char* command : {"zoom", "select_range"}) {
      VERIFY_FAILS(Do(command, {{"from", "5s"}}), "outside the trace");
      VERIFY_FAILS(Do(command, {{"from", "-2us"}, {"to", "-1us"}}), "outside the trace");
      VERIFY_FAILS(Do(command, {{"to", "0"}}), "must start before it ends");
    }
    Do("select_range", {{"from", "120us"}});
    const auto region = Doc().selection().current().region;
    if (!region) QFAIL("no range is selected");
    VERIFY(region->begin == Doc().trace().start_time + 120'000);
    VERIFY(region->end == Doc().trace().end_time);
  }

  void PicturesKeepNamesAsText() {
    Do("zoom", {{"from", "120us"}, {"to", "150us"}});
    for (const char* name : {"t.png", "t.svg", "t.pdf"})
      Do("save_timeline", {{"file", scratch_.Path(name)}});
    QCOMPARE(QImage(ToQt(scratch_.Path("t.png"))).size(), Canvas()->size());
    QVERIFY(ReadFile(scratch_.Path("t.pdf")).starts_with("%PDF"));
    QXmlStreamReader svg(QByteArray::fromStdString(ReadFile(scratch_.Path("t.svg"))));
    QStringList texts;
    while (!svg.atEnd()) texts << (svg.readNext(), svg.text().toString());
    QVERIFY(!svg.hasError());
    QVERIFY(texts.contains("<b>relu"));
  }

  void ThePaletteRunsWhatTheMenusRun() {
    Key(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
    auto* input = window_->findChild<Picker*>()->findChild<QLineEdit*>();
    QTest::keyClicks(input, "all fold");
    QTest::keyClick(input, Qt::Key_Return);
    QTRY_COMPARE(Rows(), (Lines{"GPU 0+", "python (90)+"}));
  }

  void AReportIsATableAndDamageIsListed() {
    Do("open", {{"file", scratch_.Write("r.csv", "Count,Duration (us),Name\n1,9,a\n1,10,@b\n")}});
    Find<QTreeView>("table")->sortByColumn(2, Qt::DescendingOrder);
    QCOMPARE(Copied("table"), "Name\tCount\tDuration (us)\n'@b\t1\t10\na\t1\t9\n");
    QVERIFY(Find<QTreeView>("table")->isVisible());
    QVERIFY(!Canvas()->isVisible());
    Do("open", {{"file", scratch_.Write("cut.json", PyTorchTrace().substr(0, 700))}});
    VERIFY_CONTAINS(Copied("problems"), "cut_short × 1");
    QVERIFY(Canvas()->isVisible());
    QVERIFY(!Find<QTreeView>("problems")->viewport()->visibleRegion().isEmpty());
  }

  void ACancelledLoadChangesNothing() {
    window_->commands().Run("open", {{"file", scratch_.Write("other.json", "[]")}});
    QVERIFY(Find<QAction>("cancel")->isEnabled());
    Do("cancel");
    QThreadPool::globalInstance()->waitForDone();
    Settle();
    VERIFY(Doc().trace().size() == 10);
    QVERIFY(window_->windowTitle().startsWith("t.json"));
  }

  void TheManualHasEveryCommand() {
    const std::string manual = ReadFile(ProjectFile("docs/scripts.md"));
    for (const std::string& name : window_->commands().Names())
      QVERIFY2(manual.find("`" + name + "`") != manual.npos, name.c_str());
  }

  // A pipe that nobody writes to keeps the opening from ending.
  void ASlowOpeningShowsItsFirstSlicesAndKeepsThePlace() {
    const std::string first = scratch_.Write("first.json", PyTorchTrace(0));
    const std::string pipe = scratch_.Path("second.json");
    QCOMPARE(mkfifo(pipe.c_str(), S_IRUSR | S_IWUSR), 0);
    const session::Paths before = Doc().paths();
    Doc().Open({first, pipe});
    const bool is_shown = QTest::qWaitFor(
        [this] { return Find<TimelineView>("previewTimeline") != nullptr; }, 60'000);
    const bool keeps_record = Doc().paths() == before;
    int64_t left = 0;
    if (is_shown) {
      TimelineView& preview = *Find<TimelineView>("previewTimeline");
      preview.Zoom(0.25);
      left = preview.scene().scale.TimeAt(preview.scene().scale.left);
    }
    std::ofstream(pipe) << PyTorchTrace(1);
    Wait();
    QVERIFY(is_shown && keeps_record);
    QCOMPARE(Doc().trace().sources.size(), 2);
    QVERIFY(Find<TimelineView>("previewTimeline") == nullptr && Canvas()->isEnabled());
    QCOMPARE(Shown().scale.TimeAt(Shown().scale.left), left);
  }
};
LOOPSCOPE_TEST(TraceWindowTest);

}  // namespace loopscope::test

#include "trace_window_test.moc"
