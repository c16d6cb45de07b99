#include "analysis/overview.h"
#include "record/record_file.h"
#include "session/lazy_analysis.h"
#include "session/run.h"
#include "support/file.h"
#include "support/parallel.h"
#include "tests/harness/harness.h"
#include "tests/harness/program.h"
#include "tests/harness/traces.h"
#include "worker/read_program.h"

namespace loopscope::test {

// Opening files by their content, and stopping work that is cancelled.
class SessionTest : public QObject {
  Q_OBJECT

  template <class Kind>
  static bool OpensAs(const session::Paths& paths) {
    return Holds<Kind>(*session::Open(paths, {worker::DescribeFile}).record);
  }

  Scratch scratch_;

 private Q_SLOTS:
  void TheContentSaysWhatAFileIs() {
    const std::string model =
        scratch_.Write("model.json", ReadFile(session::Locate(":/examples/keywords.onnx")));
    QVERIFY(OpensAs<OpenedTraces>({scratch_.Write("trace.py", PyTorchTrace())}));
    QVERIFY(OpensAs<OpenedProgram>({":/examples/matmul.py"}));
    QVERIFY(OpensAs<OpenedProgram>({model}));
    QVERIFY(OpensAs<OpenedModelProfile>({":/examples/keywords_profile.json", model}));
    QVERIFY(OpensAs<OpenedRun>({ProjectFile("tests/fixtures/saved_run_v1.json")}));
    const Scratch dumps;
    for (const char* name : {"000_A.py", "001_B.py"})
      dumps.Write(name, KernelText("A: T.Buffer(1)", "A[0] = 1.0"));
    QVERIFY(OpensAs<OpenedDumps>({dumps.Path()}));
  }

  void CancellingKillsTheWorker() {
    const session::ProgramFile endless{
        .path = "k.py", .bytes = KernelText("A: T.Buffer(1)", "while True: A[0] += 1.0")};
    size_t workers = 0;
    Progress progress([&](const Activity& activity) {
      if (activity.stage != Activity::Stage::kFirstRun) return;
      workers = ChildrenOf(QCoreApplication::applicationPid()).size();
      progress.Cancel();
    });
    VERIFY_FAILS(RunInWorker(endless, {}, progress), "cancelled");
    QCOMPARE(workers, 1);
    QCOMPARE(ChildrenOf(QCoreApplication::applicationPid()).size(), 0);
  }

  void ALoopOverSlicesStopsSoonAfterItIsCancelled() {
    constexpr SliceId kSlices = 1'000'000;
    std::array<SliceId, 2> reached{};
    Progress progress;
    const CancellationScope scope(&progress);
    const auto scan = [&](size_t job) {
      for (const SliceId slice : SliceIds(kSlices)) {
        reached[job] = slice;
        if (slice == 100) progress.Cancel();
      }
    };
    VERIFY_FAILS(InParallel(2, scan), "cancelled");
    VERIFY(std::ranges::max(reached) < kSlices / 10);
  }

  void ACancelledAnalysisIsMadeAgainByTheNextToAsk() {
    const session::LazyAnalysis lazy(std::make_shared<Record>(RecordOf(TraceOf(PyTorchTrace()))),
                                     {}, true);
    Progress cancelled;
    cancelled.Cancel();
    {
      const CancellationScope scope(&cancelled);
      VERIFY_FAILS(lazy.Get(), "cancelled");
    }
    QCOMPARE(lazy.Get().devices().size(), 1);
    const CancellationScope scope(&cancelled);
    VERIFY_FAILS(MakeOverview(lazy.Get(), 1), "cancelled");
  }
};
LOOPSCOPE_TEST(SessionTest);

}  // namespace loopscope::test

#include "session_test.moc"
