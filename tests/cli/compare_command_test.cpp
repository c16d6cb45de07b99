#include <filesystem>

#include "tests/harness/harness.h"
#include "tests/harness/program.h"
#include "tests/harness/recording.h"

namespace loopscope::test {

class CompareCommandTest : public QObject {
  Q_OBJECT

  static std::string Fixture(const std::string& name) {
    return ProjectFile("tests/fixtures/traces/" + name + ".json");
  }

  // The text, with each run of spaces and line breaks as one space.
  static std::string Words(const Outcome& outcome) {
    return QString::fromStdString(outcome.out).simplified().toStdString();
  }

  // A recording of a fixed length without steps, which holds as many kernels as fit.
  std::string Window(const std::string& name, int kernels) const {
    Recording recording;
    const double length = 12'000.0 / kernels;
    for (int i = 0; i < kernels; ++i)
      recording.Launch({"gemm", 1 + i * length, 5 + i * length, length});
    return scratch_.Write(name, recording.Text());
  }

  // Twenty steps, of which the tenth takes `stall` longer.
  std::string Steps(const std::string& name, int rank, double stall) const {
    Recording recording(rank);
    double time = 1;
    for (int step = 0; step < 20; ++step) {
      const double length = 1000 + step % 3 + (step == 9 ? stall : 0);
      recording.Step(step, time, length);
      recording.Operator("work", time + 1, length - 2);
      time += length;
    }
    return scratch_.Write(name, recording.Text());
  }

  Scratch scratch_;

 private Q_SLOTS:
  void APeriodicStallFailsTheGateOnTheMean() {
    const std::string before = Fixture("stall_before");
    const std::string after = Fixture("stall_after");
    const Outcome gate = Loopscope({"compare", before, after, "--fail-above", "5", "--json"});
    QCOMPARE(gate.status, 1);
    QCOMPARE(gate.err, "loopscope: the mean step grew by 125.1%, and the limit is 5%\n");
    const Json json = gate.json();
    QCOMPARE(std::lround(1000 * json["mean_change"].get<double>()), 1251);
    VERIFY(json["change"] < 0.01);
    VERIFY(json["comparable"] == true);
    VERIFY(json["significant"] == true);
    VERIFY(json["verdict"] == "stall");
    VERIFY(json["stalls"]["side"] == "after");
    VERIFY(json["stalls"]["period"] == 4);
    VERIFY(json["stalls"]["count"] == 5);
    VERIFY_CONTAINS(json["rows"][0]["name"].get<std::string>(), "DataLoader");
    VERIFY(json["rows"][0]["significant"] == true);
    VERIFY(json["rows"][1]["significant"] == false);

    const std::string text = Words(Loopscope({"compare", before, after}));
    VERIFY_CONTAINS(text, "(+125.1%). Steps: 20 and 20; the mean's change is significant");
    VERIFY_CONTAINS(text, "once in every 4 steps");
    VERIFY_CONTAINS(text, "added, periodic stall");
    QCOMPARE(Loopscope({"compare", before, after, "--fail-above", "130"}).status, 0);
    QCOMPARE(Loopscope({"compare", after, before, "--fail-above", "5"}).status, 0);
  }

  void OneSlowStepFailsTheGateButIsNotConfirmed() {
    const Outcome gate = Loopscope({"compare", Steps("a.json", 0, 0), Steps("b.json", 0, 4004),
                                    "--fail-above", "5", "--json"});
    QCOMPARE(gate.status, 1);
    VERIFY_CONTAINS(gate.err, "grew by 20.0%, and the limit is 5%; the change is not confirmed");
    const Json json = gate.json();
    QVERIFY(json["significant"].is_null());
    QVERIFY(json["rows"][0]["significant"].is_null());
    VERIFY_CONTAINS(json["message"].get<std::string>(),
                    "the median's change is within noise. The later recording stalls once");
  }

