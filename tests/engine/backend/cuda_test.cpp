#include <QProcess>
#include <QTest>

#include "backend/cuda_c/cuda_source.h"
#include "frontend/onnx/reader.h"
#include "frontend/tvmscript/reader.h"
#include "ir/make_expr.h"
#include "passes/bound_loop.h"
#include "profiler/compare_results.h"
#include "profiler/inputs.h"
#include "support/file.h"
#include "tests/harness/gpu/simulator.h"
#include "tests/harness/harness.h"
#include "tests/harness/program.h"

namespace loopscope::test {

// What can be shown of the generated CUDA without a GPU.
class CudaTest : public QObject {
  Q_OBJECT

  static Program Scheduled() { return Read(ReadFile(ProjectFile("tests/fixtures/dlight.tvms"))); }
  static Program Example(const std::string& path) {
    const Bindings bindings{.target = ops::Target::kGpu};
    return path.ends_with(".onnx") ? ReadOnnxModel(ProjectFile(path), bindings)
                                   : ReadTVMScript(ReadFile(ProjectFile(path)), path, bindings);
  }
  static std::vector<Entry> Kernels(const Program& program) {
    std::vector<Entry> entries = program.Entries();
    std::erase_if(entries,
                  [](const Entry& one) { return one.function.As<PrimFuncNode>() == nullptr; });
    return entries;
  }
  static std::vector<Entry> AllKernels() {
    std::vector<Entry> all = Kernels(Scheduled());
    for (const char* path :
         {"resources/examples/convnet.py", "resources/examples/matmul.py",
          "resources/examples/three_matmuls.py", "resources/examples/keywords.onnx",
          "tests/fixtures/tvm/assortment/operators.tvms"})
      std::ranges::copy(Kernels(Example(path)), std::back_inserter(all));
    return all;
  }

  static std::vector<NDArray> ResultsOn(Backend& backend, const Entry& entry, Checks checks) {
    const RunInputs inputs(entry, {});
    RetValue ignored;
    backend.Compile(Downcast<PrimFunc>(entry.function), checks)
        ->function()
        .CallPacked(inputs.args(), &ignored);
    return inputs.Results({});
  }

  // In both orders of threads and blocks.
  static bool Agrees(GpuSimulator& simulator, const Entry& entry) {
    const std::vector<NDArray> expected = ResultsOn(Backends().reference(), entry, Checks::kOn);
    return std::ranges::all_of(std::array{false, true}, [&](bool backward) {
      simulator.runs_backward = backward;
      return CompareResults(ResultsOn(simulator, entry, Checks::kOff), expected).passed;
    });
  }

  static std::string Launches(const std::string& parameters, const std::string& body) {
    return LaunchesOf(ReadKernel(KernelText(parameters, body)));
  }
  static std::string LaunchesOf(const PrimFunc& kernel) {
    std::string text;
    for (const cuda_c::CudaLaunch& launch : cuda_c::WriteCudaSource(kernel).launches)
      text += fmt::format("{}x{} ", ConstantInt(launch.grid[0]).value_or(-1), launch.block[0]);
    return text;
  }

 private Q_SLOTS:
  void KernelsThatTvmScheduledAgreeWithReference() {
    const std::vector<Entry> kernels = Kernels(Scheduled());
    QCOMPARE(kernels.size(), 26);
    GpuSimulator simulator;
    for (const Entry& kernel : kernels) {
      QVERIFY(HasBoundLoop(Downcast<PrimFunc>(kernel.function)->body));
      QVERIFY2(Agrees(simulator, kernel), kernel.name.c_str());
    }
  }

  void ExamplesAndOperatorsAgree() {
    GpuSimulator simulator;
    const std::vector<Entry> kernels = AllKernels();
    for (const Entry& kernel : std::span(kernels).subspan(Kernels(Scheduled()).size()))
      QVERIFY2(Agrees(simulator, kernel), kernel.name.c_str());
  }

