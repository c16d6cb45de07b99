#include "tests/harness/harness.h"
#include "tests/harness/program.h"
#include "tests/harness/recording.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

class AnalysisCommandsTest : public QObject {
  Q_OBJECT

  std::string File(const std::string& name, const Training& training) const {
    return scratch_.Write(name, training.Text());
  }

  Scratch scratch_;
  std::string before_ = File("before.json", {.steps = 12, .noise = 0.5});
  std::string after_ = File("after.json", {.steps = 12, .loading_more = 80, .noise = 0.5});
  std::string plain_ = File("plain.json", {});

 private Q_SLOTS:
  void EachAnalysisHasItsKeys() {
    const auto json = [this](const char* command) {
      return Loopscope({command, plain_, "--json"}).json();
    };
    const Json steps = json("steps")["steps"];
    VERIFY(steps.size() == 10);
    VERIFY(steps[0]["warm_up"] == true);
    VERIFY(steps[9]["cut_off"] == true);
    VERIFY(steps[1]["name"] == "ProfilerStep#1");
    VERIFY(steps[1]["start_ns"] == 4'000'000);
    VERIFY(steps[1]["duration_ns"] == 1'000'000);
    const Json gpu = json("gpu")["devices"][0];
    VERIFY(gpu["busy_ns"] == 9 * 560'000);
    VERIFY(gpu["idle_ns"] == 5'890'000);
    VERIFY(gpu["kernels"] == 45);
    VERIFY(gpu["kernels_with_launch"] == 45);
    VERIFY(gpu["copies"][0]["bytes_per_second"] == 2e10);
    VERIFY(gpu["gaps"][0]["host"] == "load_batch");
    VERIFY(json("overview")["findings"][0]["kind"] == "host_gaps");
    VERIFY(json("flame")["total_ns"] == 610'000);
    VERIFY(json("memory")["devices"][0]["alive"][0]["operator"] == "aten::mm");
    VERIFY(Loopscope({"ranks", plain_, File("late.json", {.rank = 1, .all_reduce = 20}), "--json"})
               .json()["straggler"] == "rank 1");
  }

  void CompareIsAGate() {
    const Outcome failed = Loopscope({"compare", before_, after_, "--fail-above", "5", "--json"});
    VERIFY(failed.status == 1);
    VERIFY(failed.json()["rows"][0]["name"] == "load_batch");
    VERIFY(failed.json()["rows"][0]["significant"] == true);
    VERIFY_CONTAINS(failed.err, "grew by 8.0%, and the limit is 5%");
    QCOMPARE(Loopscope({"compare", before_, after_, "--fail-above", "10"}).status, 0);
    QCOMPARE(Loopscope({"compare", after_, before_, "--fail-above", "0"}).status, 0);
    // Beyond the limit, but within noise.
    QCOMPARE(Loopscope({"compare", File("a.json", {.steps = 12, .noise = 15}),
                        File("b.json", {.steps = 12, .loading_more = 20, .noise = 15}),
                        "--fail-above", "1", "--warm-up", "1"})
                 .status,
             0);
    const Outcome few = Loopscope({"compare", File("a.json", {.steps = 2}),
                                   File("b.json", {.steps = 2, .loading_more = 80}), "--fail-above",
                                   "5", "--json"});
    VERIFY(few.status == 1);
    QVERIFY(few.json()["rows"][0]["significant"].is_null());
  }

  void TheGateSeesOneSlowRankAndSurvivesOneHiccup() {
    for (const char* folder : {"a", "b"}) {
      std::filesystem::create_directory(scratch_.Path(folder));
      for (int rank = 0; rank < 4; ++rank)
        File(fmt::format("{}/{}.json", folder, rank),
             {.rank = rank, .loading_more = *folder == 'b' && rank == 2 ? 500.0 : 0});
    }
    const Outcome ranks = Loopscope(
        {"compare", scratch_.Path("a"), scratch_.Path("b"), "--fail-above", "5", "--json"});
    VERIFY(ranks.status == 1);
    VERIFY(ranks.json()["change"] == 0.5);
    VERIFY(ranks.json()["after"]["count"] == 8);
    // The slow first step is that hiccup.
    for (int steps = 3; steps < 11; ++steps) {
      QCOMPARE(Loopscope({"compare", File("a.json", {.steps = steps, .noise = 1}),
                          File("b.json", {.steps = steps, .loading_more = 900, .noise = 1}),
                          "--warm-up", "0", "--fail-above", "5"})
                   .status,
               1);
    }
  }

  void HiddenCommunicationIsStated() {
    // The all-reduce runs beside the 50 µs of the relu.
    VERIFY_CONTAINS(Loopscope({"overview", plain_}).out, "50.0 µs of communication is hidden");
  }

  void OnlyGrowthOfCpuMemoryHasACaveat() {
    Recording recording;
    for (int step = 0; step < 6; ++step) {
      recording.Step(step, 1 + 1000 * step, 1000);
      recording.Operator("aten::clone", 2 + 1000 * step, 900);
      recording.Allocate(3 + 1000 * step, step + 1, 2'000'000);
    }
    Json trace = Json::parse(recording.Text());
    const auto growth = [&] {
      return Json(Loopscope({"overview", scratch_.Write("leak.json", JsonText(trace)), "--json"})
                      .json()["findings"][0]);
    };
    const Json of_gpu = growth();
    VERIFY(of_gpu["kind"] == "memory_growth");
    QVERIFY(of_gpu["caveat"].is_null());
    for (Json& event : trace["traceEvents"]) {
      if (event["name"] == "[memory]")
        event["args"].update({{"Device Type", 0}, {"Device Id", -1}});
    }
    VERIFY_CONTAINS(growth()["caveat"].dump(), "does not record the freeing of CPU memory");
  }

  void NamesStayTextInMarkdown() {
    const Outcome ticket = Loopscope({"compare", before_, after_, "--markdown"});
    VERIFY_CONTAINS(ticket.out, R"(\<b>relu\|)");
    VERIFY_CONTAINS(ticket.out, "| +80.0 µs |");
  }

  void WhatIsMissingIsNamedWithItsRecordingOption() {
    const std::string bare = scratch_.Write(
        "bare.json",
        R"({"schemaVersion":1,"traceEvents":[{"ph":"X","cat":"cpu_op","name":"a","pid":1,"tid":1,"ts":1,"dur":5}]})");
    const Outcome overview = Loopscope({"overview", bare});
    QCOMPARE(overview.status, 0);
    for (const char* option : {"step()", "ProfilerActivity.CUDA", "record_shapes=True"})
      VERIFY_CONTAINS(overview.out, option);
    VERIFY_CONTAINS(Loopscope({"memory", bare}).out, "profile_memory=True");
    VERIFY_CONTAINS(Loopscope({"compare", bare, plain_, "--fail-above", "1"}).failure(),
                    "2 loopscope: only one of the two has steps");
  }

  void BadInputIsNamed() {
    const std::string empty = scratch_.Write("empty.json", "[]");
    for (const char* command : {"overview", "steps", "gpu", "flame", "memory", "ranks"}) {
      QCOMPARE(Loopscope({command, empty}).status, 0);
      QVERIFY(Loopscope({command, empty, "--json"}).json().is_object());
      VERIFY_CONTAINS(Loopscope({command, plain_, "--step", "nope"}).failure(),
                      "no slice's name starts with 'nope'");
    }
    VERIFY_CONTAINS(Loopscope({"compare", plain_, empty}).failure(),
                    "empty.json: it has no slices to compare");
    VERIFY_CONTAINS(Loopscope({"compare", plain_}).failure(), "2 loopscope: compare takes two");
    VERIFY_CONTAINS(Loopscope({"compare", plain_, plain_, "--fail-above", "much"}).failure(),
                    "2 loopscope: --fail-above");
  }
};

LOOPSCOPE_TEST(AnalysisCommandsTest);

}  // namespace loopscope::test

#include <filesystem>
#include "analysis_commands_test.moc"
