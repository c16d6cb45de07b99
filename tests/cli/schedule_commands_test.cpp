#include <QProcess>
#include <csignal>

#include "support/file.h"
#include "tests/harness/native_programs.h"
#include "tests/harness/program.h"

namespace loopscope::test {

// `schedule`, `tune`, `extract`, `profile --define`, and advice on a recording.
class ScheduleCommandsTest : public QObject {
  Q_OBJECT

  int StatusAgainstOriginal(const std::string& changed) const {
    Loopscope({"profile", matmul_, "--repeat", "1", "--outputs", scratch_.Path("expected")});
    return Loopscope({"profile", changed, "--repeat", "1", "--expect", scratch_.Path("expected")})
        .status;
  }

  Scratch scratch_;
  std::string out_ = scratch_.Path("out.py");
  std::string matmul_ = scratch_.Write(
      "matmul.py",
      "N = 70\n" + KernelText("A: T.Buffer((N, N)), B: T.Buffer((N, N)), C: T.Buffer((N, N))",
                              "for i, j in T.grid(N, N):\n    C[i, j] = 0.0\n"
                              "    for k in range(N):\n        C[i, j] += A[i, k] * B[k, j]"));

 private Q_SLOTS:
  void init() { std::filesystem::remove(out_); }

  void StepsWriteTheWholeProgram() {
    const Json result = Loopscope({"schedule", matmul_, "--step", "split  j 16", "--step",
                                   "reorder k j_1; vectorize j_1", "-o", out_, "--json"})
                            .json();
    QCOMPARE(JsonText(result["steps"]), R"(["split j 16","reorder k j_1","vectorize j_1"])");
    QCOMPARE(StatusAgainstOriginal(out_), 0);
  }

  void IllegalStepWritesNothing() {
    const Outcome outcome =
        Loopscope({"schedule", matmul_, "--step", "unroll i", "--step", "parallel k", "-o", out_});
    QCOMPARE(outcome.status, 2);
    VERIFY_CONTAINS(outcome.err, "cannot apply 'parallel k': the ");
    QVERIFY(!std::filesystem::exists(out_));
  }

  void GraphsAndModelsSayWhatToDo() {
    VERIFY_CONTAINS(Loopscope({"tune", ProjectFile("resources/examples/convnet.py")}).failure(),
                    "choose a kernel with --function: ");
    VERIFY_CONTAINS(Loopscope({"schedule", ProjectFile("resources/examples/keywords.onnx"),
                               "--step", "noalias"})
                        .failure(),
                    "loopscope extract");
    VERIFY_CONTAINS(Loopscope({"tune", matmul_, "--budget", "0"}).failure(),
                    "2 loopscope: --budget takes a positive");
  }

  void TuneReturnsACheckedProgramThatItsStepsGive() {
    const Json result =
        Loopscope({"tune", matmul_, "--threads", "1", "--budget", "2", "-o", out_, "--json"})
            .json();
    VERIFY(result["after_ns"] < result["before_ns"]);
    VERIFY(result["candidates"] >= 1);
    VERIFY(result["wrong"] == 0);
    QCOMPARE(StatusAgainstOriginal(out_), 0);
    std::vector<std::string> again{"schedule", matmul_, "--json"};
    for (const std::string step : result["steps"]) again.insert(again.end(), {"--step", step});
    QCOMPARE(Loopscope(again).json()["script"].get<std::string>(), ReadFile(out_));
  }

  void TuneKeepsWhatItCannotImprove() {
    const std::string text = KernelText("A: T.Buffer(1)", "A[0] = 1.0");
    const Json result =
        Loopscope({"tune", scratch_.Write("one.py", text), "--budget", "1", "-o", out_, "--json"})
            .json();
    VERIFY(result["after_ns"] == result["before_ns"]);
    QCOMPARE(ReadFile(out_), text);
  }

  void InterruptKeepsTheBestSoFar() {
    QProcess tune;
    tune.start(QCoreApplication::applicationDirPath() + "/loopscope",
               {"tune", ProjectFile("resources/examples/naive_matmul.py").c_str(), "--budget",
                "500", "-o", out_.c_str(), "--json"});
    QVERIFY(!tune.waitForFinished(5000));
    kill(static_cast<pid_t>(tune.processId()), SIGINT);
    QVERIFY(tune.waitForFinished());
    QCOMPARE(tune.exitCode(), 0);
    VERIFY(Json::parse(tune.readAllStandardOutput().toStdString())["stopped"] == true);
    QCOMPARE(Loopscope({"profile", out_, "--repeat", "1"}).status, 0);
  }

  void DefineSweepsAConstant() {
    const Json sweep =
        Loopscope({"profile", matmul_, "--define", "N=4,64", "--repeat", "3", "--json"})
            .json()["sweep"];
    QCOMPARE(sweep.size(), 2);
    VERIFY(sweep[1]["defines"]["N"] == 64);
    VERIFY(sweep[0]["min_ns"] < sweep[1]["min_ns"]);
    VERIFY(Loopscope({"profile", matmul_, "--define", "N=5", "--repeat", "1", "--json"})
               .json()["inputs"][0]["type"] == "float32[5, 5]");
    VERIFY_CONTAINS(Loopscope({"profile", matmul_, "--define", "M=4,5"}).failure(),
                    "no constant M; its constants are N");
    VERIFY_CONTAINS(Loopscope({"profile", matmul_, "--define", "N=four"}).failure(),
                    "--define takes numbers");
  }

  void KernelOfAModelRunsAlone() {
    const std::string model = ProjectFile("resources/examples/keywords.onnx");
    const Json call = Loopscope({"profile", model, "--repeat", "1", "--json"}).json()["calls"][0];
    const std::string name = call["name"];
    QCOMPARE(Loopscope({"extract", model, "--function", name, "-o", out_}).status, 0);
    QCOMPARE(Loopscope({"profile", out_, "--repeat", "1", "--check"}).status, 0);
    VERIFY_CONTAINS(Loopscope({"extract", model}).failure(), call["kernel"].get<std::string>());
  }

  void RecordingGetsAdvice() {
    NEEDS_BINARY_TOOLS();
    const std::string program = BuildNative(scratch_, "slow_loops.c", "slow", {"-O2", "-g"});
    QCOMPARE(Loopscope({"record", "-o", scratch_.Path("run.json"), "--", program}).status, 0);
    const Json report = Loopscope({"loops", scratch_.Path("run.json"), "--json"}).json();
    std::map<std::string, std::string> first;
    for (const Json& advice : report["advice"])
      first.try_emplace(advice["function"], advice["kind"]);
    QCOMPARE(first["multiply_all"], "dependence_chain");
    QCOMPARE(first["exponentials"], "scalar_maths");
    QCOMPARE(first["remainders"], "division");
  }
};
LOOPSCOPE_TEST(ScheduleCommandsTest);

}  // namespace loopscope::test

#include "schedule_commands_test.moc"
