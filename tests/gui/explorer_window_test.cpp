#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QSaveFile>
#include <QTextBlock>
#include <QTreeWidget>

#include "code/code_view.h"
#include "document/qt_text.h"
#include "record/record_file.h"
#include "tests/harness/window_fixture.h"
#include "views/explorer/icicle_view.h"
#include "views/loops/loop_model.h"
#include "views/roofline/roofline_view.h"
#include "views/tensors/tensor_pictures.h"

namespace loopscope::test {

// Drives the real window through tuning a kernel.
class ExplorerWindowTest : public WindowFixture {
  Q_OBJECT

  // Nearly all of the time is on line 7, unless `again` is 0.
  static std::string Source(int again = 50, const std::string& first = "") {
    return KernelText("A: T.Buffer((8, 64)), B: T.Buffer((2, 3, 4))",
                      first + fmt::format(R"(for x, y, z in T.grid(2, 3, 4):
  B[x, y, z] = T.Cast('float32', x * 100 + y * 10 + z)
for again, i in T.grid({}, 8):
  for hot in range(64):
    A[i, hot] = T.erf(A[i, hot]) + 0.5
for dead in range(64):
  unused = A[0, dead])",
                                          again));
  }
  void OpenAndRun() {
    path_ = scratch_.Write("k.py", Source());
    Do("open", {{"file", path_}});
    Do("run", {{"repeat", 200}});
  }
  // As an editor does, by replacing the file.
  void Save(const std::string& text) const {
    QSaveFile file(ToQt(path_));
    QVERIFY(file.open(QIODevice::WriteOnly));
    VERIFY(file.write(text.c_str()) > 0);
    QVERIFY(file.commit());
  }
  void SaveAndWaitForRun(const std::string& text) const {
    Save(text);
    QTRY_VERIFY_WITH_TIMEOUT(Doc().record().run && Doc().record().program.source == text, 60'000);
    Wait();
  }

  QTreeView& Loops() const { return *Find<QTreeView>("loops"); }
  CodeView& Code(const char* name) const { return *Find<CodeView>(name); }
  std::string Selected() const {
    return LabelOf(Doc().record().program, Doc().loop_tree()[Doc().selection().tree_node()]);
  }
  // The row that has `text`, or -1.
  int RowWith(const char* view, const QString& text) const {
    const QTextCursor found = Code(view).document()->find(text);
    return found.isNull() ? -1 : found.blockNumber();
  }
  void ClickRow(const char* view, int row) const {
    Code(view).Reveal(row);
    QTest::mouseClick(Code(view).viewport(), Qt::LeftButton, {}, Code(view).cursorRect().center());
  }

  Preferences preferences_{Preferences::Storage::kNone};
  std::string path_;

 private Q_SLOTS:
  void init() {
    ShowWindow(preferences_);
    new QAbstractItemModelTester(Loops().model(), Loops().model());
  }
  void cleanup() {
    window_.reset();
    qputenv("LOOPSCOPE_BUSY_LIMIT", "off");
  }

  void OneLoopIsLitInEveryView() {
    OpenAndRun();
    Do("side_by_side");
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_H);
    QCOMPARE(Selected(), "for hot in 64");
    QCOMPARE(Loops().currentIndex().row(), Row(Loops(), "for hot").row());
    QVERIFY(Tree().currentIndex().data().toString().startsWith("for hot"));
    QCOMPARE(Doc().selection().current().lit.size(), 2 * 200);  // Each step, and its call.
    for (const char* view : {"source", "tvmscript", "llvm", "assembly"}) {
      const CodeView::Look look = Code(view).LookOf(RowWith(view, "erf"));
      QVERIFY2(look.background.isValid() && look.heat > 0, view);
    }
    QVERIFY(!Code("tvmscript").LookOf(RowWith("tvmscript", "for x")).background.isValid());

    Do("clear_selection");
    ClickRow("assembly", RowWith("assembly", "erff"));
    QCOMPARE(Selected(), "for hot in 64");
    QCOMPARE(Code("source").textCursor().blockNumber() + 1, 7);
  }

  void NoLoopReadsAsZero() {
    OpenAndRun();
    QCOMPARE(Cell(Loops(), "for dead", LoopModel::kShare), "removed");
    QCOMPARE(Cell(Loops(), "for z", LoopModel::kNotes).trimmed(), "unrolled");
    VERIFY(Cell(Loops(), "for z", LoopModel::kShare) != "0.0%");
    QCOMPARE(Cell(Loops(), "for hot", LoopModel::kTrips), "64");
    QCOMPARE(Cell(Loops(), "for hot", LoopModel::kVectors), "scalar");
  }

