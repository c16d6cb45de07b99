#include "analysis/stack_profiles.h"

#include <re2/re2.h>

#include "analysis/memory/moments.h"

namespace loopscope::inline analysis {
namespace {

std::string LastingFrameName(std::string name) {
  static const RE2 kLine(R"(:\d+(\)?)$)");
  static const RE2 kNumber(R"(([Tt]hread|[Pp]rocess|\bat)[ -]?\(?(?:0x[0-9a-fA-F]+|\d+)\)?)");
  RE2::Replace(&name, kLine, R"(\1)");
  RE2::GlobalReplace(&name, kNumber, R"(\1)");
  return name;
}

// Adds the stacks of `profile` to `calls`, and their weights to `weights`.
void AddStacks(const StackProfile& profile, bool with_lasting_names, CallTree& calls,
               std::vector<double>& weights, CallId under = CallTree::kRoot) {
  const CallTree& own = *profile.calls;
  std::vector<StringId> names;
  names.reserve(own.names().size());
  for (StringId name = 0; name < own.names().size(); ++name)
    names.push_back(
        calls.Intern(with_lasting_names ? LastingFrameName(own.names()[name]) : own.names()[name]));
  std::vector<CallId> moved(own.size(), under);
  for (CallId call = 1; call < own.size(); ++call)
    moved[call] = calls.Callee(moved[own.CallerOf(call)], names[own.NameIdOf(call)]);
  weights.resize(calls.size());
  for (size_t call = 0; call < profile.weights.size(); ++call)
    weights[moved[call]] += profile.weights[call];
}

void RequireOneQuantity(const StackProfile& one, const StackProfile& other) {
  if (one.quantity != other.quantity)
    throw InputError("the stacks have different units: {} in one file, and {} in another",
                     ToString(one.quantity), ToString(other.quantity));
}

}  // namespace

std::vector<NamedHistory> SnapshotDevices(const Trace& trace) {
  std::vector<NamedHistory> devices;
  for (const Source& source : trace.sources) {
    if (!source.memory) continue;
    for (const MemoryHistory& one : source.memory->devices)
      devices.push_back({(trace.sources.size() > 1 ? source.label + ": " : "") + one.device, &one});
  }
  return devices;
}

StackProfile StacksOfDevices(
    std::vector<NamedHistory> devices,
    const std::function<std::optional<Moment>(const MemoryHistory&)>& moment_of) {
  constexpr int64_t kMostForEachTouched = 100;
  if (devices.empty()) throw InputError("the snapshot has no memory on any device");
  const auto peak = [](const NamedHistory& one) {
    return one.history->BytesAt(PeakOf(*one.history));
  };
  const int64_t least = peak(std::ranges::max(devices, {}, peak)) / kMostForEachTouched;
  std::erase_if(devices, [&](const NamedHistory& one) {
    return peak(one) < least && one.history->failures.empty();
  });
  const auto calls = std::make_shared<CallTree>();
  StackProfile sum{calls, std::vector<double>(1), Quantity::kBytes};
  for (const auto& [name, history] : devices) {
    const std::optional<Moment> moment = moment_of(*history);
    if (!moment) continue;
    AddStacks(StacksAt(*history, *moment), false, *calls, sum.weights,
              devices.size() > 1 ? calls->Callee(CallTree::kRoot, name) : CallTree::kRoot);
  }
  return sum;
}

StackProfile StacksOf(const Trace& trace) {
  std::vector<const StackProfile*> parts;
  for (const Source& source : trace.sources) {
    if (source.stacks) parts.push_back(source.stacks.get());
  }
  if (parts.empty())
    return StacksOfDevices(SnapshotDevices(trace), [](const auto& one) { return PeakOf(one); });
  if (parts.size() == 1) return *parts[0];
  const auto calls = std::make_shared<CallTree>();
  StackProfile sum{calls, {}, parts[0]->quantity, 0};
  for (const StackProfile* part : parts) {
    RequireOneQuantity(sum, *part);
    AddStacks(*part, false, *calls, sum.weights);
    sum.samples =
        sum.samples && part->samples ? std::optional(*sum.samples + *part->samples) : std::nullopt;
  }
  return sum;
}

std::array<StackProfile, 2> OnOneTree(const StackProfile& before, const StackProfile& after) {
  RequireOneQuantity(before, after);
  const auto calls = std::make_shared<CallTree>();
  std::array sides{StackProfile{calls, {}, before.quantity, before.samples},
                   StackProfile{calls, {}, after.quantity, after.samples}};
  AddStacks(before, true, *calls, sides[0].weights);
  AddStacks(after, true, *calls, sides[1].weights);
  sides[0].weights.resize(calls->size());
  return sides;
}

}  // namespace loopscope::inline analysis
