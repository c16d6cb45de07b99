#include <QProcess>
#include <QStandardPaths>
#include <csignal>

#include "support/file.h"
#include "tests/harness/native_programs.h"
#include "tests/harness/program.h"

namespace loopscope::test {

// `record` and `loops` on real programs. Shares are checked loosely here, and exactly in
// tests/bench/recorded_loops.py.
class RecordCommandTest : public QObject {
  Q_OBJECT

  using Words = std::vector<std::string>;

  Outcome Record(const Words& command, Words options = {}) const {
    options.insert(options.begin(), {"record", "-o", run_});
    options.emplace_back("--");
    options.insert(options.end(), command.begin(), command.end());
    return Loopscope(options);
  }
  Json Loops(Words more = {}) const {
    more.insert(more.begin(), {"loops", run_, "--json"});
    return Loopscope(more).json();
  }
  static Json RowWith(const Json& rows, const char* key, const Json& value) {
    const auto found = std::ranges::find(rows, value, [&](const Json& row) { return row.at(key); });
    return found != rows.end() ? *found : Json();
  }
  // The nanoseconds that the program's own timers gave each line.
  static std::map<int, double> Truth(const std::string& printed) {
    std::map<int, double> truth;
    std::istringstream lines(printed);
    for (int line = 0; lines >> line;) lines >> truth[line];
    return truth;
  }
  static void VerifyShares(const std::map<int, double>& truth, const Json& report) {
    constexpr double kSlack = 0.12;
    VERIFY(truth.size() >= 2);
    for (const auto& [line, ns] : truth) {
      Json loop;
      for (const Json& row : report["loops"]) {
        if (row["line"] == line && row["file"].get<std::string>().ends_with("known_splits.c"))
          loop = row;
      }
      QVERIFY2(loop.is_object(), std::to_string(line).c_str());
      VERIFY(std::abs(loop["share"].get<double>() - ns / report["whole_ns"].get<double>()) <
             kSlack);
    }
  }
  // The recorder, in a process group of its own.
  void StartRecorder(QProcess& recorder, const QStringList& arguments) const {
    recorder.setChildProcessModifier([] {
      setpgid(0, 0);
      std::signal(SIGINT, SIG_DFL);
    });
    recorder.start(QCoreApplication::applicationDirPath() + "/loopscope",
                   QStringList{"record", "-o", run_.c_str()} + arguments);
  }
  bool Perf(const QStringList& options, const Words& command) const {
    QStringList words =
        QStringList{"record", "-q", "-N", "-e", "cpu-clock:u", "-o", data_.c_str()} + options;
    for (const std::string& word : command) words << word.c_str();
    QProcess perf;
    perf.start("perf", words);
    return perf.waitForFinished(-1) && perf.exitCode() == 0;
  }

  Scratch scratch_;
  std::string run_ = scratch_.Path("run.json");
  std::string data_ = scratch_.Path("perf.data");
  std::string kernels_;
  std::string framework_;

 private Q_SLOTS:
  void initTestCase() {
    NEEDS_BINARY_TOOLS();
    kernels_ = BuildNative(scratch_, "known_splits.c", "kernels");
    framework_ = BuildNative(scratch_, "framework.c", "framework");
  }

