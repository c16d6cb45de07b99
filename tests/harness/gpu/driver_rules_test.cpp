#include <cuda.h>
#include <nvrtc.h>

#include <QProcess>
#include <QTest>
#include <array>
#include <cmath>
#include <functional>
#include <thread>
#include <utility>

#include "tests/harness/gpu/driver_double.h"

namespace loopscope::test {

// The double of the driver refuses a breach of each rule in CONTRIBUTING.md, and allows the same
// call where it is right.
class DriverRulesTest : public QObject {
  Q_OBJECT

  using Call = std::function<CUresult()>;
  using Extents = std::array<unsigned, 3>;
  static constexpr size_t kBytes = 16;

  // Why the double refused the call. It must both fail the call and note it.
  QString Refusal(const Call& call) {
    const CUresult status = call();
    const std::vector<std::string> breaches = std::exchange(driver_.breaches, {});
    if (status == CUDA_SUCCESS) return breaches.empty() ? "allowed" : "noted, but not failed";
    return breaches.size() == 1 ? QString::fromStdString(breaches[0]).section(": ", 1)
                                : "not noted";
  }

  CUresult Launch(Extents grid = {1, 1, 1}, Extents block = {1, 1, 1}) {
    void* parameter = &memory_;
    return cuLaunchKernel(function_, grid[0], grid[1], grid[2], block[0], block[1], block[2], 0,
                          stream_, &parameter, nullptr);
  }
  CUresult Record(CUevent event, unsigned flags = CU_EVENT_RECORD_DEFAULT) {
    return cuEventRecordWithFlags(event, stream_, flags);
  }
  CUresult Begin() { return cuStreamBeginCapture(stream_, CU_STREAM_CAPTURE_MODE_RELAXED); }
  CUresult Discard() {
    CUgraph graph = nullptr;
    const CUresult status = cuStreamEndCapture(stream_, &graph);
    if (graph != nullptr) cuGraphDestroy(graph);
    return status;
  }
  // A graph that launches the kernel on `memory_`, and records `first_`.
  void MakeGraph() {
    Begin();
    Launch();
    Record(first_, CU_EVENT_RECORD_EXTERNAL);
    cuStreamEndCapture(stream_, &graph_);
    cuGraphInstantiateWithFlags(&ready_, graph_, 0);
  }
  void DestroyGraph() {
    if (graph_ != nullptr) cuGraphDestroy(std::exchange(graph_, nullptr));
    if (ready_ != nullptr) cuGraphExecDestroy(std::exchange(ready_, nullptr));
  }

  // The results go to copies, so that a call which is wrongly allowed spoils nothing else.
  std::map<std::string, Call> CallsForbiddenInACapture() {
    return {
        {"free", [this] { return cuMemFree(memory_); }},
        {"upload", [this] { return cuMemcpyHtoDAsync(memory_, host_.data(), kBytes, stream_); }},
        {"download", [this] { return cuMemcpyDtoHAsync(host_.data(), memory_, kBytes, stream_); }},
        {"wait", [this] { return cuStreamSynchronize(stream_); }},
        {"wait for another", [this] { return cuStreamSynchronize(other_stream_); }},
        {"destroy a stream", [this] { return cuStreamDestroy(other_stream_); }},
        {"query", [this] { return cuEventQuery(second_); }},
        {"read",
         [this, time = 0.0F]() mutable { return cuEventElapsedTime(&time, second_, second_); }},
        {"destroy an event", [this] { return cuEventDestroy(second_); }},
        {"load",
         [this, made = CUmodule()]() mutable { return cuModuleLoadData(&made, cubin_.data()); }},
        {"unload", [this] { return cuModuleUnload(module_); }},
        {"look up",
         [this, made = CUfunction()]() mutable {
           return cuModuleGetFunction(&made, module_, "k_launch0");
         }},
        {"capture",
         [this] { return cuStreamBeginCapture(other_stream_, CU_STREAM_CAPTURE_MODE_RELAXED); }},
        {"instantiate",
         [this, made = CUgraphExec()]() mutable {
           return cuGraphInstantiateWithFlags(&made, graph_, 0);
         }},
        {"launch a graph", [this] { return cuGraphLaunch(ready_, other_stream_); }},
        {"destroy a graph", [this] { return cuGraphDestroy(graph_); }},
        {"destroy an instance", [this] { return cuGraphExecDestroy(ready_); }}};
  }

  DriverDouble& driver_ = *loopscope_driver_double();
  std::string cubin_;
  std::string ptx_;
  std::array<float, 8> host_{};
  CUdeviceptr memory_ = 0;
  CUstream stream_ = nullptr;
  CUstream other_stream_ = nullptr;
  CUevent first_ = nullptr;
  CUevent second_ = nullptr;
  CUmodule module_ = nullptr;
  CUfunction function_ = nullptr;
  CUgraph graph_ = nullptr;
  CUgraphExec ready_ = nullptr;

