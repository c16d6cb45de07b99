#include "analysis/efficiency/efficiency.h"
#include "analysis/flame_tree.h"
#include "analysis/ownership/module_times.h"
#include "formats/trace_files.h"
#include "tests/harness/harness.h"
#include "tests/harness/recording.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

class OwnershipTest : public QObject {
  Q_OBJECT

  // An operator of 8 µs that launches one kernel. `thread_id` makes it a backward node.
  static void Node(Recording& recording, double time, double length, int sequence,
                   int thread_id = 0) {
    recording.Add("cpu_op",
                  thread_id != 0 ? "autograd::engine::evaluate_function: MmBackward0" : "aten::mm",
                  time, 8, {{"Sequence number", sequence}, {"Fwd thread id", thread_id}});
    recording.Launch({"gemm", time + 1, 1000 + 10 * time, length});
  }
  static void Module(Recording& recording, const std::string& name, double time, double length) {
    recording.Add("python_function", "nn.Module: " + name, time, length);
  }

  // "path forward backward recomputed", in microseconds.
  static Lines ModuleLines(const Trace& trace) {
    const Analysis analysis(trace);
    const ModuleTimes times(analysis);
    Lines lines;
    for (int32_t index = 0; const ModuleTime& time : times.modules())
      lines.push_back(fmt::format("{} {} {} {}", analysis.ownership().PathOf(index++),
                                  time.forward_ns / 1000, time.backward_ns / 1000,
                                  time.recomputed_ns / 1000));
    return lines;
  }

  // Graphs of a matrix product and an activation, for these batch sizes.
  static std::string Captures(const std::vector<int>& sizes, bool names_sizes) {
    Recording recording;
    for (double time = 1; const int size : sizes) {
      if (names_sizes)
        recording.Add("user_annotation", fmt::format("capture_{}_FULL", size), time, 90);
      recording.Add("cuda_runtime", "cudaStreamBeginCapture", time + 1, 1);
      Module(recording, "Linear_0", time + 5, 30);
      recording.Operator("aten::mm", time + 10, 10,
                         Json::parse(fmt::format("[[{},4],[4,2]]", size)));
      recording.Add("cuda_runtime", "cudaLaunchKernel", time + 11, 5);
      recording.Add("cuda_driver", "cuLaunchKernel", time + 12, 2);
      recording.Operator("aten::relu", time + 40, 10);
      recording.Add("cuda_runtime", "cudaLaunchKernel", time + 41, 2);
      recording.Add("cuda_runtime", "cudaStreamEndCapture", time + 60, 1);
      time += 100;
    }
    return recording.Text();
  }

  // "operator shapes calls" of two replays for 30 tokens.
  static Lines JoinedRows(const std::string& captures,
                          const Lines& kernels = {"gemm", "elementwise_kernel"}) {
    Json replays = Json::parse(Recording().Text());
    for (int step = 0; step < 2; ++step) {
      const auto add = [&](const char* category, const std::string& name, int pid, int start,
                           int length) {
        replays["traceEvents"].push_back(
            {{"ph", "X"},
             {"cat", category},
             {"name", name},
             {"pid", pid},
             {"tid", pid},
             {"ts", 1000 + 100 * step + start},
             {"dur", length},
             {"args", {{"correlation", pid == 0 || start > 0 ? step + 1 : 0}}}});
      };
      add("user_annotation", "execute_context_0(0)_generation_30(30)", 90, 0, 90);
      add("cuda_runtime", "cudaGraphLaunch", 90, 1, 5);
      for (int start = 10; const std::string& kernel : kernels)
        add("kernel", kernel, 0, start += 10, 9);
    }
    const Scratch scratch;
    const std::vector<std::filesystem::path> files{scratch.Write("capture.json", captures),
                                                   scratch.Write("replay.json", JsonText(replays))};
    const Trace trace = ReadTraceFiles(files);
    const Analysis analysis(trace);
    Lines lines{fmt::format("{} rank", analysis.ranks().size())};
    for (const OperatorRow& row : MeasureEfficiency(analysis).operators)
      lines.push_back(fmt::format("{} {} {}", row.name, row.dims, row.calls));
    return lines;
  }

