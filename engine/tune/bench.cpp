#include "tune/bench.h"

#include "analysis/statistics.h"
#include "backend/signature.h"
#include "passes/kernel_traits.h"
#include "profiler/compare_results.h"

namespace loopscope::tune {

Bench::Bench(const Entry& entry, const RunSettings& settings, Backend& backend,
             const Progress& progress)
    : inputs_(entry, settings) {
  const auto kernel = Downcast<PrimFunc>(entry.function);
  const KernelSignature signature(ScalariseVectors(kernel));
  std::vector<int64_t> slots(signature.vars().size());
  signature.Bind(inputs_.args(), slots);
  for (size_t i = 0; i < slots.size(); ++i) {
    if (const Var& var = signature.vars()[i]; var->dtype.is_integer()) sizes_[var.get()] = slots[i];
  }
  const KernelTraits traits = AnalyseKernel(kernel);
  for (size_t i = 0; i < traits.params.size(); ++i) {
    const auto* tensor = inputs_.args()[i].AsObject<NDArrayNode>();
    if (traits.params[i].written) written_.emplace_back(NDArray(tensor), CopyTensor(*tensor));
  }
  progress.Report({Activity::Stage::kCompiling, entry.name, {}, 0, 1});
  original_ = backend.Compile(kernel, Checks::kOff)->function();
  progress.Report({Activity::Stage::kFirstRun, entry.name, kernel->origin.position});
  if (NeedsChecks(kernel)) Call(backend.Compile(kernel, Checks::kOn)->function());
  Reset();
  first_run_ns_ = Call(original_);
  expected_ = inputs_.Results({});
}

void Bench::Reset() const {
  for (const auto& [tensor, contents] : written_)
    std::ranges::copy(contents->bytes(), tensor->data());
}

int64_t Bench::Call(const PackedFunc& version) const {
  inputs_.Restore();
  RetValue ignored;
  const int64_t start = HostClockNanos();
  version.CallPacked(inputs_.args(), &ignored);
  return HostClockNanos() - start;
}

CheckResult Bench::Check(const PackedFunc& version) const {
  Reset();
  Call(version);
  return CompareResults(inputs_.Results({}), expected_);
}

int64_t Bench::Time(const PackedFunc& version) const {
  constexpr int64_t kStretchNanos = 4'000'000;
  std::vector<int64_t> times;
  for (const int64_t end = HostClockNanos() + kStretchNanos;
       times.empty() || HostClockNanos() < end;)
    times.push_back(Call(version));
  // The first call finds the other version's data in the caches.
  if (times.size() > 1) times.erase(times.begin());
  return std::max<int64_t>(SpreadOf(times).median, 1);
}

Bench::Duel Bench::Compare(const PackedFunc& first, const PackedFunc& second, int rounds) const {
  std::array<std::vector<int64_t>, 2> times;
  for (int round = 0; round < rounds; ++round) {
    for (const int side : {round % 2, 1 - round % 2})
      times.at(side).push_back(Time(side == 0 ? first : second));
  }
  return {SpreadOf(times[0]).median, SpreadOf(times[1]).median, MedianRatio(times[1], times[0])};
}

}  // namespace loopscope::tune
