#include "tests/harness/harness.h"
#include "tests/harness/program.h"
#include "tests/harness/recording.h"

namespace loopscope::test {

// Traces whose plain reading leads to the wrong cause.
class MisleadingTracesTest : public QObject {
  Q_OBJECT

  Scratch scratch_;

  // Each step has a product that takes half of it, and may then call `rest`. A second thread calls
  // `background` all the time.
  std::string Job(double step_length, const char* background, int width = 8,
                  const char* rest = nullptr) {
    Recording recording;
    for (int step = 0; step < 12; ++step) {
      const double time = 100 + step_length * step;
      recording.Step(step, time, step_length);
      recording.Add("python_function", "<built-in function linear>", time + 1, step_length - 2);
      recording.Operator("aten::mm", time + 2, step_length / 2, {{width}});
      if (rest != nullptr)
        recording.Add("python_function", rest, time + step_length / 2 + 4, step_length / 2 - 8);
    }
    recording.OnThread(91);
    for (int call = 0; call < 12 * step_length / 1000; ++call)
      recording.Add("python_function", background, 101 + 1000 * call, 900);
    return scratch_.Write(fmt::format("{}.json", step_length), recording.Text());
  }

 private Q_SLOTS:
  void ABusyPythonThreadMayHoldTheLock() {
    VERIFY_CONTAINS(Loopscope({"overview", Job(10'000, "train.py(3): crunch")}).out,
                    "runs Python for 9.00 ms, for example in train.py(3): crunch.");
    const std::string sleeping =
        Loopscope({"overview", Job(10'000, "<built-in function sleep>")}).out;
    VERIFY_CONTAINS(sleeping, "No operator is running.");
    QVERIFY(sleeping.find("interpreter lock") == std::string::npos);
  }

  void OnlyTimeWithoutAKnownCauseMayBeAWaitForTheLock() {
    const auto finding = [this](const char* rest) {
      const std::string trace = Job(10'000, "train.py(3): crunch", 8, rest);
      const Json overview = Loopscope({"overview", trace, "--json"}).json();
      for (const Json& one : overview["findings"]) {
        if (one["kind"] == "outside_operators") return JsonText({one["cause"], one["caveat"]});
      }
      return std::string();
    };
    QCOMPARE(finding("<built-in function collect>"), R"(["garbage_collection",null])");
    QCOMPARE(finding("torch/serialization.py(9): save"), R"(["checkpointing",null])");
    QCOMPARE(finding("torch/_dynamo/convert_frame.py(9): _compile"), R"(["compiling",null])");
    VERIFY_CONTAINS(finding("train.py(9): log"), "interpreter lock");
    const std::string unexplained = finding(nullptr);
    VERIFY_CONTAINS(unexplained, "interpreter lock");
    VERIFY_CONTAINS(unexplained, "The profiler's own cost");
  }

  void ABackgroundThreadIsNoChange() {
    const std::string before = Job(40'000, "<built-in function sleep>");
    const std::string after = Job(10'000, "<built-in function sleep>");
    const Json rows = Loopscope({"compare", before, after, "--json"}).json()["rows"];
    QCOMPARE(rows.size(), 2);
    VERIFY_CONTAINS(Loopscope({"compare", before, after}).out, "without background threads");
  }

  void AReshapedOperatorHasATotal() {
    const char* idle = "<built-in function sleep>";
    VERIFY_CONTAINS(Loopscope({"compare", Job(40'000, idle, 32), Job(10'000, idle, 8)}).out,
                    "aten::mm on the host, over all shapes  20.0 ms → 5.00 ms");
  }

  void OneSlowLaunchMayBeAFirstUse() {
    Recording recording;
    recording.Step(0, 0, 10'000);
    recording.Launch({.name = "first", .launch = 10, .start = 20, .length = 100, .device = 90});
    recording.Operator("aten::add", 200, 7000);
    recording.Add("cuda_runtime", "cudaLaunchKernel", 300, 6500, {{"correlation", 77}});
    recording.OnThread(7);
    recording.Add("kernel", "second", 6810, 100, {{"correlation", 77}, {"stream", 7}});
    VERIFY_CONTAINS(Loopscope({"overview", scratch_.Write("t.json", recording.Text())}).out,
                    "Most of this is 6.50 ms in a single call of cudaLaunchKernel.");
  }

  void StacksAreNotAskedForIfTheTraceHasThem() {
    Recording recording;
    for (int step = 0; step < 4; ++step) {
      recording.Step(step, 10'000 * step, 10'000);
      recording.Launch({"gemm", 10'000.0 * step + 10, 10'000.0 * step + 20, 100});
    }
    const auto remedy = [&] {
      const std::string file = scratch_.Write("t.json", recording.Text());
      return Loopscope({"overview", file, "--json"}).json()["findings"][0]["remedy"].dump();
    };
    VERIFY_CONTAINS(remedy(), "Record Python stacks");
    recording.OnThread(91);
    recording.Add("python_function", "threading.py(327): wait", 1, 39'000);
    VERIFY_CONTAINS(remedy(), "The trace has Python stacks");
  }

  void ABlockOfTheBackwardPassBelongsToItsOperator() {
    Recording recording;
    recording.Add("python_function", "torch/autograd/__init__.py(255): backward", 1, 100);
    recording.Operator("MmBackward0", 10, 50);
    recording.Allocate(20, 1, 4096);
    const Json memory =
        Loopscope({"memory", scratch_.Write("t.json", recording.Text()), "--json"}).json();
    VERIFY_CONTAINS(memory["devices"][0]["owners"][0].dump(), "MmBackward0");
  }
};
LOOPSCOPE_TEST(MisleadingTracesTest);

}  // namespace loopscope::test

#include "misleading_traces_test.moc"
