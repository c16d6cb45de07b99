#include <QLineEdit>
#include <random>

#include "support/file.h"
#include "tests/bench/bench_window.h"

namespace loopscope::bench {
namespace {

// Kernels of ten lines and five frames each, as TVM prints them.
std::string ManyKernels(int count) {
  std::string text = "@I.ir_module\nclass Module:\n";
  for (int i = 0; i < count; ++i) {
    text += fmt::format(R"(    @T.prim_func(private=True)
    def matmul{0}(A: T.Buffer((T.int64(8), T.int64({1})), "float32"), B: T.Buffer((T.int64({1}), T.int64(8)), "float32"), C: T.Buffer((T.int64(8), T.int64(8)), "float32")):
        for i0 in range(T.int64(8)):
            for i1, k in T.grid(T.int64(8), T.int64({1})):
                with T.block("matmul"):
                    v_i0, v_i1, v_k = T.axis.remap("SSR", [i0, i1, k])
                    T.reads(A[v_i0, v_k], B[v_k, v_i1])
                    with T.init():
                        C[v_i0, v_i1] = T.float32(0.0)
                    C[v_i0, v_i1] = C[v_i0, v_i1] + A[v_i0, v_k] * B[v_k, v_i1]
)",
                        i, 2 + i % 100);
  }
  return text;
}

// From writing the file until the new run is drawn.
void SaveToHeat(benchmark::State& state) {
  const BenchApplication application;
  BenchWindow shown;
  const std::string path = shown.Path("kernel.py");
  std::string source = ReadFile(LOOPSCOPE_SOURCE_DIR "/resources/examples/three_matmuls.py");
  WriteFile(path, source);
  shown.Run("open", {{"file", path}});
  shown.Run("run");
  std::vector<double> millis;
  while (state.KeepRunning()) {
    source.replace(source.find("N = "), 7, millis.size() % 2 == 0 ? "N = 192" : "N = 256");
    QEventLoop loop;
    QObject::connect(&shown.document(), &Document::RecordChanged, &loop, [&] {
      if (shown.document().record().run) loop.quit();
    });
    millis.push_back(NanosEach(1,
                               [&](int) {
                                 WriteFile(path, source);
                                 loop.exec();
                                 shown.Run("hottest");
                               }) /
                     1e6);
  }
  state.counters["median_ms"] = Percentile(millis, 50);
  state.counters["worst_ms"] = Percentile(millis, 100);
}
BENCHMARK(SaveToHeat)->Iterations(10)->Unit(benchmark::kMillisecond);

// From choosing a step, which is a new one each time, until its measured result is drawn.
void StepToResult(benchmark::State& state) {
  const BenchApplication application;
  BenchWindow shown;
  shown.Run("open", {{"example", "naive_matmul"}});
  shown.Run("run");
  shown.Run("try_steps", {{"step", "reorder k j"}});
  std::vector<double> millis;
  while (state.KeepRunning()) {
    const std::string step = fmt::format("split j {}", 16 * (millis.size() + 1));
    millis.push_back(shown.Run("try_steps", {{"step", step}}));
    shown.Run("undo_steps");
  }
  state.counters["median_ms"] = Percentile(millis, 50);
  state.counters["worst_ms"] = Percentile(millis, 100);
}
BENCHMARK(StepToResult)->Iterations(10)->Unit(benchmark::kMillisecond);

void TenThousandLines(benchmark::State& state) {
  const BenchApplication application;
  std::vector<double> millis;
  while (state.KeepRunning()) {
    BenchWindow shown;
    WriteFile(shown.Path("long.py"), ManyKernels(1000));
    millis.push_back(shown.Run("open", {{"file", shown.Path("long.py")}}));
  }
  state.counters["median_ms"] = Percentile(millis, 50);
  state.counters["worst_ms"] = Percentile(millis, 100);
}
BENCHMARK(TenThousandLines)->Iterations(10)->Unit(benchmark::kMillisecond);

// 100,000 frames beside 1,000, with the tree, the source and the icicle chart in view.
void ManyFrames(benchmark::State& state) {
  constexpr int kSelections = 200;
  const BenchApplication application;
  for (const int frames : {1000, 100'000}) {
    BenchWindow shown;
    const auto report = [&](const char* name, double millis) {
      state.counters[fmt::format("{}_{}_ms", name, frames)] = millis;
    };
    WriteFile(shown.Path("long.py"), ManyKernels(frames / 5));
    report("open", shown.Run("open", {{"file", shown.Path("long.py")}}));
    shown.Run("show", {{"view", "icicle"}});
    std::mt19937 random(1);
    std::vector<double> millis(kSelections);
    for (double& one : millis)
      one = shown.Run("select_frame", {{"line", 1 + random() % (size_t{2} * frames)}});
    report("select_p95", Percentile(millis, 95));
    for (const auto& [name, box] :
         {std::pair("filter", "frameFilter"), {"search", "icicleSearch"}}) {
      millis.clear();
      for (const char* text : {"m", "matmul1", "matmul19", "nothing", ""}) {
        millis.push_back(NanosEach(1,
                                   [&, name = box](int) {
                                     auto* edit =
                                         shown.window().findChild<QLineEdit*>(QLatin1String(name));
                                     edit->setText(QLatin1String(text));
                                     Q_EMIT edit->returnPressed();
                                     QCoreApplication::processEvents();
                                   }) /
                         1e6);
      }
      report(name, Percentile(millis, 100));
    }
  }
  while (state.KeepRunning()) {
  }
}
BENCHMARK(ManyFrames)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace loopscope::bench