  // The oracle has the CPU's schedule, so this judges the GPU's as well as its code.
  void DefaultSchedulesAgreeWithThoseOfTheCpu_data() {
    QTest::addColumn<QString>("call");
    QTest::addColumn<Shape>("a");
    QTest::addColumn<Shape>("b");
    QTest::addColumn<QString>("launch");
    const auto row = [](const char* call, const Shape& a, const Shape& b, const char* launch) {
      QTest::addRow("%s %s", call, launch) << call << a << b << launch;
    };
    row("R.add(a, b)", {3, 50}, {50}, "2x128 ");
    row("R.matmul(a, b)", {64, 32}, {32, 64}, "16x256 ");
    row("R.nn.relu(R.matmul(a, b))", {24, 66, 17}, {24, 17, 65}, "96x256 ");
    row("R.matmul(a, b)", {11, 70, 19}, {11, 19, 65}, "99x256 ");
    row("R.matmul(a, b)", {1, 300}, {300, 7}, "7x128 ");
    row("R.matmul(a, b)", {5, 9}, {9, 7}, "1x35 ");
    row("R.nn.conv2d(a, b, strides=[2, 2], padding=[1, 1])", {1, 3, 17, 17}, {20, 3, 3, 3},
        "12x256 ");
    row("R.nn.conv2d(a, b, groups=4)", {1, 4, 9, 9}, {4, 1, 3, 3}, "2x128 ");
    row("R.max(R.multiply(a, b), axis=[0, 2])", {3, 4, 128}, {1}, "4x128 ");
    row("R.sum(R.multiply(a, b))", {1000}, {1}, "1x128 ");
  }
  void DefaultSchedulesAgreeWithThoseOfTheCpu() {
    QFETCH(QString, call);
    QFETCH(Shape, a);
    QFETCH(Shape, b);
    QFETCH(QString, launch);
    const std::string text =
        GraphText({{"a", a}, {"b", b}}, "y = " + call.toStdString() + "\nreturn y");
    const std::vector<NDArray> expected = RunOnce(text, {.backends = {"reference"}}).outputs;
    const Program program = ReadTVMScript(text, "test.py", {.target = ops::Target::kGpu});
    std::string launches;
    for (const Entry& kernel : Kernels(program))
      launches += LaunchesOf(Downcast<PrimFunc>(kernel.function));
    VERIFY_CONTAINS(" " + launches, " " + launch.toStdString());
    BackendLoader loader;
    auto* simulator =
        static_cast<GpuSimulator*>(loader.Add(std::make_unique<GpuSimulator>()).backend);
    for (const bool backward : {false, true}) {
      simulator->runs_backward = backward;
      const RunSettings settings{.backends = {"simulator"}, .repeat = 1};
      const ProfileResult result = Profile(program, settings, loader);
      QVERIFY(CompareResults(result.outputs, expected).passed);
    }
    QVERIFY(CompareResults(Profile(program, {.repeat = 1}, loader).outputs, expected).passed);
  }

  void RemovingAnyBarrierOfAProductIsNoticed() {
    for (const char* name : {"matmul", "transpose", "vector_by_matrix"}) {
      const Entry kernel = Scheduled().FindEntry(name);
      const std::string text =
          cuda_c::WriteCudaSource(Downcast<PrimFunc>(kernel.function)).listing.text;
      const std::string barrier = "__syncthreads();";
      QVERIFY(text.find(barrier) != std::string::npos);
      int needless = 0;
      for (size_t at = text.find(barrier); at != std::string::npos;
           at = text.find(barrier, at + 1)) {
        GpuSimulator simulator;
        simulator.edit = [&](std::string& source) { source.erase(at, barrier.size()); };
        needless += Agrees(simulator, kernel) ? 1 : 0;
      }
      // The last of a tree, after which only the thread that wrote reads.
      QCOMPARE(needless, kernel.name == "vector_by_matrix" ? 1 : 0);
    }
  }