  void LoopsHaveTheirLinesAndShares_data() {
    QTest::addColumn<QString>("kernel");
    QTest::addColumn<QString>("sampler");
    for (const char* kernel : {"plain", "nested", "inlined", "maths", "parallel"})
      QTest::newRow(kernel) << kernel << "auto";
    QTest::newRow("maths with the timer") << "maths" << "timer";
  }
  void LoopsHaveTheirLinesAndShares() {
    QFETCH(QString, kernel);
    QFETCH(QString, sampler);
    const Outcome outcome =
        Record({kernels_, kernel.toStdString(), sampler == "timer" ? "2.5" : "1"},
               {"--sampler", sampler.toStdString()});
    QCOMPARE(outcome.status, 0);
    const Json report = Loops();
    VerifyShares(Truth(outcome.out), report);
    if (sampler == "timer") VERIFY_CONTAINS(outcome.err, "preloaded timer");
    const Json first = RowWith(report["loops"], "line", Truth(outcome.out).begin()->first);
    if (kernel == "plain")
      QCOMPARE(JsonText({first["vector_bits"], first["versions"], first["depth"]}), "[128,2,0]");
    if (kernel == "nested") VERIFY(RowWith(report["loops"], "line", 70)["depth"] == 2);
    // The loop that calls the kernel has its time too, although hardly any sample is its own.
    if (kernel == "plain") VERIFY(RowWith(report["loops"], "line", 135)["share"] > 0.9);
    if (kernel == "inlined") VERIFY(first["inlined_from"] == "scale");
    if (kernel == "maths") VERIFY(first["self_share"] > 0.9 * first["share"].get<double>());
  }

  void AStrippedProgramKeepsItsLoopsAndGroupsOnlyTheirVersions() {
    const std::string stripped = BuildNative(scratch_, "known_splits.c", "stripped", {"-O3", "-s"});
    Record({stripped, "alike", "1"});
    const Json report = Loops();
    const Json function = report["functions"][0]["name"];
    QVERIFY(function.get<std::string>().starts_with("sub_"));
    Words loops;
    for (const Json& loop : report["loops"]) {
      if (loop["function"] == function)
        loops.push_back(JsonText({loop["line"], loop["vector_bits"], loop["versions"]}));
    }
    std::ranges::sort(loops);
    QCOMPARE(loops, (Words{"[null,0,1]", "[null,128,2]"}));
  }

  void NestsAreThoseOfTheSourceWhateverLinesTheirTestsHave() {
    const std::string program = BuildNative(scratch_, "hard_nests.c", "nests");
    LoopscopeUnder({"env", "OMP_NUM_THREADS=1"}, {"record", "-o", run_, "--", program});
    const Json report = Loops();
    std::map<int, int> depths;
    for (const Json& loop : report["loops"]) {
      if (loop["module"] != "nests" || loop["function"] == "main") continue;
      QVERIFY2(depths.emplace(loop["line"], loop["depth"]).second, JsonText(loop).c_str());
    }
    const std::map<int, int> expected{{13, 0}, {14, 1}, {15, 2}, {21, 0}, {22, 1},
                                      {24, 1}, {30, 0}, {32, 1}, {42, 0}};
    QCOMPARE(JsonText(depths), JsonText(expected));
    VERIFY(RowWith(report["loops"], "line", 15)["self_share"] >
           RowWith(report["loops"], "line", 14)["self_share"]);
    VERIFY(report["waiting_share"] == 0);
  }

  void AClosedPipeLosesNothing() {
    std::filesystem::remove(run_);
    LoopscopeUnder({"sh", "-c", R"("$@" 2>&1 | true)", "sh"},
                   {"record", "-o", run_, "--", "sleep", "0.2"});
    QVERIFY(std::filesystem::exists(run_));
  }

  void ThreadsAndChildrenAreSampled() {
    for (const char* sampler : {"auto", "timer"}) {
      Record({"sh", "-c", kernels_ + " family 0.5; true"}, {"--sampler", sampler});
      const Json functions = Loops()["functions"];
      for (const char* name : {"plain", "maths"})
        VERIFY(RowWith(functions, "name", name)["share"] > 0.25);
    }
  }

  void TheCommandHasItsStreamsArgumentsAndStatus() {
    const Outcome outcome = LoopscopeUnder(
        {"sh", "-c", R"(echo in | "$@")", "sh"},
        {"record", "-o", run_, "--", "sh", "-c", R"(cat; echo "$@"; echo err >&2; exit 7)", "sh",
         "-", "--json", "-o=x", "--"});
    QCOMPARE(outcome.status, 7);
    QCOMPARE(outcome.out, "in\n- --json -o=x --\n");
    QVERIFY(outcome.err.starts_with("err\n"));
    VERIFY(Loops()["ending"] == "exit status 7");
  }

