#include "record/record_file.h"
#include "support/file.h"
#include "tests/harness/harness.h"
#include "tests/harness/program.h"

namespace loopscope::test {

// What the command line says of a run's samples, its machine and its advice.
class SavedRunTest : public QObject {
  Q_OBJECT

  // With a limit of 0, every run is disturbed.
  static Outcome OnBusyMachine(const std::vector<std::string>& arguments) {
    return LoopscopeUnder({"env", "LOOPSCOPE_BUSY_LIMIT=0"}, arguments);
  }
  Record Quiet() const { return DecodeRecord(ReadFile(quiet_)); }

  Scratch scratch_;
  std::string kernel_ = scratch_.Write("k.py", KernelText("A: T.Buffer(4096)", R"(
for a, i in T.grid(40, 4096): A[i] = T.erf(A[i]) + 0.5
for b, j in T.grid(40, 4096): A[j] = T.erf(A[j]) + 0.5)"));
  std::string quiet_ = scratch_.Path("quiet.json");
  std::string busy_ = scratch_.Path("busy.json");
  Json quiet_json_;
  Json busy_json_;

 private Q_SLOTS:
  void initTestCase() {
    quiet_json_ = Loopscope({"profile", kernel_, "--repeat", "9", "--json", "-o", quiet_}).json();
    busy_json_ = OnBusyMachine({"profile", kernel_, "--repeat", "9", "--json", "-o", busy_}).json();
  }

  void ADisturbedRunSaysSoFirstAndKeepsNoRoofs() {
    QCOMPARE(JsonText(Json::array({quiet_json_["disturbed"], busy_json_["disturbed"]})),
             "[false,true]");
    VERIFY(quiet_json_["load"]["cpu_ns"] > 0);
    QVERIFY(quiet_json_["load"]["involuntary_switches"].is_number_integer());
    VERIFY(quiet_json_["roofs"]["flops"] > 0);
    QVERIFY(busy_json_.at("roofs").is_null());
    const std::string warning = "This run is disturbed";
    QVERIFY(OnBusyMachine({"profile", kernel_, "--repeat", "1"}).out.starts_with(warning));
    QVERIFY(Loopscope({"loops", busy_}).out.starts_with(warning));
    QVERIFY(!Loopscope({"loops", quiet_}).out.starts_with(warning));
    for (const char* command : {"summary", "overview", "steps", "flame"}) {
      VERIFY_CONTAINS(Loopscope({command, busy_}).err, "busy.json: " + warning);
      QCOMPARE(Loopscope({command, quiet_}).err, "");
    }
  }

  void NoChangeRestsOnADisturbedSide() {
    const auto against = [&](const std::string& baseline) {
      return std::vector<std::string>{"profile",    kernel_,  "--repeat", "2",
                                      "--baseline", baseline, "--json"};
    };
    QVERIFY(Loopscope(against(quiet_)).json()["kernels"][0]["change"].is_object());
    for (const Json& run :
         {Loopscope(against(busy_)).json(), OnBusyMachine(against(quiet_)).json()}) {
      QCOMPARE(JsonText(run["kernels"][0].at("change")), "null");
      QCOMPARE(JsonText(run["loops"][0].at("change")), "null");
      VERIFY(run["baseline_disturbed"] != run["disturbed"]);
    }
    const std::string text =
        Loopscope({"profile", kernel_, "--repeat", "2", "--baseline", busy_}).out;
    VERIFY_CONTAINS(text,
                    "No change is reported, because a busy machine disturbed the earlier run");
    QVERIFY(text.find("Change") == std::string::npos);
  }

  void CompareHasNoVerdictOnADisturbedRun() {
    QCOMPARE(Loopscope({"compare", quiet_, quiet_, "--fail-above", "5"}).status, 0);
    const Outcome gate = Loopscope({"compare", quiet_, busy_, "--fail-above", "5", "--json"});
    QCOMPARE(gate.status, 2);
    VERIFY_CONTAINS(gate.err, "a busy machine disturbed a run");
    const Json json = gate.json();
    QCOMPARE(JsonText({json["disturbed"], json["comparable"], json["change"], json["significant"],
                       json["rows"][0]["verdict"]}),
             R"([true,false,null,null,"untested"])");
    const std::string text = Loopscope({"compare", busy_, quiet_}).out;
    QVERIFY(text.starts_with("No change is reported"));
    QVERIFY2(!QString::fromStdString(text).contains(QRegularExpression(R"(\d%)")), text.c_str());
  }

  void AChoiceOfBackendsOnABusyMachineIsDoubted() {
    const auto profile = [](const char* limit) {
      return LoopscopeUnder({"env", limit},
                            {"profile", ProjectFile("resources/examples/naive_matmul.py"),
                             "--backend", "auto", "--repeat", "1", "--sampler", "off"})
          .out;
    };
    const std::string quiet = profile("LOOPSCOPE_BUSY_LIMIT=off");
    if (quiet.find("the winners") == std::string::npos) QSKIP("this build has no library");
    QVERIFY(quiet.find("be trusted") == std::string::npos);
    const std::string busy = profile("LOOPSCOPE_BUSY_LIMIT=0");
    VERIFY_CONTAINS(busy, "so that choice cannot be trusted");
    VERIFY_CONTAINS(busy, "no winner can be trusted");
  }

  void RunsUnderUnlikeProfilersAreJudgedWithProfilingOff() {
    const auto save = [&](const char* name, bool is_on_runtime, int64_t median_ns) {
      Record record = Quiet();
      if (!record.run) return std::string();
      if (is_on_runtime) record.run->runtime = RuntimeTimes{.is_backend = true};
      for (int64_t step = -4; int64_t& ns : record.run->unprofiled_wall_ns)
        ns = median_ns + 5000 * step++;
      return scratch_.Write(name, EncodeRecord(record));
    };
    const std::string theirs = save("theirs.json", true, 781'000);
    const std::string same = save("same.json", false, 787'000);
    const std::string slow = save("slow.json", false, 1'562'000);
    const Outcome level = Loopscope({"compare", theirs, same, "--fail-above", "5", "--json"});
    QCOMPARE(level.status, 0);
    const Json json = level.json();
    QCOMPARE(JsonText({json["before"]["median_ns"], json["after"]["median_ns"], json["verdict"],
                       json["rows"][0]["verdict"]}),
             R"([781000,787000,"noise","untested"])");
    const Outcome grown = Loopscope({"compare", theirs, slow, "--fail-above", "5"});
    QCOMPARE(grown.status, 1);
    VERIFY_CONTAINS(grown.out, "781 µs → 1.56 ms (+100.0%)");
    VERIFY_CONTAINS(grown.out, "the change is significant");
    QVERIFY(grown.out.find("Change") == std::string::npos);
    VERIFY_CONTAINS(grown.out, " for loops → timers, and ");
    const Json run =
        Loopscope({"profile", kernel_, "--repeat", "2", "--baseline", theirs, "--json"}).json();
    QCOMPARE(JsonText(run["kernels"][0].at("change")), "null");
  }

  void AFigureThatTheLoopBeatsIsNoBound() {
    const auto save = [&](double model_cycles) {
      Record record = Quiet();
      if (!record.run) return std::string();
      for (LoopAnalysis& loop : record.run->kernels.at(0).analyses) {
        loop.limit = "a chain";
        loop.bound_cycles = model_cycles;
      }
      return scratch_.Write("bound.json", EncodeRecord(record));
    };
    VERIFY_CONTAINS(Loopscope({"loops", save(0.5)}).out, "Lower bound");
    const std::string beaten = save(1e6);
    const std::string text = Loopscope({"loops", beaten}).out;
    QVERIFY(text.find("Lower bound") == std::string::npos);
    VERIFY_CONTAINS(text, "this is no bound");
    VERIFY_CONTAINS(JsonText(Loopscope({"loops", beaten, "--json"}).json()["loops"]),
                    R"("bound_cycles":null,"model_cycles":1000000)");
  }

  void AdviceHasAReadableKindAndAWholeCommand() {
    Record record = Quiet();
    if (!record.run) QFAIL("it is no run");
    record.program.path = "my kernels/it's.py";
    record.run->advice = {
        {.kind = AdviceKind::kDependenceChain, .function = "f", .steps = {"reorder k j"}}};
    const std::string text =
        Loopscope({"loops", scratch_.Write("steps.json", EncodeRecord(record))}).out;
    VERIFY_CONTAINS(text, "Advice (dependence chain) f");
    VERIFY_CONTAINS(text,
                    "to try it: loopscope schedule 'my kernels/it'\\''s.py' --function f "
                    "--step 'reorder k j' -o 'it'\\''s_scheduled.py'\n");
  }

  void LoopsOfTheWholeRunAreThoseOfItsProfile() {
    const Json saved = Loopscope({"loops", quiet_, "--json"}).json();
    QCOMPARE(JsonText(saved["loops"]), JsonText(quiet_json_["loops"]));
    QCOMPARE(JsonText(saved["sampling"]), JsonText(quiet_json_["sampling"]));
    QVERIFY(saved["sampling"]["lost"].is_number_integer());
    QCOMPARE(JsonText({saved["loops"][1]["depth"], saved["functions"][0]["name"]}), R"([1,"f"])");
  }

  void ARangeHasOnlyItsOwnSamples() {
    const Record record = Quiet();
    const SampleTable table = record.samples.value_or(SampleTable());
    const std::string middle =
        fmt::format("{}ns", table.time.at(table.size() / 2) - record.trace.start_time);
    const auto samples = [&](const char* edge) {
      const Json loops = Loopscope({"loops", quiet_, edge, middle, "--json"}).json()["loops"];
      return loops[0]["samples"].get<int>();
    };
    QCOMPARE_GT(samples("--from"), 0);
    QCOMPARE_GT(samples("--to"), 0);
    QCOMPARE(samples("--from") + samples("--to"), quiet_json_["loops"][0]["samples"].get<int>());
    VERIFY_CONTAINS(Loopscope({"loops", quiet_, "--to", "1us"}).out, "no timed step");
    VERIFY_CONTAINS(Loopscope({"loops", quiet_, "--from", "999s"}).failure(),
                    "2 loopscope: the range");
  }

  void AnOldRunHasLoopsOnlyAsAWhole() {
    const std::string old = ProjectFile("tests/fixtures/saved_loops_v1.json");
    const Json json = Loopscope({"loops", old, "--json"}).json();
    QVERIFY(!json["loops"].empty());
    QCOMPARE(JsonText({json["disturbed"], json["load"], json["sampling"]["lost"]}),
             "[null,null,null]");
    VERIFY_CONTAINS(Loopscope({"loops", old, "--from", "1ms"}).failure(),
                    "2 loopscope: the run was saved without the times of its samples");
    VERIFY_CONTAINS(Loopscope({"loops", kernel_}).failure(), "2 loopscope: ");
  }

  void AdviceAndLostSamplesAreSavedAndShown() {
    QCOMPARE(quiet_json_["advice"].size(), 2);
    QCOMPARE(JsonText(quiet_json_["advice"][0]["kind"]), R"("scalar_maths")");
    Record record = Quiet();
    if (!record.run || !record.samples) QFAIL("the run was not sampled");
    record.samples->lost = 321;
    record.run->advice = {{AdviceKind::kRace, "f", 4, "a", 2, "It races.", "Use range."},
                          {.kind = AdviceKind::kSmallParallel, .function = "f", .message = "Hm."}};
    const std::string path = scratch_.Write("advised.json", EncodeRecord(record));
    QCOMPARE(JsonText(Loopscope({"loops", path, "--json"}).json()["advice"]),
             R"([{"kind":"race","function":"f","line":4,"var":"a","frame":2,"message":"It races.",)"
             R"("remedy":"Use range.","gain":null,"steps":[]},)"
             R"({"kind":"small_parallel","function":"f","line":null,"var":null,"frame":null,)"
             R"("message":"Hm.","remedy":null,"gain":null,"steps":[]}])");
    const std::string text = Loopscope({"loops", path}).out;
    VERIFY_CONTAINS(text, "Advice (race) f, line 4, loop a\n  It races.\n  Use range.\n");
    VERIFY_CONTAINS(text, " (321 lost) ");
  }
};
LOOPSCOPE_TEST(SavedRunTest);

}  // namespace loopscope::test

#include "saved_run_test.moc"
