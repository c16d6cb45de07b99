#include "tune/search.h"

#include "diagnose/machine_loops.h"
#include "platform/cycles.h"
#include "platform/target.h"
#include "profiler/load_meter.h"
#include "profiler/machine.h"
#include "runtime/thread_pool.h"
#include "schedule/script/rewrite.h"
#include "tune/bench.h"
#include "tune/space.h"

namespace loopscope::tune {
namespace {

// A candidate must be this much faster to count as faster.
constexpr double kClearlyFaster = 0.985;

Backend& LlvmOf(BackendLoader& backends) {
  const BackendStatus status = backends.Load("llvm");
  if (status.backend == nullptr)
    throw InputError("a search needs the backend llvm: {}", status.reason);
  return *status.backend;
}

// Tells, without a run, that a candidate cannot win.
class Screen {
 public:
  Screen(const SizeBindings& sizes, int threads) : sizes_(sizes), threads_(threads) {
    try {
      tools_ = native::LoadBinaryTools();
    } catch (const Error&) {
      tools_.reset();  // More candidates are then measured.
    }
  }

  // The time that its traffic would take if the caches were as fast as any core's.
  double MemoryNanos(const PrimFunc& kernel) const {
    constexpr double kLevel2BytesPerCycle = 64;
    constexpr double kLevel3BytesPerCycle = 32;
    const platform::Target& target = platform::HostTarget();
    const CacheModel model(kernel, sizes_);
    // What it must read in any case may still be in a cache from the call before.
    const double cold = model.Traffic(HUGE_VAL);
    const double cycles = std::max(
        (model.Traffic(static_cast<double>(target.level1_bytes)) - cold) / kLevel2BytesPerCycle,
        (model.Traffic(static_cast<double>(target.level2_bytes)) - cold) / kLevel3BytesPerCycle);
    return 1e9 * cycles / clock_hz_.value_or(HUGE_VAL) / threads_;
  }

  // By MCA, the bits of arithmetic in a cycle of the loop that has the most on one trip. 0 if that
  // is not known.
  double Throughput(const PrimFunc& kernel, const CompiledKernel& compiled) const {
    if (!tools_) return 0;
    double most = 0;
    double throughput = 0;
    for (const auto& [body, loop, samples, maths] :
         diagnose::FindMachineLoops(kernel, compiled, compiled.Listings().back(), *tools_, 0)) {
      if (body.operation_bits <= most) continue;
      most = body.operation_bits;
      throughput = body.bound ? most / body.bound->cycles : 0;
    }
    return throughput;
  }

 private:
  const SizeBindings& sizes_;
  int threads_;
  std::optional<double> clock_hz_ = platform::ProbeClock();
  std::unique_ptr<native::BinaryTools> tools_;
};

class Search {
 public:
  Search(const Program& program, std::string_view bytes, const RunSettings& settings,
         const TuneSettings& limits, Backend& backend, const Progress& progress)
      : program_(program),
        bytes_(bytes),
        entry_(schedule::FindKernel(program, settings.function)),
        backend_(backend),
        progress_(progress),
        budget_ns_(static_cast<int64_t>(1e9 * limits.budget_seconds)),
        bench_(entry_, settings, backend, progress),
        space_(Downcast<PrimFunc>(entry_.function), bench_.sizes(), settings.threads, limits),
        screen_(bench_.sizes(), settings.threads),
        best_code_(bench_.original()),
        state_{.function = entry_.name, .threads = settings.threads, .script = std::string(bytes)} {
    const bool is_slow = bench_.first_run_ns() > budget_ns_ / 50;
    state_.before_ns = state_.after_ns = is_slow ? bench_.first_run_ns() : bench_.Time(best_code_);
  }

  void Run(const std::function<void(const Tuning&)>& report) {
    report(state_);
    // However slow the original was, one candidate gets its turn.
    while (Elapsed() + FinalNanos() + longest_turn_ns_ < budget_ns_ || !leader_) {
      progress_.Report({Activity::Stage::kTuning, entry_.name, {}, std::ssize(state_.trials)});
      const int64_t start = Elapsed();
      std::optional<Plan> plan = space_.Next(leader_);
      if (!plan) break;
      const std::optional<schedule::Schedule> schedule = space_.Build(*plan, leader_);
      if (!schedule || !seen_.insert(schedule->steps()).second) continue;
      Consider(*plan, *schedule);
      longest_turn_ns_ = std::max(longest_turn_ns_ * 9 / 10, Elapsed() - start);
      report(state_);
    }
    Conclude();
    report(state_);
  }

 private:
  int64_t Elapsed() const { return HostClockNanos() - start_ns_; }

  int FinalRounds() const {
    return static_cast<int>(
        std::min<int64_t>(15, budget_ns_ / 25 / std::max<int64_t>(state_.before_ns, 8'000'000)));
  }
  int64_t FinalNanos() const {
    return FinalRounds() * (state_.before_ns + state_.after_ns + 8'000'000);
  }

