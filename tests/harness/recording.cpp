#include "tests/harness/recording.h"

#include <fmt/format.h>

namespace loopscope::test {

void Recording::Add(const std::string& category, const std::string& name, double start,
                    double length, const Json& args) {
  events_.push_back({{"ph", "X"},
                     {"cat", category},
                     {"name", name},
                     {"pid", 90},
                     {"tid", thread_},
                     {"ts", start},
                     {"dur", length},
                     {"args", args}});
}

void Recording::Step(int number, double start, double length) {
  Add("user_annotation", fmt::format("ProfilerStep#{}", number), start, length);
}

void Recording::Operator(const std::string& name, double start, double length, const Json& shape) {
  Add("cpu_op", name, start, length,
      shape.is_null() ? Json::object() : Json{{"Input Dims", shape}});
}

void Recording::Launch(const Work& work) {
  Json args{{"correlation", ++launches_}};
  if (work.launch >= 0)
    Add("cuda_runtime", work.bytes > 0 ? "cudaMemcpyAsync" : "cudaLaunchKernel", work.launch, 2,
        args);
  if (work.bytes > 0) args["bytes"] = work.bytes;
  Add(work.bytes > 0 ? "gpu_memcpy" : "kernel", work.name, work.start, work.length, args);
  events_.back().update({{"pid", work.device}, {"tid", work.stream}});
}

void Recording::Allocate(double time, int64_t address, int64_t bytes) {
  allocated_ += bytes;
  Add("cpu_instant_event", "[memory]", time, 0,
      {{"Addr", address},
       {"Bytes", bytes},
       {"Total Allocated", allocated_},
       {"Device Type", 1},
       {"Device Id", 0}});
  events_.back()["ph"] = "i";
  events_.back().erase("dur");
}

std::string Recording::Text() const {
  return JsonText({{"schemaVersion", 1},
                   {"distributedInfo", {{"rank", rank_}}},
                   {"deviceProperties", Json::array({{{"id", 0}, {"name", "Test GPU"}}})},
                   {"traceEvents", events_}});
}

std::string Training::Text() const {
  Recording recording(rank);
  double t = 1000;
  for (int step = 0; step <= steps; ++step) {
    const double more = step == 0 ? 2000 : loading_more + noise * step;
    recording.Step(step, t, 1000 + more);
    recording.Add("python_function", "train.py(10): forward", t + 5, 100);
    recording.Operator("aten::copy_", t + 10, 20);
    recording.Launch({"Memcpy HtoD", t + 12, t + 20, 50, 7, 1'000'000});
    recording.Operator("aten::mm", t + 40, 20, {{8, 4}, {4, 2}});
    recording.Allocate(t + 45, 1, 4096);
    recording.Launch({gemm, t + 50, t + 75, 300});
    recording.Operator("aten::relu", t + 70, 20);
    recording.Allocate(t + 75, 2, 512);
    recording.Launch({"<b>relu|", t + 80, t + 375, 50});
    recording.Allocate(t + 95, 1, -4096);
    recording.Operator("c10d::allreduce_", t + 108, 10);
    recording.Launch({"ncclDevKernel_AllReduce", t + 110, t + 525 - all_reduce, all_reduce, 9});
    recording.Operator("aten::item", t + 200, 330);
    recording.Add("cuda_runtime", "cudaStreamSynchronize", t + 205, 323);
    recording.Operator("aten::add", t + 560, 20);
    recording.Launch({"add", t + 570, t + 580, 20});
    recording.Allocate(t + 590, 2, -512);
    recording.Operator("load_batch", t + 600, 300 + more);
    t += more;
    recording.Operator("aten::mul", t + 900, 20);
    recording.Launch({"mul", t + 905, t + 910, 40});
    t += 1000;
  }
  recording.Step(steps + 1, t, 3);
  return recording.Text();
}

}  // namespace loopscope::test
