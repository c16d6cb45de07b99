#include <dlfcn.h>

#include <QProcess>
#include <set>
#include <thread>

#include "attribution/frame_times.h"
#include "backend/accelerator.h"
#include "frontend/onnx/reader.h"
#include "frontend/tvmscript/reader.h"
#include "profiler/compare_results.h"
#include "profiler/compile_ahead.h"
#include "profiler/compiled_program.h"
#include "record/record_file.h"
#include "support/file.h"
#include "tests/harness/fake_backend.h"
#include "tests/harness/gpu/driver_double.h"
#include "tests/harness/harness.h"
#include "trace/slice_args.h"
#include "vm/device_graphs.h"

namespace loopscope::test {

// The `cuda` backend on a double of the driver.
class CudaDriverTest : public QObject {
  Q_OBJECT

  // A GPU refuses `on_cpu`, for its scope. `split` has two results, and `bump` changes its input.
  static std::string Module(const std::string& body, const std::string& size = "8") {
    std::string text = fmt::format(R"(@I.ir_module
class M:
  @T.prim_func
  def twice(a: T.handle, b: T.handle):
    n = T.int64()
    A = T.match_buffer(a, (n,))
    B = T.match_buffer(b, (n,))
    for i in range(n): B[i] = A[i] * 2.0
  @T.prim_func
  def plus(A: T.Buffer(8), B: T.Buffer(8), C: T.Buffer(8)):
    for i in range(8): C[i] = A[i] + B[i]
  @T.prim_func
  def split(A: T.Buffer(8), B: T.Buffer(8), C: T.Buffer(8)):
    S = T.alloc_buffer(8)
    for i in range(8): S[i] = A[7 - i]
    for i in range(8):
      B[i] = S[i]
      C[i] = -S[7 - i]
  @T.prim_func
  def bump(A: T.Buffer(8), B: T.Buffer(8)):
    for i in range(8):
      A[i] = A[i] + 1.0
      B[i] = A[i]
  @T.prim_func
  def on_cpu(A: T.Buffer(8), B: T.Buffer(8)):
    W = T.alloc_buffer(8, scope="wmma.accumulator")
    for i in range(8):
      W[i] = A[i] - 3.0
      B[i] = W[i]
  @R.function
  def inner(x: R.Tensor((8,), "float32")):
    y = R.call_tir(M.twice, (x,), R.Tensor((8,), "float32"))
    return y
  @R.function
  def main(x: R.Tensor(({},), "float32")):
    n = T.int64()
)",
                                   size == "n" ? "\"n\"" : size);
    for (QString line : QString::fromStdString(body).split('\n')) {
      // "k(a, b)" is short for a call of a kernel.
      const QString type = QString(R"(R.Tensor((%1,), "float32"))").arg(size.c_str());
      line.replace(QRegularExpression(R"(\b(twice|plus|bump|on_cpu)\((.*)\))"),
                   R"(R.call_tir(M.\1, (\2,), )" + type + ")");
      line.replace(QRegularExpression(R"(\bsplit\((.*)\))"),
                   R"(R.call_tir(M.split, (\1,), [)" + type + "," + type + "])");
      text += "    " + line.toStdString() + "\n";
    }
    return text;
  }
  static std::string Chain() {
    return Module("a = twice(x)\nb = plus(a, x)\nc = plus(b, a)\nreturn c");
  }

  ProfileResult OnGpu(const std::string& source, RunSettings settings = {}) {
    if (settings.backends == RunSettings().backends) settings.backends = {"cuda"};
    if (settings.repeat == 0) settings.repeat = 2;
    return Profile(ReadTVMScript(source, "test.py", BindingsFor(settings, *loader_)), settings,
                   *loader_);
  }
  static RunInfo Info(const ProfileResult& result) { return result.record.run.value_or(RunInfo()); }
  static std::string Notes(const ProfileResult& result) {
    std::string text;
    for (const Remark& note : Info(result).notes) text += note.message + "\n";
    return text;
  }
  static bool Passed(const ProfileResult& result) {
    return Info(result).check.value_or(CheckResult()).passed;
  }