  void ThreadsThatExchangeValuesGetTheirBarriers() {
    const PrimFunc kernel =
        ReadKernel(KernelText("A: T.Buffer(8)", R"(S = T.alloc_buffer(8, scope="shared")
mine = T.alloc_buffer(1, scope="local")
for t in T.thread_binding(8, thread="threadIdx.x"):
  mine[0] = A[t]
  for turn in range(3):
    S[t] = mine[0]
    mine[0] = S[(t + 1) % 8]
  A[t] = mine[0])"));
    for (const bool backward : {false, true}) {
      GpuSimulator simulator;
      simulator.runs_backward = backward;
      const NDArray values = Tensor("float32", {0, 1, 2, 3, 4, 5, 6, 7});
      simulator.Compile(kernel, Checks::kOff)->function()(values);
      QCOMPARE(Values(values), (Numbers{3, 4, 5, 6, 7, 0, 1, 2}));
    }
  }

  void SoDoThoseThatUseGlobalMemory() {
    const PrimFunc kernel =
        ReadKernel(KernelText("A: T.Buffer(4), B: T.Buffer(4), C: T.Buffer(4)",
                              R"(for b in T.thread_binding(1, thread="blockIdx.x"):
  for t in T.thread_binding(4, thread="threadIdx.x"):
    B[t] = A[t]
  for t in T.thread_binding(4, thread="threadIdx.x"):
    C[t] = B[3 - t])"));
    VERIFY_CONTAINS(cuda_c::WriteCudaSource(kernel).listing.text, "float* __restrict__ A");
    VERIFY_CONTAINS(cuda_c::WriteCudaSource(kernel).listing.text, "float* B");
    GpuSimulator simulator;
    const NDArray result = Tensor("float32", {0, 0, 0, 0});
    simulator.Compile(kernel, Checks::kOff)
        ->function()(Tensor("float32", {1, 2, 3, 4}), Tensor("float32", {0, 0, 0, 0}), result);
    QCOMPARE(Values(result), (Numbers{4, 3, 2, 1}));
  }

  void OnlyIndependentLoopsGetThreads() {
    const std::string buffers = "A: T.Buffer((64, 64)), B: T.Buffer(4096)";
    QCOMPARE(Launches(buffers, "for i, j in T.grid(64, 64): B[i * 64 + j] = A[j, i]"), "32x128 ");
    QCOMPARE(Launches(buffers, "for k, i in T.grid(64, 50): B[i] += A[k, i]"), "1x50 ");
    QCOMPARE(Launches(buffers, "for i, j in T.grid(64, 64): B[i * 32 + j] += A[j, i]"), "1x1 ");
    QCOMPARE(
        Launches(buffers, "for i in range(63): B[i + 1] = B[i]\nfor i in range(9): B[i] = 0.0"),
        "1x1 1x9 ");
  }

  void WhatAGpuCannotDoIsNamed() {
    const auto loop = [](const char* var, int extent, const char* tag) {
      return fmt::format("for {} in T.thread_binding({}, thread='{}'):", var, extent, tag);
    };
    VERIFY_FAILS(Launches("A: T.Buffer(2000)", loop("t", 2000, "threadIdx.x") + " A[t] = 0.0"),
                 "2000 threads");
    VERIFY_FAILS(Launches("A: T.Buffer(65)", loop("t", 65, "threadIdx.z") + " A[t] = 0.0"),
                 "threadIdx.z cannot have an extent over 64");
    VERIFY_FAILS(Launches("A: T.Buffer(70000)", loop("b", 70000, "blockIdx.y") + " A[b] = 0.0"),
                 "blockIdx.y cannot have an extent over 65535");
    VERIFY_FAILS(
        Launches("A: T.Buffer(4)", loop("b", 1, "blockIdx.x") + "\n  G = T.decl_buffer(4)\n  " +
                                       loop("t", 4, "threadIdx.x") + " A[t] = G[t]"),
        "its scope must be shared");
    VERIFY_FAILS(Launches("A: T.Buffer(4)",
                          "for i in range(2):\n  " + loop("b", 4, "blockIdx.x") + " A[b] = 0.0"),
                 "inside a plain loop");
    VERIFY_FAILS(Launches("A: T.Buffer(4)", "W = T.alloc_buffer(4, scope='wmma.accumulator')\n" +
                                                loop("t", 4, "threadIdx.x") + " A[t] = W[t]"),
                 "the scope wmma.accumulator of W");
    VERIFY_FAILS(
        Launches("A: T.Buffer(20000)", "S = T.alloc_buffer(20000, scope='shared')\n" +
                                           loop("t", 4, "threadIdx.x") +
                                           "\n  S[t * 6000] = A[t]\n  A[t] = S[19999 - t]"),
        ": with S, a block needs 80000 bytes");
  }

  void SharedArraysAreCountedWithTheirPadding() {
    const auto kernel = [](int floats) {
      return ReadKernel(KernelText("A: T.Buffer(12288), B: T.Buffer(12288)",
                                   fmt::format(R"(for b in T.thread_binding(1, thread="blockIdx.x"):
  S = T.alloc_shared((1,))
  U = T.alloc_shared((1,))
  W = T.alloc_shared(({0},))
  for t in T.thread_binding(2, thread="threadIdx.x"):
    for k in range({0} // 2): W[k * 2 + t] = A[k * 2 + t]
  for t in T.thread_binding(1, thread="threadIdx.x"):
    S[0] = A[0]
    U[0] = A[1]
  for t in T.thread_binding(2, thread="threadIdx.x"):
    for k in range({0} // 2): B[k * 2 + t] = W[{0} - 1 - k * 2 - t] + S[0] + U[0])",
                                               floats)));
    };
    VERIFY_FAILS(LaunchesOf(kernel(12286)),
                 "needs 49172 bytes of shared memory, and the limit is 49152");
    VERIFY_FAILS(LaunchesOf(kernel(12282)), "bytes of shared memory");
    QCOMPARE(LaunchesOf(kernel(12280)), "1x2 ");
    if (Backend* cuda = Backends().Load("cuda").loaded)
      VERIFY(cuda->CompileAhead(kernel(12280), "sm_90").functions.at(0).shared_bytes > 49136);
  }

  void AnArrayOfVectorsHasRoomForEveryLane() {
    const Entry kernel =
        Read(KernelText("A: T.Buffer(8, 'int32')", R"(G = T.decl_buffer((2,), "int32x4")
for t in T.thread_binding(2, thread="threadIdx.x"):
  L = T.alloc_local((3,), "int32x4")
  for i in range(3): L[i] = A[t * 4:t * 4 + 4] + i
  G[t] = L[0] * L[2]
  A[t * 4:t * 4 + 4] = G[t])"))
            .FindEntry("");
    VERIFY_CONTAINS(cuda_c::WriteCudaSource(Downcast<PrimFunc>(kernel.function)).listing.text,
                    "int L_0[12];");
    GpuSimulator simulator;
    QVERIFY(Agrees(simulator, kernel));
  }

  void TheSimulatorTakesTheLibertiesOfNvrtc() {
    GpuSimulator simulator;
    const NDArray integers = Tensor("int32", {INT32_MAX});
    // 4097 squared needs 25 bits, so only a fused operation keeps its last one.
    const NDArray reals = Tensor("float32", {4097, -16785408});
    simulator
        .Compile(ReadKernel(KernelText(
                     "N: T.Buffer(1, 'int32'), A: T.Buffer(2)",
                     "N[0] = T.Select(N[0] + 1 > N[0], 1, 0)\nA[0] = A[0] * A[0] + A[1]")),
                 Checks::kOff)
        ->function()(integers, reals);
    QCOMPARE(integers->Get(0), 1);
    if (__builtin_cpu_supports("fma")) QCOMPARE(reals->Get(0), 1);
  }

  void NvrtcFindsItsBuiltinsWithoutTheLoadersCache() {
    if (Backends().Load("cuda").loaded == nullptr) QSKIP("this build has no CUDA toolkit");
    const Outcome outcome = LoopscopeUnder(
        {"env", "-u", "LD_LIBRARY_PATH", "/lib64/ld-linux-x86-64.so.2", "--inhibit-cache"},
        {"frames", ProjectFile("resources/examples/matmul.py"), "--cuda", "sm_90", "--json"});
    QVERIFY2(outcome.json()["kernels"][0].contains("ptx"), outcome.err.c_str());
  }

  void TheCheckForARealGpuFindsNvrtcWhereverItIsInstalled() {
    const Scratch scratch;
    const std::vector<std::string> folders{"toolkit/lib", "python/nvidia/cu13/lib",
                                           "python/nvidia/cuda_nvrtc/lib"};
    for (const std::string& folder : folders) {
      std::filesystem::create_directories(scratch.Path(folder));
      scratch.Write(folder + "/libnvrtc.so.13", "");
    }
    std::filesystem::copy(ProjectFile("tests/gpu/run"), scratch.Path("run"));
    std::filesystem::permissions(
        scratch.Write("loopscope_gpu_check", "#!/bin/sh\necho $LD_LIBRARY_PATH\n"),
        std::filesystem::perms::owner_all);
    QProcess run;
    run.start("env",
              {("CUDA_HOME=" + scratch.Path("toolkit")).c_str(),
               ("PYTHONPATH=" + scratch.Path("python")).c_str(), scratch.Path("run").c_str()});
    QVERIFY(run.waitForFinished());
    const std::string path = run.readAllStandardOutput().toStdString();
    for (const std::string& folder : folders) VERIFY_CONTAINS(path, ":" + scratch.Path(folder));
  }

  void EveryKernelCompilesWithNvrtc() {
    Backend* cuda = Backends().Load("cuda").loaded;
    if (cuda == nullptr) QSKIP("this build has no CUDA toolkit");
    for (const Entry& kernel : AllKernels()) {
      for (const char* architecture : {"sm_80", "sm_90"})
        QVERIFY2(cuda->CompileAhead(Downcast<PrimFunc>(kernel.function), architecture)
                         .functions.at(0)
                         .registers > 0,
                 kernel.name.c_str());
    }
    const auto matmul = Downcast<PrimFunc>(Scheduled().FindEntry("matmul").function);
    const Listing ptx = cuda->CompileAhead(matmul, "sm_90").listings.back();
    const auto product =
        std::ranges::count(std::string_view(ptx.text).substr(0, ptx.text.find("fma.rn")), '\n');
    VERIFY_CONTAINS(QString::fromStdString(Scheduled().source)
                        .split('\n')
                        .at(ptx.lines.at(product) - 1)
                        .toStdString(),
                    "_shared[T.int64(0), v1, v3] * ");
    for (const char* name : {"matmul", "matmul_even", "matmul_batched", "linear_relu"}) {
      const auto kernel = Downcast<PrimFunc>(Scheduled().FindEntry(name).function);
      const DeviceFunction launch = cuda->CompileAhead(kernel, "sm_90").functions.at(0);
      QCOMPARE(launch.shared_bytes, (32 + 64) * 16 * 4);  // One tile of each operand.
      QCOMPARE(launch.local_bytes, 0);                    // Each thread's sums fit in registers.
    }
    VERIFY_FAILS(cuda->CompileAhead(matmul, "sm_7"), "no architecture sm_7");
  }
};
LOOPSCOPE_TEST(CudaTest);

}  // namespace loopscope::test

#include "cuda_test.moc"
