#include <cmath>
#include <filesystem>
#include <numeric>

#include "attribution/frame_times.h"
#include "profiler/compare_results.h"
#include "profiler/inspect.h"
#include "runtime/npy.h"
#include "support/file.h"
#include "tests/harness/fake_backend.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

class ProfilerTest : public QObject {
  Q_OBJECT

  static std::string Nested() { return ReadFile(ProjectFile("tests/fixtures/nested_calls.tvms")); }
  static RunInfo InfoOf(const ProfileResult& result) {
    return result.record.run.value_or(RunInfo());
  }

  static int Count(const Trace& trace, std::string_view kind) {
    int count = 0;
    for (SliceId slice = 0; slice < trace.size(); ++slice)
      count += trace.Category(slice) == kind ? 1 : 0;
    return count;
  }

 private Q_SLOTS:
  void ScratchBuffersAreSeenAsTheCallLeftThem() {
    const std::string source = KernelText("a: T.handle", R"(n = T.int64()
A = T.match_buffer(a, (n,))
S = T.alloc_buffer((n * 2,), "int32")
for i in range(n * 2):
  L = T.decl_buffer(1, "int32")
  L[0] = T.Cast("int32", i) * 10
  S[i] = L[0]
for i in range(n): A[i] = T.Cast("float32", S[i + n]))");
    for (const char* backend : {"llvm", "reference"}) {
      const ProfileResult result =
          RunOnce(source, {.backends = {backend}, .keep_values = true, .dims = {{"n", 2}}});
      const RunInfo run = result.record.run.value_or(RunInfo());
      std::string seen;
      for (const TensorRecord& one : run.tensors)
        seen += fmt::format("{} {};", one.name, fmt::join(*one.values, " "));
      QCOMPARE(seen, "A 20 30;S 0 10 20 30;");
    }
  }

  void CompileFirstRunAndRepeatsAreApart() {
    const ProfileResult result = RunOnce(Nested(), {.repeat = 3});
    const Trace& trace = result.record.trace;
    QCOMPARE(Count(trace, category::kCompile), 2);
    QCOMPARE(Count(trace, category::kWarmUp), 1);
    QCOMPARE(Count(trace, category::kStep), 3);
    QCOMPARE(Count(trace, category::kUnprofiled), 3);
    QCOMPARE(Count(trace, category::kKernel), 9);
    QVERIFY(trace.problems.empty());
    VERIFY(InfoOf(result).unprofiled_wall_ns.size() == 3);
    std::vector<int64_t> steps;
    for (SliceId slice = 0; slice < trace.size(); ++slice) {
      if (trace.Category(slice) == category::kStep) steps.push_back(trace.slices.duration[slice]);
      if (trace.Category(slice) == category::kKernel)
        QVERIFY(IsStepOrCall(trace, trace.slices.parent.at(slice)));
    }
    QCOMPARE(steps, InfoOf(result).wall_ns);
  }

  void TimeLandsOnCallSitesAndIsCountedOnce() {
    const Record record = RunOnce(Nested(), {.repeat = 3}).record;
    const std::vector<FrameTime> times = FrameTimes(record);
    const auto id = [&](int line) { return record.program.FrameAtLine(line)->id; };
    const auto at = [&](int line) { return times[record.program.IndexOf(id(line)).value_or(0)]; };
    VERIFY(at(18).calls == 3);
    VERIFY(at(13).calls == 6);
    VERIFY(at(5).calls == 9);
    VERIFY(at(17).calls == 3);
    QCOMPARE(at(5).total_ns, at(18).total_ns + at(13).total_ns);
    QCOMPARE(at(12).total_ns, at(19).total_ns + at(20).total_ns);
    VERIFY(at(17).share == 1);
    VERIFY(at(3).share == 1);
    QVERIFY(!at(8).measured);
    QCOMPARE(SlicesOfFrame(record, id(18)).size(), 3);
    QCOMPARE(SlicesOfFrame(record, id(8)).size(), 9);  // A loop stands for its kernel.
  }

  void EachTimedCallUsesItsBackendsTimerAndSyncIsOptIn() {
    BackendLoader loader;
    auto* fake =
        static_cast<FakeBackend*>(loader.Add(std::make_unique<FakeBackend>("fake")).backend);
    Profile(Read(Nested()), {.backends = {"fake"}, .repeat = 2}, loader);
    VERIFY(fake->timers == 6);
    VERIFY(fake->syncs == 0);
    Profile(Read(Nested()), {.backends = {"fake"}, .repeat = 2, .serialised = true}, loader);
    QCOMPARE(fake->syncs, 6);
  }

  void NoTimerIsReadWhileAnotherRuns() {
    struct LoggingTimer : TimerNode {
      explicit LoggingTimer(std::string& log) : log(log) {}
      void Start() override { log += '('; }
      void Stop() override { log += ')'; }
      int64_t SyncAndGetElapsedNanos() override { return log += 'r', 1; }
      int64_t StartNanos() const override { return HostClockNanos(); }
      std::string& log;
    };
    struct LoggingBackend : FakeBackend {
      using FakeBackend::FakeBackend;
      Timer timer() override { return make_object<LoggingTimer>(log); }
      std::string log;
    };
    BackendLoader loader;
    auto* backend = static_cast<LoggingBackend*>(
        loader.Add(std::make_unique<LoggingBackend>("logging")).backend);
    Profile(Read(Nested()), {.backends = {"logging"}, .repeat = 2}, loader);
    QCOMPARE(backend->log, "()()()rrr()()()rrr");
  }

