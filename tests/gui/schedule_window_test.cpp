#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>

#include "code/code_view.h"
#include "support/file.h"
#include "tests/harness/native_programs.h"
#include "tests/harness/window_fixture.h"

namespace loopscope::test {

// Advice, steps and the search, in the real window.
class ScheduleWindowTest : public WindowFixture {
  Q_OBJECT

  const std::string& Shown() const { return Doc().record().program.source; }
  std::string Headline() const { return Find<QLabel>("scheduleHeadline")->text().toStdString(); }

  Preferences preferences_{Preferences::Storage::kNone};
  std::string original_ =
      "N = 128\n" +
      KernelText(
          "A: T.Buffer((N, N)), B: T.Buffer((N, N)), C: T.Buffer((N, N))",
          "# The product.\nfor i, j, k in T.grid(N, N, N):\n    C[i, j] += A[i, k] * B[k, j]");
  std::string path_;

 private Q_SLOTS:
  void init() {
    ShowWindow(preferences_);
    path_ = scratch_.Write("matmul.py", original_);
    Do("open", {{"file", path_}});
    Do("run", {{"repeat", 5}, {"threads", 1}});
  }
  void cleanup() { window_.reset(); }

  void TryMeasuresAndOnlyApplyWrites() {
    NEEDS_BINARY_TOOLS();
    VERIFY_CONTAINS(Find<CodeView>("source")->LookOf(4).note.toStdString(),
                    "stride: make j the innermost loop");
    VERIFY_CONTAINS(Cell(*Find<QTreeView>("loops"), "for k", 12).toStdString(), "stride");
    Find<QPushButton>("tryAdvice")->click();
    Wait();
    VERIFY_CONTAINS(Shown(), "for i, k, j in T.grid(N, N, N)");
    VERIFY_CONTAINS(Find<QPlainTextEdit>("scriptDiff")->toPlainText().toStdString(),
                    "for i, j, k in T.grid(N, N, N):\n    for i, k, j in");
    VERIFY_CONTAINS(Headline(), "with these steps, and took");
    VERIFY_CONTAINS(Find<QLabel>("scheduleNotes")->text().toStdString(), "do not alias");
    QVERIFY(Find<QLabel>("scheduleHeadline")->isVisible());
    QVERIFY(!Doc().comparison().changes().empty());
    QCOMPARE(ReadFile(path_), original_);
    Do("run");
    VERIFY_CONTAINS(Shown(), "for i, k, j in");
    Do("apply_steps");
    QCOMPARE(ReadFile(path_), Shown());
    QVERIFY(Doc().schedules().edits().empty());
  }

  void MenuListsTheLegalSteps() {
    auto* loops = Find<QTreeView>("loops");
    Click(*loops, "for k");
    Q_EMIT loops->customContextMenuRequested({});
    Wait();
    std::map<QString, QAction*> actions;
    for (QAction* action : Find<QMenu>("loopMenu")->actions()) actions[action->text()] = action;
    QVERIFY(!actions.at("parallel k")->isEnabled());
    VERIFY_CONTAINS(actions.at("parallel k")->toolTip().toStdString(), "must come before");
    actions.at("split k 16")->trigger();
    Wait();
    VERIFY_CONTAINS(Shown(), "k_0, k_1");
  }

  void LaterStepsSeeNoTailsAndUndoGoesBack() {
    Do("try_steps", {{"step", "split j 48"}});
    const std::string split = Shown();
    Do("try_steps", {{"step", {"reorder k j_1", "vectorize j_1"}}});
    VERIFY_CONTAINS(Shown(), "T.vectorized(32)");
    VERIFY_FAILS(Do("try_steps", {{"step", "parallel k"}}), "must come before");
    Do("export_steps", {{"file", scratch_.Path("tvm.py")}});
    VERIFY_CONTAINS(ReadFile(scratch_.Path("tvm.py")), "sch.split(j, factors=[None, 48])");
    Do("undo_steps");
    QCOMPARE(Shown(), split);
    Do("discard_steps");
    QCOMPARE(Shown(), original_);
    QVERIFY(!window_->commands().CanRun("undo_steps"));
  }

  void ApplyNeverOverwritesAnEdit() {
    Do("try_steps", {{"step", "reorder k j"}});
    WriteFile(path_, original_ + "# Mine.\n");
    VERIFY_FAILS(Do("apply_steps"), "the file has changed since the first step");
    QCOMPARE(ReadFile(path_), original_ + "# Mine.\n");
    Do("apply_steps", {{"file", scratch_.Path("other.py")}});
    VERIFY_CONTAINS(ReadFile(scratch_.Path("other.py")), "for i, k, j in");
  }

  void SearchCanBeStoppedEarly() {
    window_->Do("tune", {{"budget", 500}});
    const std::optional<Tuning>& tuning = Doc().schedules().tuning();
    QVERIFY(QTest::qWaitFor([&] { return tuning && !tuning->steps.empty(); }, 120'000));
    QVERIFY(Find<QWidget>("searchPlot")->isVisible());
    VERIFY_CONTAINS(Headline(), "Searching. The best of");
    Do("stop_tuning");
    VERIFY_CONTAINS(Shown(), "T.vectorized");
    VERIFY_CONTAINS(Shown(), "# The product.");
    QCOMPARE(ReadFile(path_), original_);
  }

  void KernelOfAModelIsSaved() {
    Do("open", {{"example", "keywords"}});
    Do("run", {{"repeat", 2}});
    QVERIFY(!window_->commands().CanRun("tune"));
    Do("save_kernel", {{"file", scratch_.Path("kernel.py")}});
    QCOMPARE(ReadKernel(ReadFile(scratch_.Path("kernel.py")))->name,
             Doc().selection().kernel()->name);
  }
};
LOOPSCOPE_TEST(ScheduleWindowTest);

}  // namespace loopscope::test

#include "schedule_window_test.moc"
