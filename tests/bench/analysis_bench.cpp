#include <random>

#include "analysis/comparison.h"
#include "analysis/critical_path.h"
#include "analysis/durations.h"
#include "analysis/flame_tree.h"
#include "analysis/memory_use.h"
#include "analysis/overview.h"
#include "analysis/rank_summary.h"
#include "analysis/summary.h"
#include "formats/trace_files.h"
#include "support/file.h"
#include "support/parallel.h"
#include "tests/bench/bench_window.h"

namespace loopscope::bench {
namespace {

// Ten million slices in 2,000 steps, and two million memory events. Each call is a Python frame,
// two operators with shapes, a launch and a kernel.
void WriteTraining(const std::string& path) {
  constexpr int kSteps = 2000;
  constexpr int kCalls = 1000;
  constexpr int64_t kCallMicros = 40;
  OutputFile file(path);
  std::mt19937 random(1);
  const auto write = [&](std::string_view category, std::string_view name, int64_t start,
                         int64_t length, std::string_view args) {
    const bool is_kernel = category == "kernel";
    file.Write(
        fmt::format(
            R"({{"ph":"{}","cat":"{}","name":"{}","pid":{},"tid":7,"ts":{},"dur":{},"args":{{{}}}}},)",
            length > 0 ? "X" : "i", category, name, is_kernel ? 0 : 9, start, length, args) +
        "\n");
  };
  file.Write("[");
  for (int64_t id = 0; id < int64_t{kSteps} * kCalls; ++id) {
    const int64_t time = 1 + id * kCallMicros;
    const int64_t call = id % kCalls;
    const std::string shape = fmt::format(R"("Input Dims":[[{},64],[64,64]])", call % 7);
    const std::string link = fmt::format(R"("correlation":{})", id + 1);
    if (call == 0)
      write("user_annotation", fmt::format("ProfilerStep#{}", id / kCalls), time,
            kCalls * kCallMicros, "");
    write("python_function", fmt::format("model.py({}): forward", call % 200), time + 1, 30, "");
    write("cpu_op", fmt::format("aten::outer_{}", call % 100), time + 2, 25, shape);
    write("cpu_op", fmt::format("aten::inner_{}", call % 100), time + 3,
          10 + static_cast<int64_t>(random() % 10), shape);
    write("cpu_instant_event", "[memory]", time + 4, 0,
          fmt::format(R"("Addr":{},"Bytes":{},"Device Type":1,"Device Id":0)", call % 500,
                      call < 500 ? 512 : -512));
    write("cuda_runtime", "cudaLaunchKernel", time + 5, 4, link);
    write("kernel",
          call % 100 == 0 ? "ncclDevKernel_AllReduce" : fmt::format("kernel_{}", call % 100),
          time + 12, 1 + static_cast<int64_t>(random() % 38), link);
  }
  file.Write("]");
  file.Commit();
}

// Each figure is from the bare trace, and so includes finding its steps and GPUs if it needs them.
void Analyses(benchmark::State& state) {
  const QTemporaryDir folder;
  const std::string path = folder.filePath(QStringLiteral("training.json")).toStdString();
  WriteTraining(path);
  const Trace trace = ReadTraceFiles(std::array{std::filesystem::path(path)});
  const Analysis baseline(trace);
  const auto time_bare = [&](const char* name, const auto& work) {
    std::vector<double> millis(3);
    for (double& one : millis) one = NanosEach(1, [&](int) { work(); }) / 1e6;
    state.counters[fmt::format("{}_ms", name)] = SpreadOf(millis).median;
  };
  const auto time = [&](const char* name, const auto& work) {
    time_bare(name, [&] { work(Analysis(trace)); });
  };
  const auto rows = [&](GroupBy group_by) {
    Summary summary(group_by, true);
    summary.Add(trace);
    return summary.Rows();
  };
  while (state.KeepRunning()) {
    time("steps", [](const Analysis& one) { StatisticsOf(one.steps()); });
    time("overview", [](const Analysis& one) { MakeOverview(one, 12); });
    time_bare("by_name", [&] { rows(GroupBy::kName); });
    time_bare("by_shape", [&] { rows(GroupBy::kShape); });
    time_bare("histogram", [&] {
      Durations(trace, SlicesOfRow(trace, GroupBy::kName, {"cudaLaunchKernel"}, nullptr)).At(1);
    });
    time("gpu", [](const Analysis& one) {
      ReportGpus(one, 200);
      CriticalPath(one, one.MedianStep());
    });
    time("flame", [](const Analysis& one) {
      FlameTree(one, {.of_gpu = true, .is_bottom_up = true}).nodes();
    });
    time("flame_against", [&](const Analysis& one) { FlameTree(one, {}, &baseline).nodes(); });
    time("memory", [](const Analysis& one) { FindMemoryUse(one); });
    time("ranks", [](const Analysis& one) {
      RankSummary summary;
      summary.Add(one);
      summary.Report();
    });
    time_bare("compare", [&] {
      std::array<std::optional<Analysis>, 2> sides;
      InParallel(sides.size(), [&](size_t side) { sides[side].emplace(trace); });
      CompareTraces(*sides[kBefore], *sides[kAfter]);
    });
  }
}
BENCHMARK(Analyses)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace loopscope::bench