  // What the host does in the first step.
  static std::string Story(const Trace& trace) {
    std::vector<std::string> names;
    SliceId step = 0;
    while (trace.Category(step) != category::kStep) ++step;
    for (SliceId slice = step + 1;
         slice < trace.size() && trace.slices.start[slice] < trace.End(step); ++slice) {
      if (trace.Has(slice, slice_flag::kOnDevice) || trace.Category(slice) == category::kMemory)
        continue;
      names.push_back(QString::fromStdString(trace.Name(slice))
                          .remove("launch ")
                          .remove(" for cuda")
                          .replace("copy to cuda", "up")
                          .replace("copy from cuda", "down")
                          .toStdString());
    }
    return fmt::to_string(fmt::join(names, " "));
  }

  Accelerator& Cuda() { return *loader_->Load("cuda").backend->AsAccelerator(); }
  PackedFunc Doubler(Accelerator& device, Checks checks = Checks::kOff) {
    return device
        .Compile(ReadKernel(KernelText("A: T.Buffer(4)", "for i in range(4): A[i] = A[i] * 2.0")),
                 checks)
        ->function();
  }

  std::string library_ =
      QCoreApplication::applicationDirPath().toStdString() + "/../tests/double/libcuda.so.1";
  DriverDouble* driver_ = nullptr;
  std::unique_ptr<BackendLoader> loader_;

 private Q_SLOTS:
  void initTestCase() {
    if (!std::filesystem::exists(library_)) QSKIP("this build has no CUDA toolkit");
    // The plugin then finds it by its name, and by its NVRTC functions before the real ones.
    void* library = dlopen(library_.c_str(), RTLD_NOW | RTLD_GLOBAL);
    QVERIFY2(library != nullptr, dlerror());
    driver_ = reinterpret_cast<decltype(&loopscope_driver_double)>(
        dlsym(library, "loopscope_driver_double"))();
  }
  void init() {
    loader_.reset();
    *driver_ = {};
    loader_ = std::make_unique<BackendLoader>();
  }
  void cleanup() {
    loader_.reset();
    QCOMPARE(driver_->breaches, std::vector<std::string>());
    QCOMPARE(driver_->bytes_in_use, 0);
    for (const auto& [make, free] :
         {std::pair("cuEventCreate", "cuEventDestroy"),
          std::pair("cuModuleLoadData", "cuModuleUnload"),
          std::pair("cuGraphInstantiateWithFlags", "cuGraphExecDestroy")})
      QCOMPARE(driver_->calls[make], driver_->calls[free]);
  }

  void WithoutAUsableGpuThereIsAReasonAndAFallback() {
    driver_->version = 11040;
    VERIFY_CONTAINS(BackendLoader().Load("cuda").reason, "the NVIDIA driver is for CUDA 11, and");
    *driver_ = {.devices = 0};
    const ProfileResult result = OnGpu(Chain());
    VERIFY_CONTAINS(Info(result).notes.at(0).message,
                    "cuda was skipped: CUDA: no device (CUDA_ERROR_NO_DEVICE)");
    QCOMPARE(Story(result.record.trace), "twice plus plus");
  }

  void OnlyARunTakesAContext() {
    QVERIFY(loader_->Load("cuda").backend != nullptr);
    QVERIFY(!CompileAhead(Read(Chain()), "sm_90", *loader_).kernels.at(0).launches.empty());
    QCOMPARE(driver_->calls["cuDevicePrimaryCtxRetain"] + driver_->calls["cuStreamCreate"], 0);
    OnGpu(Chain());
    VERIFY(driver_->calls["cuDevicePrimaryCtxRetain"] == 1);
    VERIFY(driver_->calls["cuStreamCreate"] == 1);
  }

  void AFullGpuIsListedAndItsRunFallsBack() {
    driver_->exhausted_call = "cuDevicePrimaryCtxRetain";
    QVERIFY(loader_->Load("cuda").backend != nullptr);
    VERIFY_CONTAINS(Notes(OnGpu(Chain())),
                    "twice, plus run on llvm: not on cuda, as CUDA: out of memory "
                    "(CUDA_ERROR_OUT_OF_MEMORY) while making a context");
  }

