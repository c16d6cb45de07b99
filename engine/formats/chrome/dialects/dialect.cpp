#include "formats/chrome/dialects/dialect.h"

namespace loopscope::inline formats {

bool Draft::HasCategory(std::initializer_list<std::string_view> categories) const {
  return std::ranges::any_of(
      groups, [&](const SliceGroup& group) { return IsAnyOf(group.category, categories); });
}

void Draft::NameProducer(std::string_view producer) const {
  if (source().producer.empty()) source().producer = producer;
}

void Draft::PutOnDevice(SliceGroup& group, SliceKind kind, const std::string& key,
                        const TraceDevice& device) const {
  std::vector<TraceDevice>& devices = trace.meaning.devices;
  const auto [known, is_new] = device_of_key.try_emplace(key, devices.size());
  if (is_new) devices.push_back(device);
  group.kind = kind;
  group.is_on_device = true;
  TrackOf(group).device = known->second;
}

void Draft::PutBesideDevice(SliceGroup& group, SliceKind kind) const {
  group.kind = kind;
  group.is_on_device = false;
  if (Track& track = TrackOf(group); track.kind == TrackKind::kHost)
    track.kind = TrackKind::kDeviceNotes;
}

void NoteEventCap(Trace& trace, std::string_view remedy) {
  constexpr SliceId kMaxEvents = 1'000'000;
  if (trace.size() == kMaxEvents) NoteProblem(trace.problems, ProblemKind::kEventCap, 1, remedy);
}

}  // namespace loopscope::inline formats
