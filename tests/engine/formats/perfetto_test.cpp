#include <protozero/pbf_writer.hpp>
#include <random>

#include "formats/export_trace.h"
#include "formats/read_trace.h"
#include "tests/harness/harness.h"
#include "tests/harness/traces.h"
#include "trace/slice_args.h"

namespace loopscope::test {

class PerfettoTest : public QObject {
  Q_OBJECT

  static std::string Int(uint32_t field, uint64_t value) {
    std::string bytes;
    protozero::pbf_writer(bytes).add_uint64(field, value);
    return bytes;
  }
  static std::string Fixed(uint32_t field, uint64_t value) {
    std::string bytes;
    protozero::pbf_writer(bytes).add_fixed64(field, value);
    return bytes;
  }
  static std::string Of(uint32_t field, const std::string& content) {
    std::string bytes;
    protozero::pbf_writer(bytes).add_bytes(field, content);
    return bytes;
  }
  static std::string Packet(uint32_t sequence, const std::string& fields) {
    return Of(1, Int(10, sequence) + fields);
  }
  static std::string Event(uint32_t sequence, uint64_t time, int type, const std::string& fields,
                           const std::string& more = "") {
    return Packet(sequence, Int(8, time) + Of(11, Int(9, type) + fields) + more);
  }
  static std::string Name(uint64_t id, const std::string& text) {
    return Of(12, Of(2, Int(1, id) + Of(2, text)));
  }
  static std::string Thread(uint64_t uuid, int tid, const std::string& name) {
    return Packet(1, Of(60, Int(1, uuid) + Of(4, Int(1, 5) + Int(2, tid) + Of(5, name))));
  }

  // Two writers that use one id for different names, one of them on a clock of its own.
  static std::string TwoWriters() {
    const std::string own_clock =
        Of(6, Of(1, Int(1, 3) + Int(2, 500)) +
                  Of(1, Int(1, 64) + Int(2, 10) + Int(3, 1) + Int(4, 1000)));
    return Packet(1, Of(6, Of(1, Int(1, 6) + Int(2, 1000)) + Of(1, Int(1, 3) + Int(2, 400)) +
                               Of(1, Int(1, 1) + Int(2, 9000)))) +
           Thread(7, 1, "main") +
           Packet(2, Int(13, 1) + Of(59, Int(58, 64) + Of(11, Int(11, 8))) + own_clock) +
           Event(1, 2000, 1,
                 Int(11, 7) + Int(10, 1) + Fixed(47, 9) + Of(4, Of(10, "n") + Of(12, Int(4, 3))),
                 Name(1, "send")) +
           Event(2, 2, 1, Int(10, 1) + Fixed(48, 9), Int(13, 2) + Name(1, "receive")) +
           Event(1, 2500, 2, Int(11, 7)) + Event(2, 3, 2, "", Int(13, 2)) + Thread(8, 2, "worker");
  }

  static Trace Fixture(const std::string& name) {
    return ReadTraceFile(ProjectFile("tests/fixtures/traces/" + name + ".pftrace"));
  }
  // "name category on track".
  static Lines PlaceLines(const Trace& trace) {
    Lines lines;
    for (SliceId slice = 0; slice < trace.size(); ++slice) {
      lines.push_back(fmt::format("{} {} on {}", trace.Name(slice), trace.Category(slice),
                                  trace.TrackPath(trace.slices.track[slice])));
    }
    return lines;
  }
  static std::string Slice(uint64_t track, uint64_t begin, uint64_t end,
                           const std::string& category, const std::string& name,
                           const std::string& fields = "") {
    return Event(1, begin, 1, Int(11, track) + Of(22, category) + Of(23, name) + fields) +
           Event(1, end, 2, Int(11, track));
  }
  static std::string Arg(const std::string& name, const std::string& text) {
    return Of(4, Of(10, name) + Of(6, text));
  }
  static std::string Arg(const std::string& name, uint64_t value) {
    return Of(4, Of(10, name) + Int(4, value));
  }
  static std::string NamedTrack(uint64_t uuid, const std::string& name) {
    return Packet(1, Of(60, Int(1, uuid) + Int(5, 7) + Of(2, name)));
  }

