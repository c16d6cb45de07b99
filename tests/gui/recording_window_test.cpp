#include <QComboBox>
#include <QTextBlock>

#include "app/record_dialog.h"
#include "attribution/recording_times.h"
#include "code/code_view.h"
#include "support/file.h"
#include "tests/harness/native_programs.h"
#include "tests/harness/window_fixture.h"
#include "views/loops/loop_model.h"

namespace loopscope::test {

// Drives the real window through recording a program and looking at its loops.
class RecordingWindowTest : public WindowFixture {
  Q_OBJECT

  QTreeView& Loops() const { return *Find<QTreeView>("loops"); }
  const Attribution& Times() const { return Doc().selection().loop_times(); }
  void Trigger(const char* action) const { Find<QAction>(action)->trigger(); }

  Preferences preferences_{Preferences::Storage::kNone};

 private Q_SLOTS:
  void init() { ShowWindow(preferences_); }
  void cleanup() { window_.reset(); }

  void ASavedRecordingOpensWithOneSelection() {
    Do("open", {{"file", ProjectFile("tests/fixtures/saved_recording_v1.json")}});
    QCOMPARE(JsonText(Doc().trace().problems.size()), "0");
    Click(Loops(), "loop at known_splits.c:70");
    QCOMPARE(Cell(Loops(), "loop at known_splits.c:70", LoopModel::kVectors), "128 bit");
    QCOMPARE(Tree().currentIndex().data().toString(), "loop at known_splits.c:70");
    const auto* source = Find<CodeView>("source");
    VERIFY_CONTAINS(source->textCursor().block().text().toStdString(),
                    "for (int j = 0; j < columns; j++)");
    VERIFY(source->LookOf(70).heat > 0.3);
    QVERIFY(Find<QComboBox>("sourceFiles")->currentText().startsWith("known_splits.c"));
    const auto* assembly = Find<CodeView>("assembly");
    VERIFY(assembly->LookOf(assembly->textCursor().blockNumber()).heat > 0.02);
    QVERIFY(!Doc().selection().current().lit.empty());

    const int64_t all = Times().samples();
    Do("select_range", {{"from", "0s"}, {"to", "100ms"}});
    Click(Loops(), "loop at known_splits.c:63");
    VERIFY(Times().samples() < all / 2);
    VERIFY(Times().samples() > 0);

    // Its command is only shown, and not run.
    Trigger("recordAgain");
    QVERIFY(!Doc().is_busy());
    QCOMPARE(Find<QLineEdit>("recordCommand")->text(), "./kernels nested 0.3");
    VERIFY_FAILS(Do("record_again"), "must be given again");
  }

  void StoppingKeepsTheSamplesAndRecordingAgainCompares() {
    NEEDS_BINARY_TOOLS();
    const std::string program = BuildNative(scratch_, "known_splits.c", "my kernels");
    Trigger("record");
    Find<QLineEdit>("recordCommand")->setText(QString("\"%1\" plain 600").arg(program.c_str()));
    Find<RecordDialog>("recordDialog")->accept();
    for (const bool is_again : {false, true}) {
      if (is_again) Trigger("recordAgain");
      QTest::qWait(1500);
      Trigger("stopRecording");
      Wait();
      QCOMPARE(Banner(), "");
      QVERIFY(Row(Loops(), "loop at known_splits.c:42").isValid());
    }
    // Two runs that were stopped by hand have no verdict, and two that ended by themselves have.
    QVERIFY(Loops().isColumnHidden(LoopModel::kChange));
    QVERIFY(Cell(*Find<QTreeView>("loopsTable"), "plain", 4).contains("→"));
    Do("record", {{"program", {program, "plain", "0.2"}}});
    Do("record_again");
    QVERIFY(!Loops().isColumnHidden(LoopModel::kChange));
    QVERIFY(Row(*Find<QTreeView>("loopsTable"), "plain").isValid());
    QVERIFY(window_->isWindowModified());
    Do("save", {{"file", scratch_.Path("run.json")}, {"source", false}});
    QVERIFY(ReadFile(scratch_.Path("run.json")).find("b[i] * c[i]") == std::string::npos);
  }

  void AFailedCommandSaysWhatItLastWrote() {
    NEEDS_BINARY_TOOLS();
    window_->Do("record", {{"program", {"sh", "-c", "echo no such model >&2; exit 3"}}});
    Wait();
    VERIFY_CONTAINS(Banner(), "exit status 3. no such model");
    window_->Do("record", {{"program", "no-such-program"}});
    Wait();
    VERIFY_CONTAINS(Banner(), "cannot start the command");
  }

  void SelectingAnOperatorShowsOnlyWhatRanUnderIt() {
    NEEDS_BINARY_TOOLS();
    Do("record",
       {{"program",
         {BuildNative(scratch_, "framework.c", "framework"), "trace.json", "1", "pytorch"}},
        {"folder", scratch_.Path()},
        {"trace", "trace.json"}});
    QVERIFY(Row(Loops(), "load_data").isValid());
    Do("select", {{"name", "matmul"}});
    VERIFY_CONTAINS(Find<QLabel>("baseline")->text().toStdString(), "of matmul");
    Click(Loops(), "multiply");
    QVERIFY(!Row(Loops(), "load_data").isValid() && !Row(Loops(), "convolve").isValid());
    Do("show", {{"view", "operators"}});
    Wait();
    Click(*Find<QTreeView>("operatorsTable"), "conv");
    Wait();
    QVERIFY(Row(Loops(), "convolve").isValid() && !Row(Loops(), "multiply").isValid());
    Do("clear_selection");
    QVERIFY(Times().recording()->choice.is_all());
  }
};

LOOPSCOPE_TEST(RecordingWindowTest);

}  // namespace loopscope::test

#include "recording_window_test.moc"