  void ACrashKeepsTheSamplesAndEndsTheRecorderAlike() {
    const Outcome outcome =
        LoopscopeUnder({"sh", "-c", R"(ulimit -c 0; "$@"; echo $?)", "sh"},
                       {"record", "-o", run_, "--", kernels_, "plain", "0.2", "abort"});
    QVERIFY2(outcome.out.ends_with("134\n"), outcome.out.c_str());
    VERIFY_CONTAINS(outcome.err, "ended with signal 6");
    VERIFY(Loops()["samples"] > 10);
    QCOMPARE(Loopscope({"compare", run_, run_, "--fail-above", "5"}).status, 2);
  }

  void AnInterruptReachesTheCommandOnce() {
    for (const bool to_group : {true, false}) {
      QProcess recorder;
      StartRecorder(recorder,
                    {"--", "python3", "-uc",
                     "import signal, time\nseen = []\n"
                     "signal.signal(signal.SIGINT, lambda *_: seen.append(1))\nprint()\n"
                     "while not seen: time.sleep(0.01)\ntime.sleep(0.5)\nexit(len(seen))"});
      QVERIFY(recorder.waitForReadyRead(-1));
      const auto pid = static_cast<pid_t>(recorder.processId());
      kill(to_group ? -pid : pid, SIGINT);
      QVERIFY(recorder.waitForFinished(-1));
      VERIFY_CONTAINS(recorder.readAllStandardError().toStdString(), "exit status 1.");
      QCOMPARE(recorder.exitCode(), 1);
    }
  }

  void WhatCannotBeRecordedIsNamedBeforeAnythingRuns() {
    std::filesystem::remove(run_);
    VERIFY_CONTAINS(Record({"no-such-program"}).failure(),
                    "2 loopscope: no-such-program: cannot start the command: No such file");
    VERIFY_CONTAINS(Record({}).failure(), "needs -- COMMAND");
    VERIFY_CONTAINS(Record({}, {"--pid", "2000000000"}).failure(), "there is no process");
    VERIFY_CONTAINS(Record({"cat", run_}).failure(), "saved over a file of the command");
    VERIFY_CONTAINS(Loopscope({"record", "-o", run_, "true"}).failure(), "Put -- before");
    const Outcome outcome =
        Loopscope({"record", "-o", scratch_.Path("no/run.json"), "--", "echo", "ran"});
    QCOMPARE(fmt::format("{} {}", outcome.status, outcome.out), "2 ");
    QVERIFY(!std::filesystem::exists(run_));
    VERIFY_CONTAINS(Record({"true"}, {"--rate", "1"}).err, "There are no samples");
    QCOMPARE(JsonText(Loops()["loops"]), "[]");
  }

  void ARunningProcessIsAttachedToAndLeftAlone() {
    NEEDS_PERF_EVENTS();
    const std::string copy = BuildNative(scratch_, "known_splits.c", "deleted");
    QProcess program;
    program.start(copy.c_str(), {"plain", "600"});
    QVERIFY(program.waitForStarted());
    std::filesystem::remove(copy);
    QCOMPARE(Record({"sleep", "0.5"}, {"--pid", std::to_string(program.processId())}).status, 0);
    QVERIFY(IsRunning(program.processId()));
    program.kill();
    program.waitForFinished();
    VERIFY(Loops()["functions"][0]["name"] == "plain");
  }