  // One graph launch, and a copy each way. Two GPUs share the track of a stream.
  static std::string RocprofRun() {
    const std::string agents = Arg("src_agent", "Agent-3") + Arg("dst_agent", "Agent-0");
    return Thread(7, 1, "main") + NamedTrack(8, "STREAM 0 ") +
           Slice(7, 1, 90, "marker_api", "step", Fixed(47, 4)) +
           Slice(7, 2, 5, "hip_api", "hipGraphLaunch", Fixed(47, 1)) +
           Slice(7, 6, 9, "hip_api", "hipMemcpy", Arg("corr_id", 2)) +
           Slice(8, 10, 30, "kernel_dispatch", "a", Fixed(47, 1) + Arg("agent", "Agent-2")) +
           Slice(8, 20, 40, "kernel_dispatch", "b", Fixed(47, 1) + Arg("agent", "Agent-3")) +
           Slice(8, 50, 55, "memory_copy", "MEMORY_COPY_DEVICE_TO_HOST",
                 agents + Arg("corr_id", 2) + Arg("copy_bytes", 64)) +
           Slice(9, 60, 65, "memory_copy", "MEMORY_COPY_HOST_TO_DEVICE") +
           NamedTrack(9, "COPY to AGENT [3] THREAD [0] (GPU)");
  }

  // As PyTorch writes a graph of a kernel and a copy. The launch lists only the first node.
  static std::string CuspyRun() {
    std::string interned = Of(1000, Int(1, 1) + Of(3, "void ns::gemm<1>()")) +
                           Of(2, Int(1, 1) + Of(2, "gemm")) +
                           Of(1001, Int(1, 1) + Of(2, "registers_per_thread")) +
                           Of(47, Int(1, 1) + Int(3, 1) + Of(2, Of(1, Int(1, 0) + Of(2, "Power"))));
    for (uint64_t id = 1;
         const char* name : {"Kernel", "Memcpy", "Memset", "Annotation", "stream 7"})
      interned += Of(24, Int(1, id++) + Of(2, name));
    const auto stage = [](uint64_t id, uint64_t time, uint64_t duration,
                          const std::string& fields) {
      return Packet(1, Int(8, time) + Of(53, Int(1, id) + Int(2, duration) + Int(11, 1) +
                                                 Int(13, 5) + Int(14, id) + fields));
    };
    const std::string extra =
        Of(6, Of(1, "correlation") + Of(2, "9")) + Of(6, Of(1, "Process Group Name") + Of(2, "0"));
    const std::string launch = Of(21, Of(1, Int(1, 4) + Int(2, 2)) + Of(3, Int(1, 1) + Int(4, 32)));
    return Thread(7, 1, "main") + Thread(8, 2, "Overhead") +
           Packet(1, Int(13, 1) + Of(12, interned)) +
           Slice(7, 1, 3, "cuda_runtime", "cudaGraphLaunch",
                 Of(3000, Int(1, 1)) + Arg("correlation", 9)) +
           Slice(7, 4, 6, "cuda_runtime", "cudaMemset", Of(3000, Int(1, 3))) +
           Slice(8, 7, 8, "", "Buffer Flush") + Slice(7, 50, 51, "", "Stream Sync") +
           stage(1, 10, 10, Int(19, 1) + Int(20, 1) + launch + extra) +
           stage(2, 20, 5, Int(18, 1) + extra) + stage(3, 30, 2, "") +
           stage(4, 9, 30, Of(17, "forward")) +
           Packet(1, Int(8, 15) + Of(52, Int(4, 1) + Of(2, Int(1, 0) + Int(2, 300))));
  }