  void Consider(const Plan& plan, const schedule::Schedule& schedule) {
    constexpr double kLeastThroughput = 0.6;
    if (leader_ && screen_.MemoryNanos(schedule.draft().kernel) > static_cast<double>(leader_ns_)) {
      ++state_.ruled_out;
      return;
    }
    const auto [script, kernel] = schedule::RewriteScript(program_, bytes_, entry_, schedule);
    const std::unique_ptr<CompiledKernel> compiled = backend_.Compile(kernel, Checks::kOff);
    // MCA takes longer than a short kernel does. It judges only a change of the heaviest stage.
    const double throughput =
        leader_ns_ > kLongKernelNanos ? screen_.Throughput(kernel, *compiled) : 0;
    if (leader_ && plan.layout == leader_->layout && !plan.recipes.empty() &&
        plan.recipes[0] != leader_->recipes[0] && throughput > 0 &&
        throughput < kLeastThroughput * leader_throughput_) {
      ++state_.ruled_out;
      return;
    }
    const PackedFunc code = compiled->function();
    const CheckResult check = bench_.Check(code);
    // A long sum in the original order is itself off by more than the usual tolerance.
    const double slack = schedule.Has(schedule::Caveat::kRounding) ? 10 : 1;
    if (!(check.relative_error <= slack * check.tolerance)) {
      ++state_.wrong;
      return;
    }
    const int64_t ns = Race(code);
    if (!leader_ || ns < leader_ns_) {
      std::tie(leader_, leader_code_, leader_ns_, leader_throughput_) =
          std::tuple(plan, code, ns, throughput);
      if (BeatsBest(code, ns)) Adopt(schedule, script, code, ns, check);
    }
    state_.trials.push_back({Elapsed(), ns, state_.after_ns, schedule.steps()});
  }

  // A candidate's time, on the scale of the leader's. It gets more rounds the better it does.
  int64_t Race(const PackedFunc& code) const {
    const int64_t alone = bench_.Time(code);
    if (!leader_ || alone > 3 * leader_ns_ / 2 || 2 * alone < leader_ns_) return alone;
    double ratio = bench_.Compare(leader_code_, code, 3).ratio;
    if (ratio < 1)
      ratio = bench_.Compare(leader_code_, code, leader_ns_ > kLongKernelNanos ? 5 : 9).ratio;
    if (ratio > kClearlyFaster) ratio = std::max(ratio, 1.0);
    return std::llround(ratio * static_cast<double>(leader_ns_));
  }

  bool BeatsBest(const PackedFunc& code, int64_t ns) const {
    if (!state_.steps.empty() || 2 * ns < state_.before_ns) return true;
    return bench_.Compare(bench_.original(), code, std::max(FinalRounds(), 1)).ratio <
           kClearlyFaster;
  }

  void Adopt(const schedule::Schedule& schedule, const std::string& script, const PackedFunc& code,
             int64_t ns, const CheckResult& check) {
    if (schedule.steps().empty()) return;
    state_.script = script;
    state_.steps = schedule.steps();
    state_.notes = schedule.Notes();
    state_.after_ns = std::min(ns, state_.before_ns);
    state_.relative_error = check.relative_error;
    best_code_ = code;
  }

  // The winner was chosen for a good time, so it is measured afresh.
  void Conclude() {
    constexpr double kWorthAChange = 0.97;
    state_.is_finished = true;
    if (state_.steps.empty()) return;
    const LoadMeter meter;
    const LoadCounters before = meter.Read();
    Bench::Duel duel = FinalRounds() > 0
                           ? bench_.Compare(bench_.original(), best_code_, FinalRounds())
                           : Bench::Duel{state_.before_ns};
    // Beside a slow original, the winner would start each round with cold caches.
    if (FinalRounds() == 0 || duel.ratio < 0.5) {
      duel.second_ns = bench_.Compare(best_code_, best_code_, 3).second_ns;
      duel.ratio = static_cast<double>(duel.second_ns) / static_cast<double>(duel.first_ns);
    }
    state_.disturbed = IsDisturbed(LoadBetween(before, meter.Read()), BusyLimit());
    state_.before_ns = duel.first_ns;
    state_.after_ns = duel.second_ns;
    if (duel.ratio < kWorthAChange && duel.second_ns < duel.first_ns) return;
    state_.after_ns = state_.before_ns;
    state_.relative_error = 0;
    state_.steps.clear();
    state_.notes.clear();
    state_.script = bytes_;
  }

  static constexpr int64_t kLongKernelNanos = 1'000'000;

  int64_t start_ns_ = HostClockNanos();
  const Program& program_;
  std::string_view bytes_;
  Entry entry_;
  Backend& backend_;
  const Progress& progress_;
  int64_t budget_ns_;
  Bench bench_;
  SearchSpace space_;
  Screen screen_;
  PackedFunc best_code_;
  Tuning state_;
  // The best candidate, which the search goes on from even if the original is faster.
  std::optional<Plan> leader_;
  PackedFunc leader_code_;
  int64_t leader_ns_ = INT64_MAX;
  double leader_throughput_ = 0;
  int64_t longest_turn_ns_ = 0;
  std::set<std::vector<std::string>> seen_;
};

}  // namespace

void Tune(const Program& program, std::string_view bytes, const RunSettings& settings,
          const TuneSettings& limits, BackendLoader& backends, const Progress& progress,
          const std::function<void(const Tuning&)>& report) {
  RunSettings own = settings;
  if (own.threads == 0)
    own.threads = DefaultThreadCount(ProcessorCount(), platform::Cgroup().CpuQuota());
  SetThreadCount(own.threads);
  NamingFile(program.path,
             [&] { Search(program, bytes, own, limits, LlvmOf(backends), progress).Run(report); });
}

}  // namespace loopscope::tune
