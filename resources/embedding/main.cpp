// Builds a kernel, adds a backend with a timer of its own, and profiles the one on the other.
// Usage: embedding [RUN.json]

#include <fmt/format.h>

#include <ctime>

#include "analysis/summary.h"
#include "attribution/frame_times.h"
#include "backend/loader.h"
#include "backend/reference/reference_backend.h"
#include "builder/tir.h"
#include "profiler/profile.h"
#include "record/record_file.h"
#include "support/file.h"

namespace {

using namespace loopscope;

// B[i] = A[i] * A[i]
Program BuildSquare() {
  constexpr int64_t kLength = 4096;
  const IRBuilder builder;
  {
    const With function(tir::Function("square"));
    const Buffer a = tir::BufferArg(MakeBuffer("A", {IntImm(kLength)}, DataType::Float(32)));
    const Buffer b = tir::BufferArg(MakeBuffer("B", {IntImm(kLength)}, DataType::Float(32)));
    const With loop(tir::Loop(ForKind::kSerial, "i", IntImm(0), IntImm(kLength)));
    const PrimExpr i = loop->vars[0];
    tir::Store(b, {i}, BufferLoad(a, {i}) * BufferLoad(a, {i}));
  }
  return {.path = "square", .tree = builder.tree(), .roots = builder.results()};
}

// Counts only the time in which this thread was running.
class ThreadTimerNode final : public TimerNode {
 public:
  void Start() override {
    Advance(Phase::kNew, Phase::kStarted, "Start");
    start_ = HostClockNanos();
    elapsed_ = -ThreadNanos();
  }
  void Stop() override {
    Advance(Phase::kStarted, Phase::kStopped, "Stop");
    elapsed_ += ThreadNanos();
  }
  int64_t SyncAndGetElapsedNanos() override {
    Advance(Phase::kStopped, Phase::kRead, "SyncAndGetElapsedNanos");
    return elapsed_;
  }
  int64_t StartNanos() const override { return start_; }

  LOOPSCOPE_FINAL_OBJECT("example.ThreadTimerNode", ThreadTimerNode, TimerNode);

 private:
  static int64_t ThreadNanos() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1'000'000'000 + now.tv_nsec;
  }

  int64_t start_ = 0;
  int64_t elapsed_ = 0;
};

// A real one would generate code. This one has the built-in interpreter do the work.
class ExampleBackend final : public Backend, public BackendConfig {
 public:
  std::string id() override { return "example"; }
  bool initialize() override { return true; }
  bool supportPermutation() override { return false; }
  bool supportDynamicTensor() override { return false; }
  bool supportFP16() override { return false; }
  Timer timer() override { return make_object<ThreadTimerNode>(); }

  BackendConfig& config() override { return *this; }
  std::unique_ptr<CompiledKernel> Compile(const PrimFunc& kernel, Checks checks) override {
    return interpreter_->Compile(kernel, checks);
  }

 private:
  std::unique_ptr<Backend> interpreter_ = MakeReferenceBackend();
};

}  // namespace

int main(int argc, char** argv) try {
  BackendLoader backends;
  backends.Add(std::make_unique<ExampleBackend>());
  const Program program = BuildSquare();
  for (const std::string id : {"llvm", "example"}) {
    const Record record =
        Profile(program, {.backends = {id}, .repeat = 20, .check = true}, backends).record;
    const Trace& trace = record.trace;
    Summary calls(GroupBy::kName);
    calls.Add(trace, [&](SliceId slice) {
      return IsStepOrCall(trace, slice) && trace.Category(slice) == category::kKernel;
    });
    for (const SummaryRow& row : calls.Rows())
      fmt::print("{} on {}: {} calls, {} ns\n", row.name, id, row.count, row.total_ns);
    if (argc > 1) WriteFile(argv[1], EncodeRecord(record));
  }
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
