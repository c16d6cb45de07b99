#include "formats/read_trace.h"
#include "formats/sqlite/database.h"
#include "support/file.h"
#include "tests/harness/harness.h"
#include "tests/harness/traces.h"
#include "trace/slice_args.h"

namespace loopscope::test {

class NsightTest : public QObject {
  Q_OBJECT

  std::string Export(const std::string& sql) const {
    const std::string path = scratch_.Write("export", "");
    Database(path, Database::Access::kWrite).Execute(sql);
    return path;
  }

  // Processes 1 and 2 both use correlation 5.
  static constexpr const char* kTwoProcesses = R"(
    CREATE TABLE StringIds (id, value);
    INSERT INTO StringIds VALUES (1, 'launch_a'), (2, 'launch_b'), (3, 'ka'), (4, 'kb'), (5, 'void ka<1>()'), (6, 'by id'), (7, 'main');
    CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (start, "end", globalTid, correlationId, nameId);
    INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (10, 12, (1 << 24) + 9, 5, 1), (14, 15, (2 << 24) + 9, 5, 2);
    CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, "end", deviceId, streamId, correlationId, globalPid, shortName, demangledName, gridX, gridY, gridZ);
    INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (20, 30, 0, 7, 5, 1 << 24, 3, 5, 4, 2, 1), (21, 25, 1, 7, 5, 2 << 24, 4, 4, 1, 1, 1);
    CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY (start, "end", deviceId, streamId, correlationId, globalPid, bytes, copyKind);
    INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (40, 44, 0, 7, 6, 1 << 24, 64, 1);
    CREATE TABLE NVTX_EVENTS (start, "end", eventType, text, textId, globalTid);
    INSERT INTO NVTX_EVENTS VALUES (5, 50, 59, 'forward', NULL, (1 << 24) + 9), (6, NULL, 34, NULL, 6, (1 << 24) + 9),
                                   (7, NULL, 60, 'epoch', NULL, (1 << 24) + 9), (1, NULL, 75, 'domain', NULL, (1 << 24) + 9);
    CREATE TABLE ThreadNames (nameId, globalTid);
    INSERT INTO ThreadNames VALUES (7, (1 << 24) + 9);
    CREATE TABLE TARGET_INFO_SESSION_START_TIME (utcEpochNs);
    INSERT INTO TARGET_INFO_SESSION_START_TIME VALUES (1700000000000000001);)";

  Scratch scratch_;

 private Q_SLOTS:
  void KernelsAreLinkedWithinTheirProcess() {
    const std::string path = Export(kTwoProcesses);
    for (const Trace& trace : {ReadTraceFile(path), TraceOf(Packed("zstd", ReadFile(path)))}) {
      QCOMPARE(SliceLines(trace),
               (Lines{"forward 5+45", "by id 6+0 I", "epoch 7+0 U", "launch_a 10+2",
                      "launch_b 14+1", "ka 20+10 G", "kb 21+4 G", "Memcpy HtoD 40+4 G"}));
      QCOMPARE(LinkLines(trace, trace.launches), (Lines{"launch_a > ka", "launch_b > kb"}));
      QCOMPARE(trace.Name(trace.OperatorOf(5)), "forward");
      QCOMPARE(SliceArgs(trace).Value(5, "demangledName") + SliceArgs(trace).Value(5, "grid"),
               "void ka<1>()[4,2,1]");
      QCOMPARE(TrackLines(trace),
               (Lines{"Process 1 / main (9)", "Process 1 / NVTX ranges", "Process 2 / Thread 9",
                      "GPU 0 / stream 7 (process 1)", "GPU 1 / stream 7 (process 2)"}));
      QCOMPARE(trace.sources[0].clock_base, 1'700'000'000'000'000'001);
    }
  }

  void ACutFileKeepsItsWholePages() {
    const std::string bytes = ReadFile(Export(std::string(kTwoProcesses) + R"(
      WITH RECURSIVE n(i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n WHERE i < 9000)
      INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME SELECT i, i + 1, 1 << 24, i, 1 FROM n)"));
    const Trace trace = TraceOf(bytes.substr(0, bytes.size() / 2));
    QVERIFY(trace.size() > 3000 && trace.size() < 6000);
    VERIFY_CONTAINS(trace.problems.at(0).message,
                    "CUPTI_ACTIVITY_KIND_RUNTIME: database disk image is malformed");
    constexpr size_t kPage = 4096;
    const Trace holed = TraceOf(std::string(bytes).replace(20 * kPage, kPage, kPage, '\0'));
    QVERIFY(holed.size() > 8650 && holed.size() < 8850);
    QCOMPARE(holed.problems.at(0).kind, "unread_tables");
  }

  void WhatCannotBeReadSaysWhatToDo() {
    VERIFY_FAILS(ReadTraceFile(Export("CREATE TABLE songs (title)")),
                 "this SQLite database is not a trace");
    VERIFY_FAILS(
        ReadTraceFile(scratch_.Write("my run.nsys-rep", "NVIDIA Tegra Profiler Report 2026")),
        fmt::format("nsys export --type sqlite -o '{0}.sqlite' '{0}.nsys-rep'",
                    scratch_.Path("my run")));
  }
};
LOOPSCOPE_TEST(NsightTest);

}  // namespace loopscope::test

#include "nsight_test.moc"