  void LoneKernelGivesWhatItWritesAndIsRestored() {
    const Scratch scratch;
    const std::string text = KernelText("A: T.Buffer(2), b: T.handle, C: T.Buffer(2), k: T.int32",
                                        "B = T.match_buffer(b, ('n',))\nB[1] += k\nC[0] = B[1]");
    const ProfileResult result = RunOnce(
        text,
        {.repeat = 5,
         .dims = {{"k", 3}},
         .inputs = {{"b", scratch.Write("b.npy", EncodeNpy(*Tensor("float32", {1, 2, 3})))}}});
    QCOMPARE(result.outputs.size(), 2);
    QCOMPARE(Values(result.outputs[0]), (Numbers{1, 5, 3}));
    QCOMPARE(Values(result.outputs[1]), (Numbers{5, 0}));
    QVERIFY(InfoOf(result).first_run_checked);
    QVERIFY(InfoOf(result).inputs[0].file.empty());
  }

  void MadeUpInputsAreSeededAndRealistic() {
    const std::string text = KernelText(
        "X: T.Buffer(3), W: T.Buffer((1, 300)), ids: T.Buffer(300, 'int64'), mask: T.Buffer(300), "
        "Y: T.Buffer((2, 300))",
        "for i in range(300):\n  Y[0, i] = W[0, i] * mask[i]\n  Y[1, i] = ids[i] + X[ids[i]] * "
        "0.0");
    const Numbers values = Values(RunOnce(text).outputs.at(0));
    const auto weights = std::ranges::minmax(std::span(values).first(300));
    const auto ids = std::ranges::minmax(std::span(values).last(300));
    VERIFY(weights.min > -0.1);
    VERIFY(weights.min < -0.09);
    VERIFY(weights.max > 0.09);
    VERIFY(weights.max < 0.1);
    VERIFY(ids.min == 0);
    VERIFY(ids.max == 2);
    QCOMPARE(Values(RunOnce(text).outputs[0]), values);
    VERIFY(Values(RunOnce(text, {.seed = 1}).outputs[0]) != values);
  }

  void NonFiniteResultsAreReported() {
    const RunInfo run = InfoOf(
        RunOnce(KernelText("A: T.Buffer(2)", "A[0] = T.log(A[0] * 0.0 - 1.0)"), {.check = true}));
    QCOMPARE(run.notes.at(0).message, "result 0 is not finite in 1 of its 2 values");
    QVERIFY(run.check && run.check->passed);
  }

  void RelativeErrorIsOverTheLargestValue() {
    const double infinity = std::numeric_limits<double>::infinity();
    const auto error = [](const Numbers& a, const Numbers& b) {
      return RelativeError(*Tensor("float64", a), *Tensor("float64", b));
    };
    QCOMPARE(error({1.5, -8, infinity}, {1, -8, infinity}), 0.0625);
    QCOMPARE(error({std::nan("")}, {1}), infinity);
    QCOMPARE(error({-infinity}, {infinity}), infinity);
    QVERIFY(!CompareResults(std::array{Tensor("int32", {1'000'001})},
                            std::array{Tensor("int32", {1'000'000})})
                 .passed);
  }

  void OnlyReachableBlockersStopARun() {
    const std::string text = KernelText("A: T.Buffer(1)", "A[0] = T.one()\nA[0] = T.two()") +
                             "@T.prim_func\ndef g(): pass\n";
    QCOMPARE(InfoOf(RunOnce(text, {.function = "g"})).wall_ns.size(), 1);
    QCOMPARE(ErrorOf([&] { RunOnce(text, {.function = "f"}); }),
             "test.py:3:12: f cannot run: T.one is not a function that Loopscope "
             "knows\ntest.py:4:12: T.two is not a function that Loopscope knows");
  }

  void InspectorNeedsOnlyReflection() {
    const std::vector<Property> fields =
        Inspect(Map<String, ObjectRef>{{"weights", Tensor("int8", Numbers(2000, 7))}});
    QCOMPARE(fields.at(0).value, "int8[2000]");
    const Property& values = fields[0].children.at(2);
    QCOMPARE(values.children.front().value, "7, 7, 7, 7");
    QCOMPARE(values.children.back().value, "+976");
  }

  void BundledExamplesAgreeWithReference() {
    const ProfileResult network =
        RunOnce(ReadFile(ProjectFile("resources/examples/convnet.py")), {.check = true});
    const Numbers scores = Values(network.outputs.at(0));
    QVERIFY(std::abs(std::reduce(scores.begin(), scores.end()) - 1) < 1e-5);
    VERIFY(CallSites(network.record).size() >= 20);
    for (const RunInfo& run :
         {InfoOf(network), InfoOf(RunOnce(ReadFile(ProjectFile("resources/examples/matmul.py")),
                                          {.check = true}))}) {
      QVERIFY(run.check && run.check->passed);
      QVERIFY(run.notes.empty());
    }
  }

  // tests/tvm/compare_with_tvm.py wrote these modules, inputs and results.
  void ModulesPrintedByTvmGiveTvmsResults() {
    for (const std::string model : {"convnet", "attention"}) {
      const std::filesystem::path folder = ProjectFile("tests/fixtures/tvm/" + model);
      RunSettings settings;
      for (const auto& file : std::filesystem::directory_iterator(folder / "inputs"))
        settings.inputs[file.path().stem()] = file.path();
      for (const char* backend : {"llvm", "reference"}) {
        settings.backends = {backend};
        const ProfileResult result = RunOnce(ReadFile(folder / "module.tvms"), settings);
        QCOMPARE(CallSites(result.record).at(0).backend, backend);
        VERIFY(RelativeError(*result.outputs.at(0), *DecodeNpy(ReadFile(folder / "result.npy"))) <=
               1e-4);
      }
    }
  }
};
LOOPSCOPE_TEST(ProfilerTest);

}  // namespace loopscope::test

#include "profiler_test.moc"
