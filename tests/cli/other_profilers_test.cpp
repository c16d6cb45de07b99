#include <cstdlib>
#include <filesystem>

#include "formats/trace_files.h"
#include "session/saved_marks.h"
#include "support/file.h"
#include "tests/harness/harness.h"
#include "tests/harness/program.h"
#include "tests/harness/traces.h"

// What the readers of other profilers' files do with damage, archives and kinds that are not read.
// The right values of whole files are in tests/fixtures/profilers/conclusions.json.

namespace loopscope::test {

class OtherProfilersTest : public QObject {
  Q_OBJECT

  static std::string PathOf(const std::string& name) {
    return ProjectFile("tests/fixtures/profilers/" + name);
  }
  static std::string BytesOf(const std::string& name) { return ReadFile(PathOf(name)); }

  // Packs the ranks of a job out of order, beside a file that is no trace.
  std::string Packed(const std::string& name) const {
    const std::string command = fmt::format(
        "cd '{}' && python3 -m {} -c '{}' rank2.json rank0.json ../../dlight.tvms rank3.json "
        "rank1.json",
        ProjectFile("tests/fixtures/traces/pipeline_slow_stage"),
        name.ends_with("zip") ? "zipfile" : "tarfile", scratch_.Path(name));
    if (std::system(command.c_str()) != 0) qFatal("packing failed");
    return scratch_.Path(name);
  }

  Scratch scratch_;

 private Q_SLOTS:
  void APickleThatNamesCodeIsRefused() {
    using namespace std::string_literals;
    for (const std::string& pickle :
         {"\x80\x02"s + "ccollections\nOrderedDict\n)R.",
          "\x80\x04\x8c\x08"s + "builtins" + "\x8c\x04" + "dict" + "\x93.", "\x80\x02}}b."s})
      VERIFY_FAILS(TraceOf(pickle), "names or calls Python code");
    VERIFY_FAILS(TraceOf("\x80\x04}."), "is no memory snapshot");
  }

  void ASnapshotThatIsCutInItsHistoryKeepsItsSegments() {
    const std::string whole = BytesOf("leak.pickle");
    const Json memory =
        Loopscope({"memory", scratch_.Write("cut", whole.substr(0, whole.size() - 100)), "--json"})
            .json();
    VERIFY(memory["problems"][0]["kind"] == "cut_short");
    VERIFY(memory["devices"][0]["dump"]["allocated_bytes"] == 21 << 20);
  }

  void ASnapshotSaysWhyItRanOut() {
    const std::string text = Loopscope({"memory", PathOf("leak.pickle")}).out;
    VERIFY_CONTAINS(text, "it was not in one piece");
    VERIFY_CONTAINS(text, "keep_loss (log.py:5)");
  }

  void NoCommandCrashesOnAnyKind() {
    for (const auto& entry : std::filesystem::directory_iterator(PathOf(""))) {
      const std::string file = entry.path();
      for (const char* command : {"summary", "overview", "steps", "gpu", "efficiency", "modules",
                                  "whatif", "flame", "memory", "ranks"}) {
        const Outcome outcome = Loopscope({command, file});
        QVERIFY2(outcome.status == 0 || outcome.status == 2, (command + (' ' + file)).c_str());
      }
    }
    const Json summary = Loopscope({"summary", PathOf("leak.pickle"), "--json"}).json();
    VERIFY(summary["devices"][0]["peak_bytes"] == 41 << 20);
  }

  void TheMemoryOfEachDeviceIsUnderItsName() {
    const auto flame = [&](const char* moment) {
      return Loopscope({"flame", PathOf("steady.pickle"), PathOf("leak.pickle"), "--at", moment,
                        "--json"})
          .json();
    };
    VERIFY(flame("peak")["total"] == (37 + 41) << 20);
    VERIFY(flame("oom")["total"] == 21 << 20);
    VERIFY(flame("oom")["nodes"][0]["name"] == "leak.pickle: GPU 0");
  }

  void AChangeBelowAFunctionShowsInItsTotal() {
    const Json compared = Loopscope({"compare", scratch_.Write("a", "m;load;spin 70\nm;spin 9\n"),
                                     scratch_.Write("b", "m;load;spin 8\nm;spin 9\n"), "--json"})
                              .json();
    VERIFY(compared["callers"][0]["name"] == "load");
    VERIFY(compared["callers"][0]["change"] == -62);
  }

  void EarlierRunsOfAHostAreNoRanks() {
    for (const std::string file : {"1/a", "2/a", "3/b"}) {
      const std::string name = "log/plugins/profile/" + file + ".xplane.pb";
      create_directories(std::filesystem::path(scratch_.Path(name)).parent_path());
      scratch_.Write(name, BytesOf("two_gpus.xplane.pb"));
    }
    const Trace trace = ReadTraceFiles({{scratch_.Path("log")}});
    QCOMPARE(trace.sources.size(), 2);
    VERIFY_CONTAINS(trace.sources[0].path, "2/a");
    QCOMPARE(ProblemLines(trace), (Lines{"skipped_files 1"}));
  }

  void EveryCutIsRefusedOrNamed_data() {
    QTest::addColumn<QString>("file");
    for (const char* file : {"leak.pickle", "rocprof_results.json", "trtexec.json",
                             "before.speedscope.json", "after.pprof"})
      QTest::newRow(file) << file;
  }
  void EveryCutIsRefusedOrNamed() {
    QFETCH(const QString, file);
    const std::string whole = BytesOf(file.toStdString());
    for (size_t size = 1; size + 2 < whole.size(); size += 7) {
      bool has_problems = false;
      const std::string error =
          ErrorOf([&] { has_problems = !TraceOf(whole.substr(0, size)).problems.empty(); });
      QVERIFY2(has_problems || error != "no error", std::to_string(size).c_str());
    }
  }