 private Q_SLOTS:
  void RocprofKernelsRunOnAGpu() {
    const Trace trace = Fixture("rocprofv3_style");
    QCOMPARE(SliceLines(trace), (Lines{"hipLaunchKernel 1000000+10000", "gemm 1020000+400000 G",
                                       "hipLaunchKernel 2000000+10000", "gemm 2020000+400000 G",
                                       "hipLaunchKernel 3000000+10000", "gemm 3020000+400000 G"}));
    QCOMPARE(TrackLines(trace),
             (Lines{"app (50) / THREAD 1 (50)", "GPU 2 / COMPUTE AGENT [2] QUEUE [0] (GPU)"}));
    for (const SliceId kernel : {1, 3, 5}) QCOMPARE(trace.LaunchOf(kernel), kernel - 1);
    QVERIFY(trace.problems.empty());
    QVERIFY(trace.flows.all().empty());
  }

  void RocprofWorkGoesToTheGpuThatItNames() {
    for (const Detail detail : {Detail::kAll, Detail::kTotals}) {
      const Trace trace = TraceOf(RocprofRun(), detail);
      QCOMPARE(PlaceLines(trace),
               (Lines{"step user_annotation on Process 5 / main",
                      "hipGraphLaunch hip_runtime on Process 5 / main",
                      "hipMemcpy hip_runtime on Process 5 / main", "a kernel on GPU 2 / STREAM 0",
                      "b kernel on GPU 3 / STREAM 0",
                      "MEMORY_COPY_DEVICE_TO_HOST gpu_memcpy on GPU 3 / STREAM 0",
                      ("MEMORY_COPY_HOST_TO_DEVICE gpu_memcpy on GPU 3 / COPY to AGENT [3] THREAD "
                       "[0] (GPU)")}));
      QCOMPARE(SliceLines(trace).at(3) + ", " + SliceLines(trace).at(4), "a 10+20 G, b 20+20 G");
      QCOMPARE(ProblemLines(trace), Lines());
    }
    const Trace trace = TraceOf(RocprofRun());
    QCOMPARE(LinkLines(trace, trace.launches), (Lines{"hipGraphLaunch > a", "hipGraphLaunch > b",
                                                      "hipMemcpy > MEMORY_COPY_DEVICE_TO_HOST"}));
    QCOMPARE(SliceArgs(trace).Value(5, "bytes"), "64");
    const std::string begin = Event(1, 70, 1, Int(11, 8) + Of(22, "kernel_dispatch") + Of(23, "c"));
    QCOMPARE(SliceLines(TraceOf(RocprofRun() + begin)).back(), "c 70+0 UG");
  }