  void ARecordingNeedsNoneOfItsFilesAndCanLeaveTheSourceOut() {
    const std::string source =
        scratch_.Write("own.c", ReadFile(ProjectFile("tests/fixtures/native/known_splits.c")));
    const std::string program = BuildNative(scratch_, source, "own");
    Record({program, "plain", "0.2"}, {"--no-source"});
    QVERIFY(ReadFile(run_).find("b[i] * c[i]") == std::string::npos);
    Record({program, "plain", "0.2"});
    for (const std::string& file : {source, program}) std::filesystem::remove(file);
    VERIFY_CONTAINS(Loopscope({"loops", run_}).out, "for (int i = 1; i < n / 4; i++)");
    VERIFY_CONTAINS(ReadFile(run_), "divps");
    const std::string exported = scratch_.Path("exported.json");
    QCOMPARE(Loopscope({"export", run_, "-o", exported}).status, 0);
    QVERIFY(ReadFile(exported).find("divps") == std::string::npos);
  }

  void SamplesFallUnderTheirOperatorsOnWorkersToo_data() {
    QTest::addColumn<QString>("producer");
    QTest::addColumn<QString>("file");
    QTest::newRow("stated clock") << "pytorch" << "first.json";
    QTest::newRow("fitted clock") << "onnxruntime" << "second.json";
    QTest::newRow("fitted clock, over an older file") << "onnxruntime" << "first.json";
  }
  void SamplesFallUnderTheirOperatorsOnWorkersToo() {
    QFETCH(QString, producer);
    QFETCH(QString, file);
    const std::string trace = scratch_.Path(file.toStdString());
    Record({framework_, trace, "2", producer.toStdString(), scratch_.Path("jit-1.dump")},
           {"--trace", trace});
    const Json report = Loops();
    for (const auto& [name, function] :
         {std::pair("conv", "convolve"), std::pair("matmul", "multiply"),
          std::pair("divide", "generated_divide")}) {
      const Json row = RowWith(report["operators"], "name", name);
      VERIFY(row["functions"][0] == function);
      VERIFY(row["function_shares"][0] >
             0.75 * RowWith(report["functions"], "name", function)["self_share"].get<double>());
      QCOMPARE(std::ranges::count(row["functions"], "load_data"), 0);
      // Another thread runs `convolve` too, at times of its own.
      for (size_t other = 1; other < row["functions"].size(); ++other)
        VERIFY(row["function_shares"][other] < 0.012);
    }
    QVERIFY(RowWith(report["functions"], "name", "load_data").is_object());
    VERIFY(RowWith(Loops({"--operator", "^conv$"})["loops"], "function", "convolve")["share"] >
           0.2);
    QCOMPARE(Loopscope({"overview", run_, "--json"}).json()["native"].size(), 3);
    VERIFY_CONTAINS(Loopscope({"flame", run_}).out, "generated_divide");
    // All else reads it as it reads the trace alone.
    VERIFY_CONTAINS(Loopscope({"summary", run_}).out, Loopscope({"summary", trace}).out);
    const auto steady = [](const std::string& file) {
      return JsonText(Loopscope({"overview", file, "--json"}).json()["steady"]);
    };
    QCOMPARE(steady(run_), steady(trace));
  }

  void GeneratedCodeWithoutAListIsReadFromMemory() {
    const std::string trace = scratch_.Write("old.json", "[]");
    std::filesystem::last_write_time(
        trace, std::filesystem::last_write_time(trace) - std::chrono::hours(1));
    const Outcome outcome =
        Record({framework_, scratch_.Path("elsewhere.json"), "1", "pytorch"}, {"--trace", trace});
    VERIFY_CONTAINS(outcome.err, "No trace was written");
    const Json report = Loops();
    VERIFY_CONTAINS(RowWith(report["loops"], "module", "[generated code]")["label"], "1 divps");
    QVERIFY(RowWith(report["loops"], "waiting", true).is_object());
  }

  void LoopsAreMatchedAcrossARebuild() {
    const std::string before = scratch_.Path("before.json");
    Record({kernels_, "plain", "0.3"});
    std::filesystem::rename(run_, before);
    const std::string moved = scratch_.Write(
        "moved.c", "\n\n\n" + ReadFile(ProjectFile("tests/fixtures/native/known_splits.c")));
    Record({BuildNative(scratch_, moved, "rebuilt", {"-O1", "-g"}), "plain", "1.5"});
    const Outcome outcome = Loopscope({"compare", before, run_, "--json", "--fail-above", "50"});
    QCOMPARE(outcome.status, 1);
    for (const int line : {39, 42, 45})
      VERIFY(RowWith(outcome.json()["loops"], "line", line)["before_ns"] > 0);
    QCOMPARE(Loopscope({"compare", run_, run_, "--fail-above", "0"}).status, 0);
  }