 private Q_SLOTS:
  static void BackwardWorkGoesToTheLastOperatorWithItsNumber() {
    Recording recording;
    Module(recording, "Net_0", 1, 60);
    Module(recording, "Frozen_0", 2, 15);
    Node(recording, 3, 1, 7);
    Module(recording, "Linear_0", 20, 15);
    Node(recording, 21, 2, 7);
    recording.OnThread(91);
    Node(recording, 100, 40, 7, 1);
    Node(recording, 110, 50, 3, 1);
    const Trace trace = TraceOf(recording.Text());
    QCOMPARE(ModuleLines(trace),
             (Lines{"Net_0 3 40 0", "Net_0/Frozen_0 1 0 0", "Net_0/Linear_0 2 40 0"}));
    const Analysis analysis(trace);
    QCOMPARE(ModuleTimes(analysis).unowned_ns().at(static_cast<size_t>(Unowned::kUnlinkedBackward)),
             50'000);
    const auto under_linear = [&](bool is_by_module) {
      const FlameTree tree(analysis, {.of_gpu = true, .is_by_module = is_by_module});
      return tree.TimeUnder(tree.Matching("Linear_0"));
    };
    QCOMPARE(under_linear(false), 2000);
    QCOMPARE(under_linear(true), 42'000);
  }

  // Reentrant checkpointing makes new nodes on the backward thread, whose numbers repeat others.
  static void RecomputedModulesKeepTheirPlace() {
    Recording recording;
    Module(recording, "Net_0", 1, 60);
    Module(recording, "Stem_0", 2, 15);
    Node(recording, 3, 1, 0);
    recording.Add("cpu_op", "CheckpointFunction", 19, 30,
                  {{"Sequence number", 1}, {"Fwd thread id", 0}});
    Module(recording, "Block_0", 20, 15);
    recording.Launch({"gemm", 21, 1200, 2});
    recording.OnThread(91);
    recording.Add("cpu_op", "autograd::engine::evaluate_function: CheckpointFunctionBackward", 100,
                  50, {{"Sequence number", 1}, {"Fwd thread id", 1}});
    Module(recording, "Block_0", 101, 15);
    Node(recording, 102, 3, 0);
    Node(recording, 120, 10, 0, 2);
    Node(recording, 160, 20, 0, 1);
    QCOMPARE(ModuleLines(TraceOf(recording.Text())),
             (Lines{"Net_0 3 33 3", "Net_0/Stem_0 1 20 0", "Net_0/Block_0 2 13 3"}));
  }

  static void AGradientOfAGradientIsNotRecomputation() {
    Recording recording;
    for (int node = 0; node < 8; ++node) Node(recording, 1 + 10 * node, 1, node);
    recording.Add("cpu_op", "MmBackward0", 100, 30, {{"Sequence number", 7}, {"Fwd thread id", 1}});
    Node(recording, 101, 1, 8);
    Node(recording, 111, 1, 9);
    const auto passes = [&] {
      const Trace trace = TraceOf(recording.Text());
      const Ownership ownership(trace);
      int recomputed = 0;
      for (const Link& link : trace.launches.all())
        recomputed += ownership.PassOf(link.from) == AutogradPass::kRecomputation ? 1 : 0;
      return recomputed;
    };
    for (int node = 0; node < 7; ++node) Node(recording, 200 + 10 * node, 1, 6 - node, 1);
    QCOMPARE(passes(), 2);
    Node(recording, 300, 1, 9, 1);
    QCOMPARE(passes(), 0);
  }

  static void TheUsersFrameIsNotAPackages() {
    Recording recording;
    for (double time = 1;
         const char* frame :
         {"train.py(3): main", "my/net.py(8): forward", "transformers/bert.py(90): forward",
          "torch/nn/linear.py(5): forward", "<built-in function linear>"}) {
      recording.Add("python_function", frame, time, 100 - 2 * time);
      ++time;
    }
    const Trace trace = TraceOf(recording.Text());
    const CallingFrames frames(trace, trace.size() - 1);
    QCOMPARE(trace.Name(frames.users), "my/net.py(8): forward");
    QCOMPARE(trace.Name(frames.library), "transformers/bert.py(90): forward");
  }

  static void AReplayGetsTheOperatorsOfItsBatchSize() {
    const Lines joined{"1 rank", "aten::mm [[32,4],[4,2]] 2", "aten::relu  2"};
    QCOMPARE(JoinedRows(Captures({32}, false)), joined);
    QCOMPARE(JoinedRows(Captures({48, 32, 16}, true)), joined);
  }

  static void ACaptureThatMayBeAnotherGraphsIsNotJoined() {
    const Lines none{"1 rank"};
    QCOMPARE(JoinedRows(Captures({48, 32}, false)), none);
    QCOMPARE(JoinedRows(Captures({512}, true)), none);
    QCOMPARE(JoinedRows(Captures({32}, true), {"elementwise_kernel", "gemm"}), none);
    QCOMPARE(JoinedRows(Captures({32}, true), {"gemm", "a", "b"}), none);
  }
};
LOOPSCOPE_TEST(OwnershipTest);

}  // namespace loopscope::test

#include "ownership_test.moc"