 private Q_SLOTS:
  void initTestCase() {
    nvrtcProgram program = nullptr;
    nvrtcCreateProgram(&program,
                       "extern \"C\" __global__ void\nk_launch0(float* x) { x[0] = 1; }\n", "k.cu",
                       0, nullptr, nullptr);
    std::vector options{"--gpu-architecture=sm_80"};
    // NVRTC's cache would call parts of the driver that the double lacks.
    if (CUDA_VERSION >= 12090) options.push_back("--no-cache");
    QCOMPARE(nvrtcCompileProgram(program, static_cast<int>(options.size()), options.data()),
             NVRTC_SUCCESS);
    size_t size = 0;
    nvrtcGetCUBINSize(program, &size);
    cubin_.resize(size);
    nvrtcGetCUBIN(program, cubin_.data());
    nvrtcGetPTXSize(program, &size);
    ptx_.resize(size);
    nvrtcGetPTX(program, ptx_.data());
    nvrtcDestroyProgram(&program);
    CUcontext context = nullptr;
    cuDevicePrimaryCtxRetain(&context, 0);
    cuCtxSetCurrent(context);
  }
  void init() {
    driver_ = {};
    cuMemAlloc(&memory_, kBytes);
    for (CUstream* stream : {&stream_, &other_stream_}) cuStreamCreate(stream, 0);
    for (CUevent* event : {&first_, &second_}) cuEventCreate(event, 0);
    QCOMPARE(cuModuleLoadData(&module_, cubin_.data()), CUDA_SUCCESS);
    QCOMPARE(cuModuleGetFunction(&function_, module_, "k_launch0"), CUDA_SUCCESS);
  }
  void cleanup() {
    DestroyGraph();
    if (!qEnvironmentVariableIsSet("LEAK_DEVICE_MEMORY")) cuMemFree(memory_);
    cuModuleUnload(module_);
    for (CUstream stream : {stream_, other_stream_}) cuStreamDestroy(stream);
    QVERIFY(driver_.breaches.empty());
  }

  void EachThreadNeedsTheContext() {
    MakeGraph();
    std::map<std::string, Call> calls = CallsForbiddenInACapture();
    calls["allocate"] = [made = CUdeviceptr()]() mutable { return cuMemAlloc(&made, kBytes); };
    calls["make a stream"] = [made = CUstream()]() mutable { return cuStreamCreate(&made, 0); };
    calls["make an event"] = [made = CUevent()]() mutable { return cuEventCreate(&made, 0); };
    calls["record"] = [this] { return Record(second_); };
    calls["launch"] = [this] { return Launch(); };
    calls["end a capture"] = [this] { return Discard(); };
    for (const auto& named : calls) {
      QString refusal;
      std::thread([&] { refusal = Refusal(named.second); }).join();
      QVERIFY2(refusal == "this thread has no current context", named.first.c_str());
    }
  }

  void ACaptureForbidsMuchAndIsSpoiledByIt() {
    MakeGraph();
    for (const auto& [name, call] : CallsForbiddenInACapture()) {
      QCOMPARE(Begin(), CUDA_SUCCESS);
      const QString refusal = Refusal(call);
      QCOMPARE(Discard(), CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);
      QVERIFY2(refusal == "a capture is going on", name.c_str());
    }
    Begin();
    QCOMPARE(Launch(), CUDA_SUCCESS);
    QCOMPARE(Discard(), CUDA_SUCCESS);
  }

  void TheExternalFlagGoesWithACapture() {
    const QString rule = "the external flag must be set in a capture, and only there";
    QCOMPARE(Refusal([this] { return Record(first_, CU_EVENT_RECORD_EXTERNAL); }), rule);
    Begin();
    QCOMPARE(Refusal([this] { return Record(first_); }), rule);
    Discard();
  }

  void AnEventBelongsToOneGraph() {
    const QString rule = "a live graph records this event";
    const Call external = [this] { return Record(first_, CU_EVENT_RECORD_EXTERNAL); };
    const Call plain = [this] { return Record(first_); };
    Begin();
    QCOMPARE(Refusal(external), "allowed");
    QCOMPARE(Refusal(external), rule);
    Discard();
    MakeGraph();
    cuGraphDestroy(std::exchange(graph_, nullptr));  // Its instance still lives.
    QCOMPARE(Refusal(plain), rule);
    Begin();
    QCOMPARE(Refusal(external), rule);
    Discard();
    DestroyGraph();
    QCOMPARE(Refusal(plain), "allowed");
  }