  void SwappedLoopsAreComparedByTheirPlaceInTheNest() {
    const std::string source = ProjectFile("resources/examples/attention.c");
    const std::string before = scratch_.Path("before.json");
    Record({BuildNative(scratch_, source, "attention", {"-O2", "-g"})});
    std::filesystem::rename(run_, before);
    Record({BuildNative(scratch_, source, "attention", {"-O2", "-g", "-DTUNED"})});
    const Json loops = Loopscope({"compare", before, run_, "--json"}).json()["loops"];
    VERIFY(RowWith(loops, "line", 40)["before_ns"] > 50'000'000);
  }

  void APerfDataGivesPerfsCountsAndRefusesAnotherBuild() {
    NEEDS_PERF_EVENTS();
    if (QStandardPaths::findExecutable("perf").isEmpty()) QSKIP("perf is not installed");
    const std::string program = BuildNative(scratch_, "known_splits.c", "sampled");
    // Some versions of Linux let an ordinary user record stacks only with --user-callchains.
    QVERIFY(Perf({"--call-graph", "dwarf", "--user-callchains"}, {program, "maths", "0.3"}));
    QProcess script;
    script.start("perf", {"script", "-i", data_.c_str(), "-G", "-F", "ip,sym"});
    QVERIFY(script.waitForFinished(-1));
    const QByteArray lines = script.readAllStandardOutput();
    const Json report = Loopscope({"loops", data_, "--json", "-o", run_}).json();
    QCOMPARE(report["samples"].get<qsizetype>(), lines.count('\n'));
    QCOMPARE(RowWith(report["functions"], "name", "maths")["samples"].get<qsizetype>(),
             lines.count(" maths\n"));
    VERIFY(RowWith(report["functions"], "name", "maths")["share"] > 0.8);
    QCOMPARE(JsonText(Loops()["loops"]), JsonText(report["loops"]));

    const std::string bytes = ReadFile(data_);
    const Json cut =
        Loopscope(
            {"loops", scratch_.Write("cut.data", bytes.substr(0, bytes.size() * 3 / 4)), "--json"})
            .json();
    VERIFY(cut["problems"][0]["kind"] == "cut_short");
    VERIFY(cut["samples"] > 0);

    BuildNative(scratch_, "known_splits.c", "sampled", {"-O1", "-g"});
    const Json rebuilt = Loopscope({"loops", data_, "--json"}).json();
    VERIFY_CONTAINS(JsonText(rebuilt["notes"]), "its build id differs");
    QVERIFY(RowWith(rebuilt["functions"], "name", "maths").is_null());
    VERIFY(rebuilt["samples"] == report["samples"]);
    std::filesystem::remove(program);
    VERIFY_CONTAINS(Loopscope({"loops", data_}).out, "it has been deleted");
  }

  void APerfDataFindsItsJitdump() {
    NEEDS_PERF_EVENTS();
    if (QStandardPaths::findExecutable("perf").isEmpty()) QSKIP("perf is not installed");
    QVERIFY(Perf({"-k", "mono"}, {framework_, scratch_.Path("unused.json"), "0.5", "pytorch",
                                  scratch_.Path("jit-2.dump")}));
    const Json loops = Loopscope({"loops", data_, "--json"}).json()["loops"];
    VERIFY_CONTAINS(RowWith(loops, "function", "generated_divide")["label"], "divps");
  }
};

LOOPSCOPE_TEST(RecordCommandTest);

}  // namespace loopscope::test

#include "record_command_test.moc"