  void SavingRerunsAndComparesWithThePin() {
    OpenAndRun();
    Click(Loops(), "for hot");
    QTest::keyClick(&Loops(), Qt::Key_B);
    for (const int again : {2, 1}) {
      SaveAndWaitForRun(Source(again, std::string(again, '\n')));
      QCOMPARE(Selected(), "for hot in 64");
      QCOMPARE(Doc().selection().current().line, 6 + again);
      QCOMPARE(Doc().comparison().baseline().record().program.source, Source());
      QVERIFY(Cell(Loops(), "for hot", LoopModel::kChange).endsWith("× faster"));
    }
    Do("run", {{"repeat", 3}, {"pin_threads", true}});
    VERIFY_CONTAINS(Find<QLabel>("baseline")->text().toStdString(), "Against the pinned run");
    VERIFY_CONTAINS(Find<QLabel>("baseline")->toolTip().toStdString(), ", pinned");
  }

  void ADisturbedRunIsAnnouncedAndComparedWithNothing() {
    const auto* warning = Find<QLabel>("disturbedMessage");
    qputenv("LOOPSCOPE_BUSY_LIMIT", "0");
    OpenAndRun();
    QVERIFY(warning->isVisible());
    QVERIFY(warning->text().startsWith("This run is disturbed"));
    QVERIFY(!Doc().record().run.value_or(RunInfo()).roofs);

    qputenv("LOOPSCOPE_BUSY_LIMIT", "off");
    Do("run", {{"repeat", 3}});
    QVERIFY(!warning->isVisible());
    QVERIFY(Doc().record().run.value_or(RunInfo()).roofs);
    QVERIFY(Loops().isColumnHidden(LoopModel::kChange));
    VERIFY_CONTAINS(Find<QLabel>("baseline")->text().toStdString(), "disturbed the earlier run");
    Do("run");
    QVERIFY(!Loops().isColumnHidden(LoopModel::kChange));
  }

  void ARangeNarrowsTheLoopsAndTheHeat() {
    OpenAndRun();
    Wait();
    Do("show", {{"view", "loops"}});
    QTRY_VERIFY(!Loops().viewport()->visibleRegion().isEmpty());
    Do("select_range", {{"from", "1ms"}});
    QVERIFY(!Loops().viewport()->visibleRegion().isEmpty());  // The summary has not covered it.
    Do("clear_selection");
    Do("side_by_side");
    const auto heat = [&](const char* view) {
      return Code(view).LookOf(RowWith(view, "erf")).heat;
    };
    const QString whole = Cell(Loops(), "for hot", LoopModel::kTotal);
    Doc().selection().SelectRegion({0, 1000});  // Nothing has run yet.
    QCOMPARE(Loops().model()->rowCount(), 0);
    for (const char* view : {"source", "tvmscript", "assembly"}) QCOMPARE_LE(heat(view), 0);

    Doc().selection().SelectRegion({1000, Doc().trace().end_time});
    QCOMPARE(Doc().selection().loop_times()[0].samples, Doc().times()[0].samples);
    for (const char* view : {"source", "tvmscript", "assembly"}) QCOMPARE_GT(heat(view), 0);
    QCOMPARE(Cell(Loops(), "for hot", LoopModel::kRate), "");
    Click(Loops(), "for hot");
    QCOMPARE(Selected(), "for hot in 64");
    QVERIFY(Find<QLabel>("baseline")->text().startsWith("Totals in the range"));
    QCOMPARE_NE(Cell(Loops(), "for hot", LoopModel::kTotal), whole);
    Do("clear_selection");
    QCOMPARE(Cell(Loops(), "for hot", LoopModel::kTotal), whole);
  }

  void AdviceLeadsToItsLoop() {
    Record record = RunOnce(Source()).record;
    if (!record.run) QFAIL("no run");
    const FrameId second = record.program.FrameAtLine(3)->loops.at(1).id;
    record.run->advice = {{AdviceKind::kRace, "f", 3, "y", second, "It races.", "Use range."}};
    Do("open", {{"file", scratch_.Write("run.json", EncodeRecord(record))}});
    QTreeView& problems = *Find<QTreeView>("problems");
    QVERIFY(problems.isVisible());
    QCOMPARE(Cell(problems, "Advice: race", 2), "It races.");
    QCOMPARE(Cell(problems, "Remedy", 2), "Use range.");
    Click(problems, "Advice: race");
    QCOMPARE(Selected(), "for y in 3");
  }

