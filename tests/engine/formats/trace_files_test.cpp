#include "formats/trace_files.h"

#include "formats/export_trace.h"
#include "formats/limits.h"
#include "formats/read_trace.h"
#include "tests/harness/harness.h"
#include "tests/harness/traces.h"
#include "trace/combine.h"

namespace loopscope::test {

class TraceFilesTest : public QObject {
  Q_OBJECT

  static Trace Folder(const Scratch& scratch) {
    return ReadTraceFiles(std::vector<std::filesystem::path>{scratch.Path()});
  }
  static Lines Steps(const Trace& trace) {
    Lines steps;
    for (SliceId slice = 0; slice < trace.size(); ++slice) {
      if (trace.Name(slice) == "step")
        steps.push_back(fmt::format(
            "{} {}", trace.ProcessTitle(trace.tracks[trace.slices.track[slice]].process),
            trace.slices.start[slice]));
    }
    return steps;
  }

 private Q_SLOTS:
  void TheStartOfAFileGivesItsWholeEvents() {
    const Scratch scratch;
    const std::string event = R"({"name":"a","ph":"X","ts":1,"dur":1,"pid":1,"tid":1},)";
    scratch.Write("long.json", '[' + event + event + event + ']');
    const auto bytes = static_cast<int64_t>(event.size()) * 5 / 2;
    QCOMPARE(ReadStartOfTrace(scratch.Path(), bytes).value_or(Trace()).size(), 2);
    QVERIFY(!ReadStartOfTrace(ProjectFile("tests/fixtures/profilers/rocpd_3.db"), bytes));
  }

  void RanksAreAlignedByTheirClocks() {
    const Scratch scratch;
    scratch.Write("a.json", PyTorchTrace(10, 1'700'000'000'000'000'500));
    scratch.Write("b.json.gz", Compressed("gzip", PyTorchTrace(2, 1'700'000'000'000'000'000)));
    scratch.Write("notes.txt", "hello");
    const Trace trace = Folder(scratch);
    QCOMPARE(Steps(trace), (Lines{"rank 2: python (90) 10000", "rank 10: python (90) 10500"}));
    QCOMPARE(ProblemLines(trace), Lines{"skipped_files 1"});
    const auto rank_of = [](const Trace& of, SliceId slice) {
      return of.ProcessTitle(of.tracks[of.slices.track[slice]].process).substr(0, 6);
    };

    ExportTrace(trace, scratch.Path(".both.json"), {});
    for (const Trace& one : {trace, ReadTraceFile(scratch.Path(".both.json"))}) {
      VERIFY(one.launches.all().size() == 6);
      VERIFY(SliceLines(one) == SliceLines(trace));
      for (const Link& link : one.launches.all())
        QCOMPARE(rank_of(one, link.from), rank_of(one, link.to));
    }
    const Trace moved =
        WithOffsets(WithOffsets(trace, std::vector<int64_t>{0, 77}), std::vector<int64_t>{0, -700});
    QCOMPARE(Steps(moved), (Lines{"rank 10: python (90) 9800", "rank 2: python (90) 10000"}));
  }

  void UnrelatedClocksStartTogether() {
    const Scratch scratch;
    scratch.Write("a.json", PyTorchTrace());
    scratch.Write("b.json", R"([{"ph":"X","name":"step","ts":5,"dur":1,"pid":1}])");
    const Trace trace = Folder(scratch);
    QCOMPARE(Steps(trace), (Lines{"rank 0: python (90) 5000", "b.json: Process 1 5000"}));
    QCOMPARE(ProblemLines(trace), Lines{"unaligned_clocks 1"});
  }

  void ARankThatLostItsClockBaseBorrowsOne() {
    const Scratch scratch;
    const std::string start =
        R"({"schemaVersion":1,"traceEvents":[{"ph":"X","name":"step","dur":1,"pid":1,"ts":)";
    scratch.Write("a.json", start + "9}");
    scratch.Write("b.json", start + R"(5}],"baseTimeNanoseconds":1700000000000000000})");
    QCOMPARE(Steps(Folder(scratch)), (Lines{"b.json: Process 1 5000", "a.json: Process 1 9000"}));
  }

  void AFolderWithoutTracesSaysSo() {
    const Scratch scratch;
    VERIFY_FAILS(Folder(scratch), "the folder has no files");
    scratch.Write("notes.txt", "hello");
    VERIFY_FAILS(Folder(scratch), "there is no trace in the folder");
  }

  void LimitsRefuse() {
    const Scratch scratch;
    const std::string path = scratch.Write("hollow.json", "[");
    std::filesystem::resize_file(path, kMaxTraceBytes + 1);
    VERIFY_FAILS(ReadTraceFile(path), "more than 32.0 GiB, which is the limit");
    const std::string packed = Compressed("gzip", "[" + std::string(3'000'000, ' '));
    ByteSource bomb = ByteSource::InMemory(packed, 1'000'000);
    VERIFY_FAILS(ReadTrace(bomb, ""), "which is the limit");
  }
};
LOOPSCOPE_TEST(TraceFilesTest);

}  // namespace loopscope::test

#include "trace_files_test.moc"
