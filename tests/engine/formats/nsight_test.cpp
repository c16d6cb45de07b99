#include "formats/read_trace.h"
#include "formats/sqlite/database.h"
#include "formats/trace_files.h"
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

  static std::string Fixture(const std::string& name) {
    return ProjectFile("tests/fixtures/traces/" + name + ".sqlite");
  }

  // The two processes, with their open range closed so that they have no problems.
  Trace WithTables(const std::string& sql) const {
    return ReadTraceFile(
        Export(kTwoProcesses + (R"(UPDATE NVTX_EVENTS SET "end" = 8 WHERE start = 7;)" + sql)));
  }

  // Each row is a severity, a process and a text.
  static std::string Diagnostics(const std::string& rows) {
    return "CREATE TABLE DIAGNOSTIC_EVENT (severity, globalPid, text, timestamp);"
           "INSERT INTO DIAGNOSTIC_EVENT (severity, globalPid, text) VALUES " +
           rows;
  }

  // The time of device work, by the title of its process.
  static Lines BusyLines(const Trace& trace) {
    std::map<std::string, int64_t> busy;
    for (SliceId slice = 0; slice < trace.size(); ++slice) {
      if (!trace.Has(slice, slice_flag::kOnDevice)) continue;
      busy[trace.ProcessTitle(trace.tracks[trace.slices.track[slice]].process)] +=
          trace.slices.duration[slice];
    }
    Lines lines;
    for (const auto& [device, nanos] : busy) lines.push_back(fmt::format("{} {}", device, nanos));
    return lines;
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
    for (const Trace& trace : {ReadTraceFile(path), TraceOf(Compressed("zstd", ReadFile(path)))}) {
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

  void AKernelKeepsItsFullName() {
    const Trace trace = ReadTraceFile(Fixture("nsys_short_names"));
    QCOMPARE(trace.Name(1), "dispatch");
    QCOMPARE(SliceArgs(trace).Value(1, "demangledName"),
             "void deep_ep::intranode::dispatch<8, 768>(int4*)");

    const Trace twins = WithTables(R"(INSERT INTO StringIds VALUES (8, 'void other::ka()');
      INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL (start, "end", deviceId, streamId, shortName, demangledName)
      VALUES (60, 61, 0, 7, 3, 8), (62, 63, 0, 7, NULL, 8))");
    Lines kernels;
    for (SliceId slice = 0; slice < twins.size(); ++slice) {
      if (twins.Category(slice) == "kernel")
        kernels.push_back(twins.Name(slice) + ": " +
                          SliceArgs(twins).Value(slice, "demangledName"));
    }
    QCOMPARE(kernels, (Lines{"ka: void ka<1>()", "kb: kb", "ka: void other::ka()",
                             "void other::ka(): void other::ka()"}));
  }

  void EachProcessHasItsOwnDeviceNumbers() {
    const Trace trace = ReadTraceFile(Fixture("nsys_visible_devices"));
    QCOMPARE(BusyLines(trace), (Lines{"GPU 1 4000000", "GPU 2 4000000"}));
    VERIFY_CONTAINS(trace.sources[0].metadata.at("deviceProperties"),
                    R"({"id":1,"name":"NVIDIA H100"},{"id":2,"name":"NVIDIA H100"})");
    QVERIFY(trace.problems.empty());
    VERIFY(trace.launches.all().size() == 8);

    const std::string gpus = R"(CREATE TABLE TARGET_INFO_GPU (id, name, cuDevice);
      INSERT INTO TARGET_INFO_GPU VALUES (0, 'small', 1), (1, 'large', 0);)";
    const Trace unmapped = WithTables(gpus);
    QCOMPARE(BusyLines(unmapped), (Lines{"GPU 0 14", "GPU 1 4"}));
    QCOMPARE(unmapped.sources[0].metadata.at("deviceProperties"),
             R"([{"id":1,"name":"small"},{"id":0,"name":"large"}])");
    // Process 2 is not listed, and must not land on the GPU of process 1.
    QCOMPARE(
        BusyLines(WithTables(gpus + R"(CREATE TABLE TARGET_INFO_CUDA_DEVICE (gpuId, cudaId, pid);
      INSERT INTO TARGET_INFO_CUDA_DEVICE VALUES (1, 0, 1))")),
        (Lines{"GPU 0 4", "GPU 1 14"}));
  }

  void NormalisedTimesAreAlreadyUtc() {
    const std::string relative = Export(R"(
      CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, "end", deviceId, streamId);
      INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (1000000, 2000000, 0, 7);
      CREATE TABLE META_DATA_EXPORT (name, value);
      INSERT INTO META_DATA_EXPORT VALUES ('EXPORT_PARAM_TIME_NORMALIZE', 'false');
      CREATE TABLE TARGET_INFO_SESSION_START_TIME (utcEpochNs);
      INSERT INTO TARGET_INFO_SESSION_START_TIME VALUES (1700000006000000000))");
    const Trace trace = ReadTraceFiles(std::vector<std::filesystem::path>{
        Fixture("nsys_normalized_a"), Fixture("nsys_normalized_b"), relative});
    std::vector<int64_t> starts;
    for (SliceId slice = 0; slice < trace.size(); ++slice) {
      if (trace.Category(slice) == "kernel") starts.push_back(trace.slices.start[slice]);
    }
    VERIFY(starts == std::vector<int64_t>(3, 1'700'000'006'001'000'000));
    QCOMPARE(ProblemLines(trace), Lines());
  }

  void OverheadAndSystemCallsHaveTheirOwnCategories() {
    std::string sql;
    for (int start = 60;
         const char* table : {"PROFILER_OVERHEAD", "OSRT_API", "CUPTI_ACTIVITY_KIND_DRIVER"}) {
      sql += fmt::format(R"(CREATE TABLE {0} (start, "end", globalTid, nameId, correlationId);
        INSERT INTO {0} VALUES ({1}, {1} + 1, (1 << 24) + 9, 7, 6);)",
                         table, start++);
    }
    const Trace trace = WithTables(sql);
    QCOMPARE((Lines{trace.Category(8), trace.Category(9), trace.Category(10)}),
             (Lines{"overhead", "os_runtime_call", "cuda_driver"}));
    QCOMPARE(trace.LaunchOf(7), 10);
  }

  void TablesThatAreLeftOutAreNamed() {
    const std::string routine =
        R"(CREATE TABLE SCHED_EVENTS (start, cpu); INSERT INTO SCHED_EVENTS VALUES (1, 0);
      CREATE TABLE CUDA_UM_CPU_PAGE_FAULT_EVENTS (start, address);)";
    const Trace healthy = WithTables(routine);
    QCOMPARE(ProblemLines(healthy), Lines());
    QCOMPARE(healthy.sources[0].metadata.at("tables_left_out"), R"(["SCHED_EVENTS"])");

    const Trace trace =
        WithTables(routine + R"(INSERT INTO CUDA_UM_CPU_PAGE_FAULT_EVENTS VALUES (1, 0);
      CREATE TABLE GPU_METRICS (timestamp, value); INSERT INTO GPU_METRICS VALUES (1, 0))");
    QCOMPARE(ProblemLines(trace), Lines{"unread_tables 2"});
    VERIFY_CONTAINS(trace.problems[0].message, "(CUDA_UM_CPU_PAGE_FAULT_EVENTS; GPU_METRICS)");
  }

  void OnlyWarningsAboutTheDataAreProblems() {
    const std::string routine = R"((1, 1, 'Profiling has started.'), (1, 1, 'Dropped events: 0.'),
      (2, 1, 'No OpenGL events collected. Does the process use OpenGL?'),
      (2, 0, 'CPU IP/backtrace sampling not supported, disabling.'),
      (2, 3, 'Not all CUDA events might have been collected.'),
      (2, 3, 'No CUDA events collected. Does the process use CUDA?'))";
    QCOMPARE(ProblemLines(WithTables(Diagnostics(routine))), Lines());

    const Trace trace = WithTables(Diagnostics(routine + R"(,
      (2, 1, 'Not all CUDA events might have been collected.'),
      (2, 2, 'Not all CUDA events might have been collected.'),
      (2, 1, 'This CUDA driver is not supported.'), (3, 3, 'The connection was closed.'))"));
    QCOMPARE(ProblemLines(trace), Lines{"producer_warnings 4"});
    VERIFY_CONTAINS(
        trace.problems[0].message,
        R"(("The connection was closed."; "Not all CUDA events might have been collected."; "This CUDA driver is not supported."))");
    // Without any kernels, the warning may be the reason.
    QCOMPARE(ProblemLines(ReadTraceFile(
                 Export("CREATE TABLE StringIds (id, value);" + Diagnostics(routine)))),
             Lines{"producer_warnings 1"});
  }

  void WalModeNeedsNoFilesBesideIt() {
    const Scratch folder;
    const std::string path = folder.Write("a b?c#%41.sqlite", "");
    const auto files = [&] {
      return std::distance(std::filesystem::directory_iterator(folder.Path()), {});
    };
    {
      Database writer(path, Database::Access::kWrite);
      writer.Execute(std::string("PRAGMA journal_mode = WAL;") + kTwoProcesses);
      QCOMPARE(files(), 3);
      QCOMPARE(ReadTraceFile(path).size(), 8);  // Its rows are still in the log.
    }
    QCOMPARE(ReadTraceFile(path).size(), 8);
    QCOMPARE(files(), 1);
  }

  void ACutFileKeepsItsWholePages() {
    const std::string bytes = ReadFile(Export(std::string(kTwoProcesses) + R"(
      WITH RECURSIVE n(i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n WHERE i < 9000)
      INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME SELECT i, i + 1, 1 << 24, i, 1 FROM n)"));
    const Trace trace = TraceOf(bytes.substr(0, bytes.size() / 2));
    VERIFY(trace.size() > 3000);
    VERIFY(trace.size() < 6000);
    VERIFY_CONTAINS(trace.problems.at(0).message,
                    "CUPTI_ACTIVITY_KIND_RUNTIME: database disk image is malformed");
    constexpr size_t kPage = 4096;
    const Trace holed = TraceOf(std::string(bytes).replace(20 * kPage, kPage, kPage, '\0'));
    VERIFY(holed.size() > 8650);
    VERIFY(holed.size() < 8850);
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
