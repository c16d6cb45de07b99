#include "analysis/ownership/module_times.h"

namespace loopscope::inline analysis {
namespace {

struct OwnedTime {
  SliceId slice = kNoSlice;
  int64_t ns = 0;
  int32_t module = -1;
  AutogradPass pass = AutogradPass::kForward;
  Unowned reason = Unowned::kOutsideModules;  // If it has no module.
};

Unowned WhyUnowned(const Analysis& analysis, SliceId slice, SliceId origin, AutogradPass pass) {
  const Trace& trace = analysis.trace();
  if (analysis.Kind(slice) == SliceKind::kCommunication ||
      trace.PurposeOf(slice) == Purpose::kCollective)
    return Unowned::kCommunication;
  if (origin == kNoSlice) return Unowned::kNoLaunch;
  if (trace.PurposeOf(origin) == Purpose::kReplaying) return Unowned::kReplayed;
  if (pass == AutogradPass::kForward) return Unowned::kOutsideModules;
  return pass == AutogradPass::kAccumulation ? Unowned::kAccumulation : Unowned::kUnlinkedBackward;
}

template <class Visit>
void ForEachOwnedTime(const Analysis& analysis, const Visit& visit) {
  const Trace& trace = analysis.trace();
  const Ownership& ownership = analysis.ownership();
  const auto visit_one = [&](SliceId slice, SliceId origin, int64_t ns) {
    if (!analysis.StartsInRange(slice)) return;
    const AutogradPass pass = ownership.PassOf(origin);
    visit(OwnedTime{slice, ns, ownership.ModuleOf(origin), pass,
                    WhyUnowned(analysis, slice, origin, pass)});
  };
  for (const GpuDevice& device : analysis.devices()) {
    for (const Link& link : device.work)
      visit_one(link.to, analysis.OriginOf(link), trace.slices.duration[link.to]);
  }
  if (!analysis.devices().empty()) return;
  // Outside modules only operators count, since the rest includes the time of idle threads.
  for (const SliceId slice : trace.ids()) {
    if (IsHostWork(analysis.Kind(slice)) &&
        (ownership.ModuleOf(slice) >= 0 || analysis.Kind(slice) == SliceKind::kOperator ||
         trace.PurposeOf(slice) == Purpose::kCollective))
      visit_one(slice, slice, trace.slices.self[slice]);
  }
}

}  // namespace

ModuleTimes::ModuleTimes(const Analysis& analysis)
    : modules_(analysis.ownership().modules().size()) {
  const Ownership& ownership = analysis.ownership();
  ForEachOwnedTime(analysis, [this](const OwnedTime& time) {
    if (time.module < 0) {
      unowned_ns_.at(static_cast<size_t>(time.reason)) += time.ns;
      return;
    }
    ModuleTime& module = modules_[time.module];
    (time.pass == AutogradPass::kForward ? module.forward_ns : module.backward_ns) += time.ns;
    if (time.pass == AutogradPass::kRecomputation) module.recomputed_ns += time.ns;
  });
  for (size_t index = modules_.size(); index-- > 0;) {
    const int32_t parent = ownership.modules()[index].parent;
    if (parent < 0) continue;
    modules_[parent].forward_ns += modules_[index].forward_ns;
    modules_[parent].backward_ns += modules_[index].backward_ns;
    modules_[parent].recomputed_ns += modules_[index].recomputed_ns;
  }
  for (const SliceId slice : analysis.trace().ids()) {
    if (analysis.trace().PurposeOf(slice) == Purpose::kModule && ownership.ModuleOf(slice) >= 0 &&
        ownership.PassOf(slice) == AutogradPass::kForward && IsHostWork(analysis.Kind(slice)) &&
        analysis.StartsInRange(slice))
      ++modules_[ownership.ModuleOf(slice)].calls;
  }
}

std::vector<SliceId> SlicesOfModule(const Analysis& analysis, int32_t module) {
  const std::vector<bool> is_wanted =
      analysis.ownership().WithDescendants([module](int32_t index) { return index == module; });
  std::vector<SliceId> slices;
  ForEachOwnedTime(analysis, [&](const OwnedTime& time) {
    if (time.module >= 0 && is_wanted[time.module]) slices.push_back(time.slice);
  });
  std::ranges::sort(slices);
  return slices;
}

std::vector<SliceId> UnownedSlices(const Analysis& analysis, Unowned reason) {
  std::vector<SliceId> slices;
  ForEachOwnedTime(analysis, [&](const OwnedTime& time) {
    if (time.module < 0 && time.reason == reason) slices.push_back(time.slice);
  });
  std::ranges::sort(slices);
  return slices;
}

}  // namespace loopscope::inline analysis
