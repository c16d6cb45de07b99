#include "profiler/check_progress.h"

#include "tests/harness/harness.h"

namespace loopscope::test {

// The parent process ends a run that is silent for a minute, so reports are what keep it alive.
class CheckProgressTest : public QObject {
  Q_OBJECT

  static std::vector<Activity> ReportsOf(const std::string& body) {
    std::vector<Activity> reports;
    const Progress progress([&](const Activity& activity) {
      if (activity.stage == Activity::Stage::kChecking) reports.push_back(activity);
    });
    Profile(Read(KernelText("A: T.Buffer(1000)", body)), {.repeat = 1, .check = true}, Backends(),
            progress);
    return reports;
  }

 private Q_SLOTS:
  void OneLongKernelReportsEachPercent() {
    const std::vector<Activity> reports = ReportsOf("for i, j in T.grid(500, 1000): A[j] += 1.0");
    QCOMPARE_GE(std::ssize(reports), 100);
    QVERIFY(std::ranges::is_sorted(reports, {}, &Activity::done));
    QCOMPARE(reports.back().done, 99);
    QCOMPARE(reports.back().total, 100);
    QCOMPARE(reports.back().subject, "f");
  }

  void AWhileIsReportedOnlyForAsLongAsCompiledCodeCouldHaveRun() {
    const auto count_reports = [](int64_t first_run_ns) {
      RunInfo run{.settings = {.threads = 1}, .first_run_ns = first_run_ns};
      run.kernels.push_back({.loops = {{.iterations = NAN}}});
      std::vector<Activity> reports;
      const Progress progress([&](const Activity& activity) { reports.push_back(activity); });
      const CheckProgress check(run, progress);
      Interpret(ReadKernel(KernelText("A: T.Buffer(1)", "while A[0] < 5000.0: A[0] += 1.0")))(
          Tensor("float32", {0}));
      return reports;
    };
    const Activity report = count_reports(1'000'000).at(0);
    QCOMPARE(report.total, 0);
    QCOMPARE(report.done, 4096);
    QVERIFY(count_reports(10).empty());
  }

  void ACheckCanBeCancelledInsideAKernel() {
    int reports = 0;
    Progress progress([&](const Activity& activity) {
      if (activity.stage == Activity::Stage::kChecking && ++reports == 3) progress.Cancel();
    });
    const Program program =
        Read(KernelText("A: T.Buffer(1000)", "for i, j in T.grid(500, 1000): A[j] += 1.0"));
    VERIFY_FAILS(Profile(program, {.repeat = 1, .check = true}, Backends(), progress), "cancelled");
    QCOMPARE(reports, 3);
  }
};
LOOPSCOPE_TEST(CheckProgressTest);

}  // namespace loopscope::test

#include "check_progress_test.moc"