  void AnXPlaneThatIsCutKeepsItsWholePlanes() {
    const std::string whole = BytesOf("two_gpus.xplane.pb");
    const Trace trace = TraceOf(whole.substr(0, whole.size() - 20));
    QCOMPARE(trace.size(), 4);
    QCOMPARE(ProblemLines(trace), (Lines{"cut_short 1"}));
  }

  void AFoldedLineWithoutACountIsNamed() {
    QCOMPARE(ProblemLines(TraceOf("a;b 3\r\na;c 4\r\na;d")), (Lines{"bad_stacks 1"}));
    VERIFY_FAILS(TraceOf("a;b 3 4\na;c 4 5\na;d 1 1\n"), "two counts each");
  }

  void AnArchiveGivesWhatItsFolderDoes_data() {
    QTest::addColumn<QString>("name");
    for (const char* name : {"a.tar", "a.tar.gz", "a.tar.xz", "a.tar.bz2", "a.zip"})
      QTest::newRow(name) << name;
  }
  void AnArchiveGivesWhatItsFolderDoes() {
    QFETCH(const QString, name);
    const std::string folder = ProjectFile("tests/fixtures/traces/pipeline_slow_stage");
    const std::string archive = Packed(name.toStdString());
    const Json packed = Loopscope({"ranks", archive, "--json"}).json();
    const Json plain = Loopscope({"ranks", folder, "--json"}).json();
    for (const char* key : {"straggler", "delay_ns", "ranks", "steps"})
      QCOMPARE(packed[key].dump(), plain[key].dump());
    VERIFY(packed["problems"][0]["kind"] == "skipped_files");
    QCOMPARE(WholeSliceLines(ReadTraceFiles({{archive}})),
             WholeSliceLines(ReadTraceFiles({{folder}})));
  }

  void AnArchiveThatIsCutKeepsItsWholeFiles() {
    const std::string whole = ReadFile(Packed("whole.tar"));
    const Trace trace =
        ReadTraceFiles({{scratch_.Write("cut.tar", whole.substr(0, whole.find("dlight")))}});
    QCOMPARE(trace.sources.size(), 2);
    QVERIFY(FindProblem(trace.problems, ProblemKind::kDamagedPacking) != nullptr);
  }

  void AKindThatIsNotReadIsNamedWithItsCommand_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("advice");
    QTest::newRow("ncu") << "my run.ncu-rep" << "NVR" << "my run.ncu-rep' --csv --page details";
    QTest::newRow("execution trace") << "et.json" << R"({"schema": "1.1", "nodes": []})"
                                     << "export_chrome_trace";
    QTest::newRow("C") << "a.c" << "int main(void) { return 0; }\n" << "loopscope record";
    QTest::newRow("Triton") << "k.py" << "import triton\n@triton.jit\ndef add(x):\n    pass\n"
                            << "nsys profile";
    QTest::newRow("latencies") << "t.json" << R"([{"startComputeMs": 1}])" << "--exportProfile";
  }
  void AKindThatIsNotReadIsNamedWithItsCommand() {
    QFETCH(const QString, name);
    QFETCH(const QString, text);
    QFETCH(const QString, advice);
    const std::string file = scratch_.Write(name.toStdString(), text.toStdString());
    for (const char* command : {"summary", "frames"}) {
      const Outcome outcome = Loopscope({command, file});
      QCOMPARE(outcome.status, 2);
      VERIFY_CONTAINS(outcome.err, advice.toStdString());
    }
  }

  void ACompressedExportReopensTheSame() {
    const std::string file = scratch_.Write("t.json", PyTorchTrace());
    for (const std::string name : {"out.json.gz", "out.json.zst", "out.csv.gz"}) {
      const std::string out = scratch_.Path(name);
      QCOMPARE(Loopscope({"export", file, "-o", out}).status, 0);
      const char* program = name.ends_with("gz") ? "gzip" : "zstd";
      QCOMPARE(std::system(fmt::format("{} -qt '{}'", program, out).c_str()), 0);
      QCOMPARE(SliceLines(ReadTraceFiles({{out}})), SliceLines(ReadTraceFiles({{file}})));
    }
  }

  // The name is the SHA-256 of the size and of both ends: "2[][]".
  void SavedViewsKeepTheirNames() {
    QCOMPARE(session::SavedViewPath({{scratch_.Write("empty.json", "[]")}}).filename().string(),
             "beef1fd5ff3b2e6c7ef4004c050792b75fe2e01588ea6e0e66da8a7ab6df40c1.json");
  }

  void AnExportCarriesMarksThatNoSummaryCounts() {
    const std::string file =
        scratch_.Write("marked.json", R"([{"ph":"X","name":"a","pid":1,"tid":1,"ts":1,"dur":9}])");
    const std::filesystem::path view = session::SavedViewPath({{file}});
    create_directories(view.parent_path());
    const Json mark{{"begin_ns", 2000}, {"end_ns", 5000}, {"note", "slow \"here\""}};
    WriteFile(
        view,
        Json{{"format_version", 1}, {"offsets_ns", Json::array()}, {"marks", Json::array({mark})}}
            .dump());
    const std::string out = scratch_.Path("with_marks.json");
    QCOMPARE(Loopscope({"export", file, "--marks", "-o", out}).status, 0);
    QCOMPARE(SliceLines(TraceOf(ReadFile(out))),
             (Lines{"a 1000+9000", "slow \"here\" 2000+3000 A"}));
    VERIFY(Loopscope({"summary", out, "--json"}).json()["slices"] == 1);
  }
};
LOOPSCOPE_TEST(OtherProfilersTest);

}  // namespace loopscope::test

#include "other_profilers_test.moc"
