#include "analysis/roles.h"

#include <algorithm>
#include <array>
#include <optional>

namespace loopscope {
namespace {

SliceRole RoleOfCategory(std::string_view category) {
  using enum SliceRole;
  const auto is = [category](std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, category) > 0;
  };
  if (is({"Trace", "gpu_user_annotation", "cuda_sync"})) return kNoWork;
  if (is({"gpu_memcpy", "gpu_memset", "Memcpy", "Memset"})) return kCopy;
  if (is({"user_annotation", "Session", "step", "function"})) return kAnnotation;
  if (is({"python_function"})) return kPython;
  if (is({"Runtime", "launch", "wait"}) || category.ends_with("_runtime") ||
      category.ends_with("_driver"))
    return kRuntime;
  return kOperator;
}

bool IsCommunicationKernel(std::string_view name) {
  static constexpr auto kWords = std::to_array<std::string_view>(
      {"nccl", "rccl", "mscclpp", "nvshmem", "deep_ep", "cross_device_reduce", "all_reduce",
       "allreduce", "all_gather", "reduce_scatter"});
  return std::ranges::any_of(
      kWords, [name](std::string_view word) { return name.find(word) != name.npos; });
}

// A question about a string is asked once.
template <class Answer>
class ByString {
 public:
  ByString(const StringTable& strings, Answer (*ask)(std::string_view))
      : strings_(strings), ask_(ask), answers_(strings.size()) {}

  Answer operator[](StringId id) {
    std::optional<Answer>& answer = answers_[id];
    return answer ? *answer : answer.emplace(ask_(strings_[id]));
  }

 private:
  const StringTable& strings_;
  Answer (*ask_)(std::string_view);
  std::vector<std::optional<Answer>> answers_;
};

}  // namespace

std::vector<SliceRole> FindRoles(const Trace& trace) {
  using enum SliceRole;
  using namespace slice_flag;
  ByString<SliceRole> by_category(trace.strings, RoleOfCategory);
  ByString<bool> communicates(trace.strings, IsCommunicationKernel);
  std::vector<SliceRole> roles(trace.size(), kNoWork);
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (trace.Has(slice, kAsync | kInstant | kNoStart | kStray)) continue;
    SliceRole role = by_category[trace.slices.category[slice]];
    if (trace.Has(slice, kOnDevice)) {
      if (role != kCopy) role = communicates[trace.slices.name[slice]] ? kCommunication : kCompute;
    } else if (trace.Frame(slice) != kNoFrame && trace.Category(slice) == "worker") {
      role = kNoWork;  // A share of a kernel that has its own slice.
    } else if (role == kCopy) {
      role = kOperator;
    } else if (role == kOperator && trace.Category(slice).empty() &&
               trace.Name(slice).starts_with('$')) {
      role = kPython;  // As JAX writes its frames.
    }
    roles[slice] = role;
  }
  return roles;
}

}  // namespace loopscope