  void ASavedMistakeKeepsTheLastRun() {
    OpenAndRun();
    Save("@T.prim_func\ndef f(:\n");
    QTRY_VERIFY(!Banner().empty());
    VERIFY_CONTAINS(Banner(), "k.py:2:6: syntax error");
    Save(Source(3, "A[8, 0] = 0.0\n"));
    QTRY_VERIFY_WITH_TIMEOUT(Banner().find("out-of-bounds") != std::string::npos, 60'000);
    QVERIFY(Row(Loops(), "for hot").isValid());
    QVERIFY(Doc().has_unsaved_run());
    QVERIFY(Find<QLabel>("status")->text().startsWith("The file has changed"));
    SaveAndWaitForRun(Source(3));
    QVERIFY(!Doc().runs().is_outdated());
    QVERIFY(Banner().empty());
    QVERIFY(!Doc().comparison().changes().empty());
  }

  void ASaveRunsNothingThatTheUserHasNotRun() {
    path_ = scratch_.Write("k.py", Source());
    Do("open", {{"file", path_}});
    Save(Source(3));
    QTRY_COMPARE(Doc().record().program.source, Source(3));
    Wait();
    QVERIFY(!Doc().record().run);
  }

  void TheWatchOutlastsABadStartAndALostFolder() {
    const QDir folder(ToQt(scratch_.Path("made")));
    QVERIFY(folder.mkpath("."));
    path_ = scratch_.Write("made/k.py", "def f(:\n");
    VERIFY_FAILS(Do("open", {{"file", path_}}), "syntax error");
    Save(Source(1));
    QTRY_COMPARE(Doc().record().program.source, Source(1));
    QVERIFY(QDir(folder).removeRecursively());
    QTest::qWait(100);
    QVERIFY(QDir().mkpath(folder.path()));
    Save(Source(2));
    QTRY_COMPARE(Doc().record().program.source, Source(2));
  }

  void PassListLeadsToItsDiff() {
    OpenAndRun();
    Do("show", {{"view", "passes"}});
    QTreeView& passes = *Find<QTreeView>("passes");
    QCOMPARE(Cell(passes, "Serialise threads", 2), "no change");
    QVERIFY(Cell(passes, "Flatten buffers", 1).endsWith('s'));
    Click(passes, "Flatten buffers");
    QVERIFY(Code("tvmscript").isVisible());
    QCOMPARE(Code("tvmscript").LookOf(RowWith("tvmscript", "A[i, hot] =")).number, "−");
    QCOMPARE(Code("tvmscript").LookOf(RowWith("tvmscript", "for hot")).number, "");
  }

  void AFolderOfDumpsIsAPipeline() {
    const Scratch dumps;
    dumps.Write("000_Start.py", Source(1));
    dumps.Write("001_Unroll.py", Source(2));
    Do("open", {{"file", dumps.Path()}});
    QCOMPARE(Cell(*Find<QTreeView>("passes"), "001_Unroll", 2), "+1 −1");
    Click(*Find<QTreeView>("passes"), "001_Unroll");
    QCOMPARE(Code("tvmscript").LookOf(RowWith("tvmscript", "T.grid(2, 8)")).number, "+");
  }

  void NestedBuildsAndUnchangedPassesAreFoldedAway() {
    const Scratch dumps;
    dumps.Write("000_Start.py", Source(1));
    dumps.Write("001_Simplify.py", Source(1));
    dumps.Write("002_Inner.py", "@T.prim_func\ndef tir_function():\n    pass\n");
    dumps.Write("003_FoldConstant.py", Source(2));
    Do("open", {{"file", dumps.Path()}});
    QTreeView& passes = *Find<QTreeView>("passes");
    QCOMPARE(passes.model()->rowCount(), 3);
    QCOMPARE(Cell(passes, "003_FoldConstant", 2), "+1 −1");
    QCOMPARE(Row(passes, "002_Inner").parent().parent(), Row(passes, "003_FoldConstant"));
    QCOMPARE(Row(passes, "001_Simplify").parent(), Row(passes, "1 unchanged"));
    QVERIFY(!passes.isExpanded(Row(passes, "1 unchanged")));
    QVERIFY(!passes.isExpanded(Row(passes, "003_Fold")));
    Click(passes, "003_FoldConstant");
    QCOMPARE(Code("tvmscript").LookOf(RowWith("tvmscript", "T.grid(1, 8)")).number, "−");
    QVERIFY(!Code("tvmscript").toPlainText().contains("tir_function"));
    Do("pass", {{"name", "Inner"}});
    QVERIFY(passes.isExpanded(Row(passes, "003_Fold")));
    QVERIFY(!Code("tvmscript").toPlainText().contains("T.grid"));
  }

  void IcicleIsAsWideAsTimeAndSearches() {
    OpenAndRun();
    Do("show", {{"view", "icicle"}});
    Do("hottest");
    auto& chart = *Find<IcicleChart>("icicle");
    const size_t hot = Doc().selection().tree_node();
    VERIFY(std::abs(chart.RectOf(hot).width() -
                    chart.width() * Doc().times()[hot].ns / Doc().times()[0].ns) <= 2);
    QTest::keyClicks(Find<QLineEdit>("icicleSearch"), "for dead\r");
    QVERIFY(Selected().starts_with("for dead"));
    QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.RectOf(hot).center());
    QCOMPARE(Doc().selection().tree_node(), hot);
  }