  void RenderStagesAreKernels() {
    const Trace trace = Fixture("perfetto_render_stages");
    QCOMPARE(trace.size(), 6);
    for (const SliceId kernel : {1, 3, 5}) {
      QCOMPARE(PlaceLines(trace).at(kernel), "GPU work kernel on GPU 0 / queue 0");
      VERIFY(trace.slices.duration[kernel] == 900'000);
      QVERIFY(trace.Has(kernel, slice_flag::kOnDevice));
    }
    // Nothing in this file says which call launched which stage.
    QVERIFY(trace.problems.empty());
    QVERIFY(trace.launches.all().empty());

    const std::string lists =
        Of(7, Of(2, Of(1, "DMA")) + Of(3, Of(1, "Compute")) + Of(3, Of(1, "Copy")));
    const Trace older =
        TraceOf(Packet(1, Of(53, lists)) +
                Packet(1, Int(8, 5) + Of(53, Int(1, 1) + Int(2, 2) + Int(3, 0) + Int(4, 1))) +
                Packet(1, Int(8, 9) + Of(53, Int(1, 2) + Int(3, 0) + Int(4, 0))));
    QCOMPARE(PlaceLines(older),
             (Lines{"Copy gpu_memcpy on GPU 0 / DMA", "Compute gpu_mark on GPU 0 / DMA"}));
    QCOMPARE(SliceLines(older), (Lines{"Copy 5+2 G", "Compute 9+0 I"}));
  }

  void RenderStagesHaveKindsLaunchesAndArguments() {
    const Trace trace = TraceOf(CuspyRun());
    QCOMPARE(
        PlaceLines(trace),
        (Lines{"cudaGraphLaunch cuda_runtime on Process 5 / main",
               "cudaMemset cuda_runtime on Process 5 / main",
               "Buffer Flush overhead on Process 5 / Overhead",
               "forward gpu_user_annotation on GPU 1 / stream 7", "gemm kernel on GPU 1 / stream 7",
               "Memcpy gpu_memcpy on GPU 1 / stream 7", "Memset gpu_memset on GPU 1 / stream 7",
               "Stream Sync cuda_sync on Process 5 / main"}));
    QVERIFY(!trace.Has(3, slice_flag::kOnDevice));
    QVERIFY(trace.problems.empty());
    QCOMPARE(LinkLines(trace, trace.launches),
             (Lines{"cudaGraphLaunch > gemm", "cudaGraphLaunch > Memcpy", "cudaMemset > Memset"}));
    QCOMPARE(LinkLines(trace, trace.flows), Lines{"gemm > Memcpy"});
    QCOMPARE(
        std::string(SliceArgs(trace).Text(4)),
        R"json({"grid":[4,2,1],"registers_per_thread":32,"correlation":9,"Process Group Name":"0","demangledName":"void ns::gemm<1>()"})json");
    QCOMPARE(TrackLines(trace).back(), "GPU 1 / Power 15=300");
    QCOMPARE(PlaceLines(TraceOf(CuspyRun(), Detail::kTotals)), PlaceLines(trace));
  }

  void GpuWorkSurvivesExport() {
    const Scratch scratch;
    for (const std::string& bytes : {RocprofRun(), CuspyRun()}) {
      const Trace trace = TraceOf(bytes);
      for (const char* name : {"t.json", "t.csv", "t.sqlite"}) {
        ExportTrace(trace, scratch.Path(name), {});
        QCOMPARE(WholeSliceLines(ReadTraceFile(scratch.Path(name))), WholeSliceLines(trace));
      }
    }
  }

  void MachinesShareNoIds() {
    const Trace trace = Fixture("perfetto_machines");
    QCOMPARE(TrackLines(trace), (Lines{"1 on machine 1 / Thread 1", "1 on machine 2 / Thread 1"}));
    VERIFY(trace.slices.self == (std::vector<int64_t>{8000, 1000}));
    QVERIFY(trace.problems.empty());

    // Both use one sequence, track and name id. The second was booted 500 ns after the first.
    std::string bytes;
    for (const uint64_t machine : {0, 1}) {
      const std::string on = Int(98, machine);
      bytes += Packet(1, on + Of(6, Of(1, Int(1, 6) + Int(2, 0)) +
                                        Of(1, Int(1, 1) + Int(2, 9000 + 500 * machine)))) +
               Packet(1, on + Name(1, machine == 0 ? "here" : "there") +
                             Of(60, Int(1, 7) + Of(3, Int(1, 5) + Of(6, "app"))));
    }
    for (const uint64_t machine : {0, 1}) {
      bytes += Event(1, 100, 1, Int(11, 7) + Int(10, 1), Int(98, machine)) +
               Event(1, 900, 2, Int(11, 7), Int(98, machine));
    }
    const Trace twins = TraceOf(bytes);
    QCOMPARE(SliceLines(twins), (Lines{"here 100+800", "there 600+800"}));
    QCOMPARE((Lines{twins.ProcessTitle(0), twins.ProcessTitle(1)}),
             (Lines{"app (5)", "app (5 on machine 1)"}));
  }

  void ChromeBundlesAreRead() {
    QCOMPARE(SliceLines(Fixture("perfetto_chrome_bundle")),
             (Lines{"mark 1000+0 I", "lost 5000+5000"}));
    const auto edge = [](uint64_t micros, char phase, const std::string& fields) {
      return Of(1, Int(2, micros) + Int(3, phase) + Int(11, 5) + Int(4, 6) + fields);
    };
    const std::string events =
        edge(1, 'B', Of(1, "task") + Of(10, "ui") + Of(14, Of(1, "n") + Int(4, 3))) +
        edge(4, 'E', "");
    const Trace trace = TraceOf(Packet(1, Of(5, events + Of(2, Of(1, "os-name")))));
    QCOMPARE(SliceLines(trace), Lines{"task 1000+3000"});
    QCOMPARE(PlaceLines(trace), Lines{"task ui on Process 5 / Thread 6"});
    VERIFY(SliceArgs(trace).Value(0, "n") == "3");
    QVERIFY(trace.problems.empty());
    QCOMPARE(ProblemLines(TraceOf(Packet(1, Of(5, events + Of(5, "embedded text"))))),
             Lines{"skipped_events 1"});
  }

  void DamagedGpuPacketsLeaveTheRest() {
    std::mt19937 random(11);
    int with_work = 0;
    for (int i = 0; i < 1000; ++i) {
      std::string bytes = i % 2 == 0 ? RocprofRun() : CuspyRun();
      bytes[random() % bytes.size()] = static_cast<char>(random());
      ErrorOf([&] { with_work += TraceOf(bytes).launches.all().empty() ? 0 : 1; });
    }
    VERIFY(with_work > 700);
  }

  void InterningClocksAndLateTracks() {
    const Trace trace = TraceOf(TwoWriters());
    QCOMPARE(SliceLines(trace), (Lines{"send 2000+500", "receive 3100+3000"}));
    QCOMPARE(TrackLines(trace), (Lines{"Process 5 / main", "Process 5 / worker"}));
    QCOMPARE(LinkLines(trace, trace.flows), Lines{"send > receive"});
    QCOMPARE(std::string(SliceArgs(trace).Text(0)), R"({"n":[3]})");
    QVERIFY(trace.problems.empty());
    VERIFY(trace.sources[0].clock_base == 8000);
  }

  void PackedPacketsAreRead() {
    const std::string zlib =
        qCompress(QByteArray::fromStdString(TwoWriters())).mid(4).toStdString();
    for (const std::string& bytes :
         {Of(1, Of(50, zlib)), Of(1, Of(133, Compressed("zstd", TwoWriters()))),
          Compressed("gzip", TwoWriters())})
      QCOMPARE(SliceLines(TraceOf(bytes)), (Lines{"send 2000+500", "receive 3100+3000"}));
  }

  void CountersAddUpTheirSteps() {
    const Trace trace =
        TraceOf(Packet(1, Of(60, Int(1, 4) + Of(2, "bytes") + Of(8, Int(4, 10) + Int(5, 1)))) +
                Event(1, 1, 4, Int(11, 4) + Int(30, 2)) + Event(1, 2, 4, Int(11, 4) + Int(30, 3)));
    QCOMPARE(TrackLines(trace), Lines{"Global / bytes 1=20 2=50"});
  }

  void PacketsAfterALossWaitForAReset() {
    const Trace trace = TraceOf(Event(1, 1, 3, Int(10, 1), Int(13, 3) + Name(1, "a")) +
                                Event(1, 2, 3, Int(10, 1), Int(13, 2) + Int(42, 1)) +
                                Event(1, 3, 3, Int(10, 1), Int(13, 3) + Name(1, "b")));
    QCOMPARE(SliceLines(trace), (Lines{"a 1+0 I", "b 3+0 I"}));
    QCOMPARE(ProblemLines(trace), Lines{"lost_packets 1"});
  }

  void DamageLosesOnlyItsPackets() {
    const std::string more = Event(1, 7000, 3, Of(23, "late"));
    QCOMPARE(ProblemLines(TraceOf(TwoWriters() + more.substr(0, more.size() - 2))),
             Lines{"cut_short 1"});
    const Trace trace = TraceOf(TwoWriters() + "not a packet at all" + more);
    VERIFY(trace.size() == 3);
    VERIFY(ProblemLines(trace) == Lines{"unreadable 1"});

    std::mt19937 random(7);
    int read = 0;
    for (int i = 0; i < 2000; ++i) {
      std::string bytes = TwoWriters();
      bytes[random() % bytes.size()] = static_cast<char>(random());
      read += ErrorOf([&] { WholeSliceLines(TraceOf(bytes)); }) == "no error" ? 1 : 0;
    }
    VERIFY(read > 1500);
  }
};
LOOPSCOPE_TEST(PerfettoTest);

}  // namespace loopscope::test

#include "perfetto_test.moc"