  void ATimeNeedsTwoRecordedEvents() {
    float time = 0;
    const Call read = [&] {
      cuStreamSynchronize(stream_);
      return cuEventElapsedTime(&time, second_, first_);
    };
    Record(second_);
    QCOMPARE(Refusal(read), "an event is not recorded");
    MakeGraph();
    QCOMPARE(Refusal(read), "an event is not recorded");
    cuGraphLaunch(ready_, stream_);
    QCOMPARE(Refusal(read), "allowed");
    const double ticks =
        1e6 * time / driver_.clock_rate / static_cast<double>(driver_.event_resolution_ns);
    QVERIFY(ticks > 0 && std::abs(ticks - std::round(ticks)) < 0.1);
  }

  void AGraphNeedsItsEventsAndItsMemory() {
    const Call launch = [this] { return cuGraphLaunch(ready_, stream_); };
    MakeGraph();
    QCOMPARE(Refusal(launch), "allowed");
    cuMemFree(memory_);
    cuMemAlloc(&memory_, kBytes);  // It may well have the same address.
    QCOMPARE(Refusal(launch), "memory that it uses was freed");
    DestroyGraph();
    MakeGraph();
    cuEventDestroy(first_);
    QCOMPARE(Refusal(launch), "one of its events was destroyed");
  }

  void AModuleOutlivesEveryGraph() {
    MakeGraph();
    QCOMPARE(Refusal([this] { return cuModuleUnload(module_); }), "a graph is alive");
  }

  void ACopyStaysWithinOneLiveAllocation() {
    const QString rule = "the copy is not within one live allocation";
    const auto upload = [this](CUdeviceptr to, size_t bytes) {
      return Refusal([&] { return cuMemcpyHtoDAsync(to, host_.data(), bytes, stream_); });
    };
    QCOMPARE(upload(memory_ + 4, kBytes - 4), "allowed");
    QCOMPARE(upload(memory_ + 4, kBytes), rule);
    QCOMPARE(
        Refusal([this] { return cuMemcpyDtoHAsync(host_.data(), memory_, kBytes + 1, stream_); }),
        rule);
    CUdeviceptr freed = 0;
    cuMemAlloc(&freed, kBytes);
    cuMemFree(freed);
    QCOMPARE(upload(freed, kBytes), rule);
  }

  void AModuleIsACubin() {
    CUmodule module = nullptr;
    QCOMPARE(Refusal([&] { return cuModuleLoadData(&module, ptx_.data()); }),
             "this is no cubin from NVRTC");
  }

  // In a capture nothing runs, so the largest launches cost no time.
  void GridsAndBlocksHaveLimits() {
    Begin();
    const auto launch = [this](Extents grid, Extents block) {
      return Refusal([&] { return Launch(grid, block); });
    };
    const Extents one{1, 1, 1};
    for (const Extents grid : {Extents{INT32_MAX, 1, 1}, {1, 65535, 65535}})
      QCOMPARE(launch(grid, {16, 1, 64}), "allowed");
    for (const Extents grid : {Extents{1U << 31, 1, 1}, {1, 65536, 1}, {1, 1, 65536}, {0, 1, 1}})
      QCOMPARE(launch(grid, one), "the grid or the block is out of range");
    for (const Extents block : {Extents{1025, 1, 1}, {33, 32, 1}, {1, 1, 65}, {1, 0, 1}})
      QCOMPARE(launch(one, block), "the grid or the block is out of range");
    Discard();
  }

  void AllMemoryIsFreedByTheEnd() {
    for (const bool leaks : {false, true}) {
      QProcess child;
      QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
      if (leaks) environment.insert("LEAK_DEVICE_MEMORY", "1");
      child.setProcessEnvironment(environment);
      child.start(QCoreApplication::applicationFilePath(), {"AModuleIsACubin"});
      QVERIFY(child.waitForFinished(120'000));
      QCOMPARE(child.exitCode(), leaks ? DriverDouble::kLeakStatus : 0);
      QCOMPARE(child.readAllStandardError().contains("16 bytes of device memory were never"),
               leaks);
    }
  }

  void AFullQueueAndALargeUploadHoldUpTheHost() {
    for (size_t i = 0; i < DriverDouble::kQueueLength; ++i) Launch();
    QCOMPARE(driver_.log.size(), 0);
    Launch();
    QCOMPARE(driver_.log.size(), 1);
    const std::vector<char> large(1 << 20);
    CUdeviceptr room = 0;
    cuMemAlloc(&room, large.size());
    cuMemcpyHtoDAsync(room, large.data(), large.size(), stream_);
    QCOMPARE(driver_.log.size(), DriverDouble::kQueueLength + 2);
    cuMemFree(room);
  }
};

}  // namespace loopscope::test

QTEST_GUILESS_MAIN(loopscope::test::DriverRulesTest)

#include "driver_rules_test.moc"