  void RooflinePointSelectsItsKernel() {
    Do("open", {{"example", "three_matmuls"}});
    Do("run", {{"repeat", 3}});
    Do("show", {{"view", "roofline"}});
    const Roofs roofs = Doc().record().run.value_or(RunInfo()).roofs.value_or(Roofs());
    VERIFY(roofs.flops > 0);
    VERIFY(roofs.memory_bytes > 0);
    auto& view = *window_->findChild<RooflineView*>();
    const QPoint point =
        view.PointOf(RooflinePoints(Doc().record(), Doc().times()).at(0).tree_node);
    QTest::mouseClick(view.childAt(point), Qt::LeftButton, {},
                      view.childAt(point)->mapFrom(&view, point));
    QCOMPARE(Selected(), "prim_func naive");
  }

  void ReplayGrowsTheStackAndTheCode() {
    Do("open", {{"file", scratch_.Write("k.py", Source())}});
    Do("replay", {{"event", 2}});
    QCOMPARE(Find<QTreeWidget>("replayStack")->topLevelItemCount(), 2);
    QVERIFY(!Code("replayCode").LookOf(RowWith("replayCode", "for x")).is_hidden);
    QVERIFY(Code("replayCode").LookOf(RowWith("replayCode", "for hot")).is_hidden);
    Do("select_frame", {{"label", "for hot"}});
    VERIFY_CONTAINS(Find<QLabel>("replayCaption")->text().toStdString(), "enters for hot");
    QCOMPARE(Find<QTreeWidget>("replayStack")->topLevelItemCount(), 3);
    QVERIFY(!Code("replayCode").LookOf(RowWith("replayCode", "for hot")).is_hidden);
  }

  void ABufferShowsItsRangeAndAnySlice() {
    OpenAndRun();
    Do("tensor", {{"name", "B"}});
    QCOMPARE(Find<QLabel>("tensorFacts")->text(), "From 0 to 123, mean 61.5");
    const auto& map = *Find<HeatMapPicture>("heatMap");
    const auto corner = [&] { return map.TextAt(map.rect().bottomRight() - QPoint(3, 3)); };
    QCOMPARE(corner(), "[0, 2, 3] = 23");
    QTest::keyClick(Find<QComboBox>("tensorRows"), Qt::Key_Up);
    QCOMPARE(corner(), "[1, 0, 3] = 103");
    SaveAndWaitForRun(Source(3));
    QCOMPARE(corner(), "[1, 0, 3] = 103");
  }

  void AModelKeepsItsWeightsWhenItsSizesAreBound() {
    // y = Mul(x, w), for x: float32[n] and w = [2].
    Do("open",
       {{"file", scratch_.Write(
                     "m.onnx",
                     QByteArray::fromHex(
                         "08083a390a0e0a01780a017712017922 034d756c1201672a0d08011001220400 "
                         "0000404201775a100a0178120b0a0908 0112050a0312016e62030a017942040a 001011")
                         .toStdString())}});
    Doc().runs().SetSettings({.repeat = 2, .dims = {{"n", 4}}});
    Do("run");
    QVERIFY(Row(Tree(), "Mul [4]").isValid());
    const TensorRecord& weights = Doc().record().program.constants.at(0);
    QVERIFY(weights.values);
    VERIFY(weights.values->at(0) == 2);
  }

  void ASavedRunKeepsItsLoopsAndListings() {
    OpenAndRun();
    const QString share = Cell(Loops(), "for hot", LoopModel::kShare);
    const QString assembly = Code("assembly").toPlainText();
    Doc().Save(scratch_.Path("run.json"));
    Wait();
    Do("open", {{"file", scratch_.Path("run.json")}});
    QVERIFY(share.endsWith('%'));
    QVERIFY(assembly.contains("erff"));
    QCOMPARE(Cell(Loops(), "for hot", LoopModel::kShare), share);
    QCOMPARE(Code("assembly").toPlainText(), assembly);
  }
};
LOOPSCOPE_TEST(ExplorerWindowTest);

}  // namespace loopscope::test

#include "explorer_window_test.moc"