  void TheMeanIsThatOfTheSlowestRank() {
    for (const std::string folder : {"even", "stalled"}) {
      std::filesystem::create_directory(scratch_.Path(folder));
      for (int rank = 0; rank < 4; ++rank)
        Steps(fmt::format("{}/{}.json", folder, rank), rank,
              folder == "stalled" && rank == 2 ? 4004 : 0);
    }
    const Outcome gate = Loopscope(
        {"compare", scratch_.Path("even"), scratch_.Path("stalled"), "--fail-above", "10"});
    QCOMPARE(gate.status, 1);
    VERIFY_CONTAINS(gate.err, "the mean step grew by 20.0%");
  }

  void WindowsOfUnequalWorkAreNotComparable() {
    const std::string before = Window("before.json", 30);
    const std::string after = Window("after.json", 24);
    const Outcome gate = Loopscope({"compare", before, after, "--fail-above", "5", "--json"});
    QCOMPARE(gate.status, 2);
    VERIFY_CONTAINS(gate.err, "not comparable");
    VERIFY(gate.json()["comparable"] == false);
    QVERIFY(gate.json()["significant"].is_null());

    const Outcome report = Loopscope({"compare", before, after});
    QCOMPARE(report.status, 0);
    VERIFY_CONTAINS(Words(report), "30 and 24 of gemm. To compare step by step, mark the steps");
    // Each call can be compared, and the equal totals cannot.
    VERIFY_CONTAINS(Words(report), "gemm 12.0 ms 12.0 ms 30 → 24 +25.0%");
    QVERIFY(Words(report).ends_with("The recording 12.0 ms 12.0 ms"));

    const Outcome by_step =
        Loopscope({"compare", before, after, "--step", "gemm", "--fail-above", "5", "--json"});
    VERIFY(by_step.status == 1);
    VERIFY(by_step.json()["comparable"] == true);
    VERIFY(by_step.json()["change"] == 0.25);
    const Outcome same = Loopscope({"compare", before, before, "--fail-above", "5", "--json"});
    VERIFY(same.status == 0);
    VERIFY(same.json()["comparable"] == true);
  }

  void TheGateNamesEveryPhaseThatItCannotTest() {
    const auto server = [this](const std::string& name, int batch, double decode) {
      Recording recording;
      double time = 1;
      const std::array<std::pair<std::string, double>, 3> steps{
          {{fmt::format("step[EXTEND bs=1 toks={}]", 500 * batch), 5000 * batch},
           {fmt::format("step[MIXED bs=9 toks={}]", 200 * batch), 2000 * batch},
           {"step[DECODE bs=8]", decode}}};
      for (int step = 0; step < 36; ++step) {
        const auto& [label, length] = steps[step % 3];
        recording.Add("user_annotation", label, time, length);
        recording.Launch({"gemm", time + 1, time + 4, length - 5});
        time += length;
      }
      return scratch_.Write(name, recording.Text());
    };
    for (const auto& [decode, status] : {std::pair(1000, 0), {1500, 1}}) {
      const Outcome gate = Loopscope(
          {"compare", server("a.json", 1, 1000), server("b.json", 2, decode), "--fail-above", "5"});
      QCOMPARE(gate.status, status);
      VERIFY_CONTAINS(gate.err, "the prefill steps were not tested");
      VERIFY_CONTAINS(gate.err, "the mixed steps were not tested");
    }
  }

  void AFillIsNotACall() {
    const Json rows =
        Loopscope({"compare", Fixture("mm_before"), Fixture("mm_after"), "--json"}).json()["rows"];
    const auto row = std::ranges::find_if(
        rows, [](const Json& one) { return one["name"] == "aten::mm" && one["on_gpu"] == true; });
    QVERIFY(row != rows.end());
    VERIFY((*row)["before_calls"] == 1);
    VERIFY((*row)["after_calls"] == 1);
    VERIFY((*row)["before_ns"] == 1'001'000);
    VERIFY((*row)["after_ns"] == 1'000'000);
  }
};

LOOPSCOPE_TEST(CompareCommandTest);

}  // namespace loopscope::test

#include "compare_command_test.moc"
