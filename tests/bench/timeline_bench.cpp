#include <random>

#include "support/file.h"
#include "tests/bench/bench_window.h"
#include "views/timeline/timeline_canvas.h"

namespace loopscope::bench {
namespace {

constexpr int kTracks = 14;
constexpr int kDepth = 4;
constexpr int kMeanMicros = 100;

// A launch inside a thread's innermost slice, and its kernel.
std::string LaunchText(int id, int64_t start) {
  return fmt::format(
      R"(,{{"ph":"X","cat":"cuda_runtime","name":"cudaLaunchKernel","pid":1,"tid":0,"ts":{0},"dur":1,"args":{{"correlation":{2}}}}},
{{"ph":"X","cat":"kernel","name":"gemm","pid":0,"tid":7,"ts":{1},"dur":8,"args":{{"device":0,"stream":7,"correlation":{2}}}}})",
      start, start + 50, id);
}

// Busy threads whose lanes fill the window, with slices of uneven lengths. The first of them keeps
// a GPU working.
void WriteBusyTrace(const std::string& path, int slices) {
  OutputFile file(path);
  std::mt19937 random(1);
  std::vector<int64_t> ends(kTracks);
  file.Write("[");
  for (int i = 0; i < slices / kDepth; ++i) {
    int64_t& start = ends[i % kTracks];
    const auto length = static_cast<int64_t>(10 + random() % (2 * kMeanMicros - 20));
    for (int depth = 0; depth < kDepth; ++depth) {
      file.Write(fmt::format(
          R"({}{{"ph":"X","name":"aten::operator_{}","pid":1,"tid":{},"ts":{},"dur":{}}})",
          i + depth > 0 ? ",\n" : "", random() % 500, i % kTracks, start + depth,
          length - int64_t{2} * depth));
    }
    if (i % kTracks == 0) file.Write(LaunchText(i + 1, start + kDepth));
    start += length + 1;
  }
  file.Write("]");
  file.Commit();
}

class BusyWindow : public BenchWindow {
 public:
  explicit BusyWindow(int slices) {
    const std::string path = Path("busy.json");
    WriteBusyTrace(path, slices);
    Run("open", {{"file", path}});
    Run("size", {{"width", 1920}, {"height", 1080}});
    Run("toggle_details");
    if (window().workspace().timeline().scene().guides->loads.empty())
      throw std::logic_error("the trace has no row of a GPU's load");
  }

  // From the whole trace in to twenty slices a lane, and out again, panning all the while.
  double ReplotMillis(int frame, int frames) {
    auto& canvas = static_cast<TimelineCanvas&>(*window().workspace().timeline().canvas());
    const auto whole = static_cast<double>(document().trace().end_time);
    const double phase = static_cast<double>(frame) / frames;
    const double width = whole * std::pow(20e3 * kMeanMicros / whole, 1 - std::abs(2 * phase - 1));
    const double begin = (whole - width) * phase;
    return NanosEach(1,
                     [&](int) {
                       canvas.SetRange(begin, begin + width);
                       // One round draws the plot, and the next puts it and the overview on the
                       // screen.
                       QCoreApplication::processEvents();
                       QCoreApplication::processEvents();
                     }) /
           1e6;
  }

  // Until the count is there.
  double SearchMillis(const char* text) {
    QEventLoop loop;
    QObject::connect(&document().search(), &SearchModel::Changed, &loop, &QEventLoop::quit);
    const double nanos = NanosEach(1, [&](int) {
      window().commands().Run("search", {{"text", text}});
      loop.exec();
    });
    Run("search", {{"text", ""}});
    return nanos / 1e6;
  }
};

void Timeline(benchmark::State& state) {
  constexpr int kFrames = 600;
  const BenchApplication application;
  BusyWindow large(10'000'000);
  BusyWindow small(100'000);
  while (state.KeepRunning()) {
    std::vector<double> large_millis;
    std::vector<double> small_millis;
    for (int frame = 0; frame < kFrames; ++frame) {
      large_millis.push_back(large.ReplotMillis(frame, kFrames));
      small_millis.push_back(small.ReplotMillis(frame, kFrames));
    }
    state.counters["replot_10M_p95_ms"] = Percentile(large_millis, 95);
    state.counters["replot_100k_p95_ms"] = Percentile(small_millis, 95);
    state.counters["ratio"] = Percentile(large_millis, 95) / Percentile(small_millis, 95);
    state.counters["search_all_ms"] = large.SearchMillis("operator");
    state.counters["search_rare_ms"] = large.SearchMillis("_499");
  }
}
BENCHMARK(Timeline)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace loopscope::bench
