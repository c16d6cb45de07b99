#include "attribution/attribution.h"
#include "frontend/tvmscript/reader.h"
#include "profiler/profile.h"
#include "tests/bench/side_by_side.h"

namespace loopscope::bench {
namespace {

constexpr double kMaxError = 0.02;
constexpr double kMaxOverhead = 0.015;

// Loops with the same body take time in proportion to their trips.
struct KnownKernel {
  const char* name;
  std::string body;
  std::map<std::string, double> shares;  // Of the samples, by loop variable.
};

std::string Work(int depth, const char* var, int trips, const char* element = "0, i",
                 const char* value = "A[{0}] * 0.5 + 0.25") {
  return fmt::format("{0}for {1} in range({2} * n):\n{0} for i in range(4096): A[{3}] = {4}\n",
                     std::string(depth, ' '), var, trips, element,
                     fmt::format(fmt::runtime(value), element));
}

std::vector<KnownKernel> KnownKernels() {
  const char* maths = "T.erf(A[0, i] * 0.01 + 0.5)";
  // Their work is a chain on one element, whose speed does not depend on a core's other thread.
  const std::string threads = " for t in T.parallel(2):\n";
  return {
      {"1:1", Work(1, "a", 200) + Work(1, "b", 200), {{"a", 0.5}, {"b", 0.5}}},
      {"3:1", Work(1, "a", 300) + Work(1, "b", 100), {{"a", 0.75}, {"b", 0.25}}},
      {"9:1", Work(1, "a", 360) + Work(1, "b", 40), {{"a", 0.9}, {"b", 0.1}}},
      {"3:1 in maths calls",
       Work(1, "a", 9, "0, i", maths) + Work(1, "b", 3, "0, i", maths),
       {{"a", 0.75}, {"b", 0.25}}},
      {"nested",
       " for o in range(10):\n" + Work(2, "a", 24) + Work(2, "b", 8) + Work(1, "c", 80),
       {{"o", 0.8}, {"a", 0.6}, {"b", 0.2}, {"c", 0.2}}},
      {"parallel",
       threads + Work(2, "a", 9, "t, 0") + Work(2, "b", 3, "t, 0"),
       {{"t", 1}, {"a", 0.75}, {"b", 0.25}}},
      {"uneven threads",
       threads + "  if t == 0:\n" + Work(3, "a", 9, "0, 0") + "  else:\n" + Work(3, "b", 3, "1, 0"),
       {{"a", 0.75}, {"b", 0.25}}},
      // All loads and arithmetic are in `k`, which is unrolled inside a loop that is vectorised.
      {"vectorised by hand",
       R"( for r, o in T.grid(40 * n, 32):
  for i in T.vectorized(8):
   C[o * 8 + i] = 0.0
   for k0 in range(32):
    for k in T.unroll(8): C[o * 8 + i] += A[0, k0 * 8 + k] * B[(o * 8 + i) * 256 + k0 * 8 + k]
)",
       {{"k", 1}}},
      {"vectorised by LLVM",
       R"( for r, i in T.grid(40 * n, 4096):
  C[i] = T.float32(r)
  for k in range(16): C[i] += B[i * 16 + k] * B[i * 16 + k]
)",
       {{"k", 1}}},
      {"3:1, vectorised by LLVM",
       R"( for r in range(10 * n):
  for i in range(4096 * 3):
   C[i] = T.float32(r)
   for a in range(4): C[i] += B[i * 4 + a] * B[i * 4 + a]
  for j in range(4096):
   C[j + 4096 * 3] = T.float32(r)
   for b in range(4): C[j + 4096 * 3] += B[(j + 4096 * 3) * 4 + b] * B[(j + 4096 * 3) * 4 + b]
)",
       {{"i", 0.75}, {"j", 0.25}}},
  };
}

// The arguments choose the kernel, and perf events or the timer.
void KnownSplit(benchmark::State& state) {
  const KnownKernel known = KnownKernels().at(state.range(0));
  const Program program = ReadTVMScript(
      "@T.prim_func\ndef f(A: T.Buffer((2, 4096)), B: T.Buffer(65536), C: T.Buffer(16384), n: "
      "T.int32):\n"
      " T.func_attr({'tir.noalias': True})\n" +
          known.body,
      "known.py");
  BackendLoader backends;
  double worst = 0;
  std::vector<int64_t> wall_ns;
  std::vector<int64_t> unprofiled_wall_ns;
  while (state.KeepRunning()) {
    const Record record =
        Profile(
            program,
            {.threads = 2, .sampler = state.range(1) == 0 ? "auto" : "timer", .dims = {{"n", 10}}},
            backends)
            .record;
    const RunInfo run = record.run.value_or(RunInfo());
    const Attribution times(record);
    std::map<std::string, double> shares;
    for (const LoopTime& loop : times.loops()) {
      const LoopTreeNode& node = times.loop_tree()[loop.tree_node];
      shares[record.program.frames[node.frame].loops[node.loop].var] =
          static_cast<double>(times[loop.tree_node].samples) / static_cast<double>(times.samples());
    }
    for (const auto& [var, share] : known.shares)
      worst = std::max(worst, std::abs(shares[var] - share));
    wall_ns.insert(wall_ns.end(), run.wall_ns.begin(), run.wall_ns.end());
    unprofiled_wall_ns.insert(unprofiled_wall_ns.end(), run.unprofiled_wall_ns.begin(),
                              run.unprofiled_wall_ns.end());
    state.SetLabel(fmt::format("{}, {}", known.name, run.sampling.method));
  }
  const double overhead = MedianRatio(wall_ns, unprofiled_wall_ns) - 1;
  state.counters["worst_points"] = 100 * worst;
  state.counters["overhead_%"] = 100 * overhead;
  if (worst > kMaxError || overhead > kMaxOverhead)
    Fail(state, fmt::format("{}: {:.1f} points off with {:.1f}% overhead, which misses the limits",
                            known.name, 100 * worst, 100 * overhead));
}
BENCHMARK(KnownSplit)
    ->ArgsProduct({benchmark::CreateDenseRange(0, static_cast<int>(KnownKernels().size()) - 1, 1),
                   {0, 1}})
    ->Iterations(5)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace loopscope::bench
