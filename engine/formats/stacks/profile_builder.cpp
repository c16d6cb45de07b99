#include "formats/stacks/profile_builder.h"

#include <algorithm>
#include <cmath>

namespace loopscope::inline formats {

WeightUnit WeightUnit::Named(std::string_view name) {
  double nanos = 1;
  for (const std::string_view time : {"nanoseconds", "microseconds", "milliseconds", "seconds"}) {
    if (name == time) return {Quantity::kNanoseconds, nanos};
    nanos *= 1000;
  }
  return {name == "bytes" ? Quantity::kBytes : Quantity::kCount};
}

void StackProfileBuilder::Add(CallId stack, double weight) {
  constexpr double kMaxWeight = 0x1p55;  // In nanoseconds, it is about a year.
  if (std::isnan(weight) || weight < 0 || weight >= kMaxWeight)
    return NoteBadStack("a weight is negative, too large or missing");
  if (stack == CallTree::kRoot) stack = calls_->Callee(stack, "(no stack)");
  if (std::ssize(weights_) <= stack) weights_.resize(calls_->size());
  weights_[stack] += weight;
}

void StackProfileBuilder::Finish(std::string_view producer, Quantity quantity,
                                 std::optional<int64_t> samples) && {
  constexpr double kMaxTotal = 0x1p60;
  weights_.resize(calls_->size());
  auto profile = std::make_shared<StackProfile>(
      StackProfile{std::move(calls_), std::move(weights_), quantity, samples});
  if (profile->total() <= 0) throw InputError("these {} have no samples", producer);
  if (profile->total() > kMaxTotal) throw InputError("the weights are impossibly large");
  Table table{.columns = {"Function", fmt::format("Self ({})", ToString(quantity)),
                          fmt::format("Total ({})", ToString(quantity))},
              .holds = Table::Holds::kNoTimes};
  for (const auto& [name, self, total] : profile->Functions())
    table.rows.push_back(
        {{name, fmt::format("{:.15g}", self), fmt::format("{:.15g}", total)}, name});
  builder_.AddTable(std::move(table));
  builder_.source().producer = producer;
  builder_.source().stacks = std::move(profile);
}

}  // namespace loopscope::inline formats