  void TheAssemblersErrorIsReported() {
    driver_->appended_source = R"(extern "C" __global__ void large(float* x) {
  __shared__ float all[20000];
  all[threadIdx.x] = x[0];
  __syncthreads();
  x[1] = all[(int)x[2]];
})";
    VERIFY_FAILS(Doubler(Cuda()), "uses too much shared data");
  }

  void AKernelWhoseGridIsTooTallForItsSizesFallsBack() {
    for (const std::string axis : {"y", "z"}) {
      // The kernel is called with n, which fits, and then with 2 n.
      const std::string text = fmt::format(R"(@I.ir_module
class M:
  @T.prim_func
  def tall(a: T.handle, b: T.handle):
    n, m = T.int64(), T.int64()
    A = T.match_buffer(a, (n,))
    B = T.match_buffer(b, (m,))
    for i in T.thread_binding(m, thread="blockIdx.{}"): B[i] = A[i % n] + 1.0
  @R.function
  def main(x: R.Tensor(("n",), "float32")):
    n = T.int64()
    y = R.call_tir(M.tall, (x,), R.Tensor((n,), "float32"))
    z = R.call_tir(M.tall, (y,), R.Tensor((2 * n,), "float32"))
    return z
)",
                                           axis);
      QCOMPARE(Info(OnGpu(text, {.dims = {{"n", 100}}})).kernels.at(0).backend, "cuda");
      for (const auto& backends : {std::vector<std::string>{"cuda"}, {"onednn", "cuda"}}) {
        const ProfileResult result =
            OnGpu(text, {.backends = backends, .check = true, .dims = {{"n", 32768}}});
        QVERIFY(Passed(result));
        QCOMPARE(Info(result).kernels.at(0).backend, "llvm");
        VERIFY_CONTAINS(Notes(result),
                        "not on cuda, as blockIdx." + axis + " has the extent 65536");
      }
    }
  }

  // The manual states these multiples.
  void EachGraphHoldsACopyOfTheIntermediates() {
    constexpr size_t kTensor = 8 * sizeof(float);
    constexpr size_t kIntermediates = 3 * kTensor;
    constexpr size_t kOthers = kTensor + 3 * sizeof(int64_t);  // The input, and a checked fault.
    for (const bool as_graph : {false, true}) {
      init();
      OnGpu(Chain(), {.cuda_graph = as_graph});
      QCOMPARE(driver_->peak_bytes, kOthers + (as_graph ? 3 : 2) * kIntermediates);
    }
  }

  void ATimerWaitsOnlyWhenItIsRead() {
    const PackedFunc kernel = Doubler(Cuda());
    const NDArray tensor = Cuda().Upload(Tensor("float32", {1, 2, 3, 4}), Cuda().pool());
    driver_->nanos_per_thread = 1'000'000;
    int events = 0;
    for (int round = 0; round < 3; ++round) {
      const int waits = driver_->calls["cuStreamSynchronize"] + driver_->calls["cuEventQuery"];
      const Timer timer = Timer::Start({kDLCUDA, 0});
      kernel(tensor);
      VERIFY_FAILS(timer->SyncAndGetElapsedNanos(), "is running");
      timer->Stop();
      QCOMPARE(driver_->calls["cuStreamSynchronize"] + driver_->calls["cuEventQuery"], waits);
      VERIFY(timer->SyncAndGetElapsedNanos() >= 4'000'000);
      VERIFY_FAILS(timer->SyncAndGetElapsedNanos(), "has been read");
      if (round == 0) events = driver_->calls["cuEventCreate"];
    }
    QCOMPARE(driver_->calls["cuEventCreate"], events);
    QCOMPARE(Values(Cuda().Download(tensor)), (Numbers{8, 16, 24, 32}));
  }

  // Uncorrected, a clock that is 10% off would move these starts by 20 ms.
  void StartsAreOnTheHostClockWhateverTheDrift() {
    for (const double rate : {0.9, 1.1}) {
      driver_->clock_rate = rate;
      driver_->nanos_per_thread = 12'500'000;
      const PackedFunc kernel = Doubler(Cuda());
      const NDArray tensor = Cuda().Upload(Tensor("float32", {1, 2, 3, 4}), Cuda().pool());
      kernel(tensor);  // With the queue busy, a timer starts where its kernel does.
      const Timer timer = Timer::Start({kDLCUDA, 0});
      kernel(tensor);
      timer->Stop();
      std::this_thread::sleep_for(std::chrono::milliseconds(250));
      timer->SyncAndGetElapsedNanos();
      const int64_t late = timer->StartNanos() - driver_->log.back().start_ns;
      QVERIFY2(late > -1000 && late < 2'000'000, std::to_string(late).c_str());
    }
  }

  void EachStreamHasItsOwnQueueAndTrack() {
    BackendLoader other;
    const auto track = [](const ProfileResult& result) {
      return result.record.trace.tracks.back().name;
    };
    const RunSettings settings{.backends = {"cuda"}, .repeat = 1};
    const std::string first = track(OnGpu(Chain()));
    const std::string second = track(Profile(Read(Chain()), settings, other));
    QVERIFY(first.starts_with("stream "));
    QVERIFY(second.starts_with("stream "));
    VERIFY(first != second);
    const NDArray tensor = Cuda().Upload(Tensor("float32", {1, 2, 3, 4}), Cuda().pool());
    const PackedFunc kernel = Doubler(Cuda());
    kernel(tensor);
    const size_t done = driver_->log.size();
    other.Load("cuda").backend->config().sync();
    QCOMPARE(driver_->log.size(), done);
  }

  void AKernelIsOnItsStreamWithItsLaunchAndItsDetails() {
    for (const bool as_graph : {false, true}) {
      const ProfileResult result = OnGpu(Chain(), {.repeat = 3, .cuda_graph = as_graph});
      const Record saved = DecodeRecord(EncodeRecord(result.record));
      QCOMPARE(saved.run.value_or(RunInfo()).machine.gpu, "Test double with made-up times (sm_90)");
      const Trace& trace = saved.trace;
      QVERIFY(trace.problems.empty());
      VERIFY(trace.tracks.back().lanes.size() == 1);
      SliceArgs args(trace);
      int kernels = 0;
      for (SliceId slice = 0; slice < trace.size(); ++slice) {
        const bool is_kernel = trace.Category(slice) == category::kKernel;
        QCOMPARE(trace.Has(slice, slice_flag::kOnDevice),
                 is_kernel || trace.Category(slice) == category::kCopy);
        if (!is_kernel) continue;
        ++kernels;
        const SliceId launch = trace.LaunchOf(slice);
        QCOMPARE(trace.Name(launch), "launch " + (as_graph ? "graph" : trace.Name(slice)));
        VERIFY(trace.slices.start[slice] >= trace.slices.start[launch]);
        const Json details = Json::parse(args.Text(slice));
        VERIFY(details["registers per thread"] > 0);
        VERIFY(details["shared memory"] == 0);
        QCOMPARE(JsonText(details["grid"]), "[1,1,1]");
        // 32 blocks of one warp, or 16 of four, where there is room for 64 warps.
        VERIFY(details["block"][0] == (trace.Name(slice) == "plus" ? 8 : 128));
        VERIFY(details["theoretical occupancy %"] == (trace.Name(slice) == "plus" ? 50 : 100));
        QVERIFY(args.Value(slice, "shape").starts_with("float32[8], "));
      }
      QCOMPARE(kernels, 9);
      for (const CallSite& site : CallSites(saved)) {
        VERIFY(site.count == 3);
        VERIFY(site.backend == "cuda");
        VERIFY(site.is_transfer == site.name.starts_with("copy"));
      }
      const std::vector<FrameTime> times = FrameTimes(saved);
      const auto plus = std::ranges::find(saved.program.frames, "plus", &FrameRecord::function);
      QCOMPARE(times[plus - saved.program.frames.begin()].calls, 6);
    }
  }

  void CopiesGoWhereTheyAreNeeded_data() {
    QTest::addColumn<QString>("body");
    QTest::addColumn<QString>("plain");
    QTest::addColumn<QString>("replayed");
    QTest::newRow("once for all readers")
        << "a = twice(x)\nb = plus(a, x)\nreturn b"
        << "up twice plus wait down wait" << "up graph wait down wait";
    QTest::newRow("a constant")
        << "a = plus(x, R.const([1, 2, 3, 4, 5, 6, 7, 8], 'float32'))\nreturn a"
        << "up plus wait down wait" << "up graph wait down wait";
    QTest::newRow("a fallback") << "a = twice(x)\nb = on_cpu(a)\nc = plus(a, b)\nreturn (b, c)"
                                << "up twice wait down wait on_cpu up plus wait down wait"
                                << "up graph wait down wait on_cpu up graph wait down wait";
    QTest::newRow("two results") << "t = split(x)\na = plus(t[0], t[1])\nreturn a"
                                 << "up split plus wait down wait" << "up graph wait down wait";
    QTest::newRow("in place")
        << "a = twice(x)\nb = on_cpu(a)\nc = bump(a)\nd = on_cpu(a)\ne = bump(d)\nreturn (b, c, d, "
           "e)"
        << "up twice wait down wait on_cpu bump wait down wait on_cpu up bump wait down wait down "
           "down wait"
        << "up graph wait down wait on_cpu graph wait down wait on_cpu up graph wait down wait "
           "down down wait";
    QTest::newRow("a function") << "a = twice(x)\nb = M.inner(a)\nreturn b"
                                << "up twice wait down wait inner up twice wait down wait wait"
                                << "up graph wait down wait inner up twice wait down wait wait";
    for (const char* condition : {"True", "False"}) {
      QTest::newRow(condition)
          << QString(
                 "a = twice(x)\nif R.const(%1):\n  b = on_cpu(a)\nelse:\n  b "
                 "= plus(a, x)\nc = plus(a, b)\nreturn c")
                 .arg(condition)
          << (*condition == 'T' ? "up twice wait down wait on_cpu up plus wait down wait"
                                : "up twice up plus wait down wait up plus wait down wait")
          << (*condition == 'T' ? "up graph wait down wait on_cpu up graph wait down wait"
                                : "up graph up graph wait down wait up graph wait down wait");
    }
  }
  void CopiesGoWhereTheyAreNeeded() {
    QFETCH(QString, body);
    QFETCH(QString, plain);
    QFETCH(QString, replayed);
    for (const bool as_graph : {false, true}) {
      const ProfileResult result =
          OnGpu(Module(body.toStdString()), {.cuda_graph = as_graph, .check = true});
      QCOMPARE(Story(result.record.trace), (as_graph ? replayed : plain).toStdString());
      QVERIFY(Passed(result));
    }
  }

  void AFallbackIsNamedWithItsCause() {
    const ProfileResult result = OnGpu(Module("a = on_cpu(x)\nreturn a"));
    VERIFY_CONTAINS(Info(result).notes.back().message,
                    "on_cpu runs on llvm: not on cuda, as the scope wmma.accumulator of W");
    QVERIFY(Info(result).machine.gpu.empty());
  }

  void ALoneKernelTakesNumbersAndKeepsWhatItDoesNotWrite() {
    const ProfileResult result =
        OnGpu(KernelText("A: T.Buffer(8), E: T.Buffer(0), x: T.float32, y: T.float64, n: T.int32",
                         R"(data = T.allocate_const([1.0, 2.0, 4.0], "float32", [3])
K = T.Buffer(3, data=data)
for i in range(n): A[i] = K[i] * x + T.Cast("float32", y)
for i in range(n - 3): A[i] = 0.0)"),
              {.cuda_graph = true, .check = true, .keep_values = true, .dims = {{"n", 3}}});
    QVERIFY(Passed(result));
    QCOMPARE(Info(result).tensors.at(0).values->at(1),
             static_cast<float>(result.outputs[0]->Get(1)));
    QCOMPARE(FrameTimes(result.record).at(0).calls, 2);
  }

  void RepeatsAllocateAndCaptureNothing() {
    std::vector<std::map<std::string, int>> counts;
    for (const int repeat : {2, 12}) {
      init();
      OnGpu(Chain(), {.repeat = repeat, .cuda_graph = true});
      counts.push_back(driver_->calls);
    }
    for (const char* call : {"cuMemAlloc", "cuEventCreate", "cuStreamBeginCapture"})
      QCOMPARE(counts[1][call], counts[0][call]);
    QCOMPARE(counts[1]["cuStreamBeginCapture"], 2);  // With timers, and without.
  }

  void LaunchCostIsMeasuredBothWays() {
    const LaunchCosts costs =
        Info(OnGpu(Chain(), {.repeat = 4})).launch_costs.value_or(LaunchCosts());
    for (const LaunchCosts::Times& times : {costs.plain, costs.graph}) {
      VERIFY(times.wall_ns.size() == 4);
      VERIFY(times.launch_ns[0] > 0);
      VERIFY(times.launch_ns[0] < times.wall_ns[0]);
    }
    QCOMPARE(driver_->calls["cuGraphLaunch"], 1 + 4);
  }

  void GraphsAreCachedByShapeAndSeeNewValues() {
    driver_->event_resolution_ns = 1;
    const Program program = Read(Module("a = twice(x)\nb = twice(a)\nreturn b", "n"));
    RunInfo info{.settings = {.backends = {"cuda"}}};
    RunTimeline timeline;
    const Progress progress;
    CompiledProgram compiled(program.FindEntry(""), *loader_, info, timeline, progress);
    compiled.Place(std::vector<PackedValue>());
    const std::unique_ptr<VirtualMachine> vm = compiled.MakeMachine(Checks::kOff);
    const Ref<DeviceGraphsNode> graphs = vm->GetOrCreateExtension<DeviceGraphsNode>();
    graphs->SetMode(DeviceGraphsNode::Mode::kTimedReplay);
    const auto run = [&](const Numbers& values) {
      const NDArray input = Tensor("float32", values);
      return Values(vm->Run(std::array{PackedValue(input)}).As<NDArray>());
    };
    QCOMPARE(run({1, 2}), (Numbers{4, 8}));
    QCOMPARE(run({1, 2, 3}), (Numbers{4, 8, 12}));
    QCOMPARE(run({5, 6}), (Numbers{20, 24}));
    VERIFY(graphs->graph_count() == 2);
    VERIFY(driver_->calls["cuLaunchKernel"] == 4);
    const auto replays = graphs->TakeReplays();
    VERIFY_FAILS(replays[0].timers[1]->SyncAndGetElapsedNanos(), "launched again");
    // The double's times for the kernel and one event, on its own clock.
    QCOMPARE(replays[2].timers[1]->SyncAndGetElapsedNanos(),
             std::llround((2000 + 128 * 100 + 2000) * driver_->clock_rate));
  }

  void ASerialisedRunWaitsAfterEachCall() {
    OnGpu(Chain());
    const int waits = driver_->calls["cuStreamSynchronize"];
    init();
    OnGpu(Chain(), {.serialised = true});
    QCOMPARE(driver_->calls["cuStreamSynchronize"] - waits,
             2 * 7);  // Two copies and two waits too.
    VERIFY_FAILS(OnGpu(Chain(), {.serialised = true, .cuda_graph = true}), "cannot be serialised");
  }

  void FailuresHaveCudasMessageAndTheKernelsName() {
    driver_->memory_bytes = 80;
    VERIFY_FAILS(OnGpu(Chain()),
                 "CUDA: out of memory (CUDA_ERROR_OUT_OF_MEMORY) while allocating 32 B for a "
                 "result of twice");
    init();
    driver_->exhausted_call = "cuLaunchKernel";  // As when there is no room for local memory.
    VERIFY_FAILS(OnGpu(Chain()),
                 "(CUDA_ERROR_OUT_OF_MEMORY) while launching twice with a grid of 1 x 1 x 1");
    driver_->exhausted_call = "cuModuleLoadData";
    VERIFY_FAILS(OnGpu(Chain()), "(CUDA_ERROR_OUT_OF_MEMORY) while loading twice");
    init();
    driver_->faulting_function = "plus";
    VERIFY_FAILS(OnGpu(Chain()),
                 ": CUDA: illegal memory access (CUDA_ERROR_ILLEGAL_ADDRESS) while running plus");
  }

  void AGraphThatNobodyAskedForMayRunOutOfMemory() {
    // The least with which it runs at all has no room for a graph's own blocks.
    driver_->memory_bytes = 0;
    while (ErrorOf([&] { OnGpu(Chain()); }) != "no error") driver_->memory_bytes += 32;
    const RunInfo run = OnGpu(Chain()).record.run.value_or(RunInfo());
    QVERIFY(!run.launch_costs);
    VERIFY_CONTAINS(run.notes.at(0).message, "not compared with graphs: CUDA: out of memory");
    VERIFY_FAILS(OnGpu(Chain(), {.cuda_graph = true}), "out of memory");
  }

  void AFaultAfterTheFirstRunNamesTheKernelsInTheQueue() {
    const NDArray tensor = Cuda().Upload(Tensor("float32", {1, 2, 3, 4}), Cuda().pool());
    const PackedFunc first = Doubler(Cuda());
    const PackedFunc second = Cuda()
                                  .Compile(ReadKernel("@T.prim_func\ndef g(A: T.Buffer(4)):\n  "
                                                      "assert A[0] < 0.0, 'no'\n  A[0] = 0.0"),
                                           Checks::kOff)
                                  ->function();
    VERIFY_FAILS(first(Tensor("float32", {1, 2, 3, 4})), "was given a tensor on the host");
    first(tensor);
    second(tensor);
    VERIFY_FAILS(Cuda().config().sync(), "(CUDA_ERROR_LAUNCH_FAILED) while running one of f, g;");
  }

  void TheFirstRunChecksWhatCannotBeProved() {
    const auto run = [this](const std::string& body) {
      OnGpu(KernelText("A: T.Buffer(8), N: T.Buffer(8, 'int32')", body));
    };
    VERIFY_FAILS(run("for i in range(8): A[i + 1] = 0.0"),
                 "out-of-bounds access to A: index 8 is outside [0, 8)");
    VERIFY_FAILS(run("A[0] = 0.0\nfor i in range(8): N[i] = 5 // (N[i] - N[i])"), "test.py:4:");
    VERIFY_FAILS(run("assert A[0] > 1000.0, 'too small'\nA[0] = 0.0"),
                 "assertion failed: too small");
  }

  void AKernelThatOnlyAGpuCanRunDoesButCannotBeChecked() {
    const std::string text =
        KernelText("A: T.Buffer(8), B: T.Buffer(8)", R"(S = T.alloc_buffer(8, scope="shared")
for t in T.thread_binding(8, thread="threadIdx.x"):
  S[t] = T.Cast("float32", t)
  B[t] = S[7 - t])");
    QCOMPARE(Values(OnGpu(text).outputs.at(0)), (Numbers{7, 6, 5, 4, 3, 2, 1, 0}));
    VERIFY_FAILS(OnGpu(text, {.check = true}), "cannot be checked on reference: threads exchange");
    VERIFY_FAILS(
        OnGpu(QString::fromStdString(text).replace("threadIdx.x", "threadIdx.w").toStdString()),
        "which needs a GPU; and it is not on cuda, as CUDA has no thread index");
  }

  void AModelRunsAloneAndBesideALibrary() {
    const std::string path = ProjectFile("resources/examples/keywords.onnx");
    const std::vector<NDArray> expected =
        Profile(ReadOnnxModel(path, {}), {.repeat = 1}, *loader_).outputs;
    for (const std::vector<std::string>& backends :
         {std::vector<std::string>{"cuda"}, {"onednn", "cuda"}}) {
      const RunSettings settings{.backends = backends, .repeat = 1, .cuda_graph = true};
      const ProfileResult result =
          Profile(ReadOnnxModel(path, BindingsFor(settings, *loader_)), settings, *loader_);
      QVERIFY(CompareResults(result.outputs, expected).passed);
      std::set<std::string> used;
      for (const CallSite& site : CallSites(result.record)) used.insert(site.backend);
      QVERIFY(used == std::set(backends.begin(), backends.end()));
      if (backends.size() == 1) QCOMPARE(Story(result.record.trace), "up graph wait down wait");
    }
  }

  // Its verdicts on time depend on this machine's load, but for one that is far off.
  void TheCheckForARealGpuRunsAndCanFail() {
    const Scratch scratch;
    std::filesystem::create_directory(scratch.Path("in"));
    scratch.Write("in/chain.py", Chain());
    QProcess check;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("LD_PRELOAD", library_.c_str());
    environment.insert("ASAN_OPTIONS",
                       environment.value("ASAN_OPTIONS") + ":verify_asan_link_order=0");
    environment.insert("CUPTI_DOUBLE_DISAGREES", "1");
    check.setProcessEnvironment(environment);
    check.start(QCoreApplication::applicationDirPath() + "/loopscope_gpu_check",
                {"--inputs", scratch.Path("in").c_str(), "--out", scratch.Path("out").c_str(),
                 "--size=50", "--repeat=3"});
    QVERIFY(check.waitForFinished(300'000));
    const std::string report = check.readAllStandardOutput().toStdString();
    for (const char* line :
         {"PASS results: main of chain.py", "PASS graphs: chain.py replays to the same",
          " overhead: ", "FAIL timers: matmul_tanh", "PASS fixed cost: ", "PASS order: 0 of "})
      QVERIFY2(report.find(line) != report.npos, report.c_str());
    QCOMPARE(check.exitCode(), 1);
    VERIFY(
        DecodeRecord(ReadFile(scratch.Path("out/chain_graph.json"))).trace.launches.all().size() ==
        15);
  }
};
LOOPSCOPE_TEST(CudaDriverTest);

}  // namespace loopscope::test

#include "cuda_driver_test.moc"
