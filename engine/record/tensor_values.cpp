#include "record/tensor_values.h"

#include <map>

namespace loopscope::inline record {

// For each tensor, a count and that many values; or -1 for none; or -2 - i for those of tensor i.
std::string EncodeValues(std::span<const TensorRecord> tensors) {
  std::string bytes;
  std::map<const void*, int64_t> sent{{nullptr, -1}};
  for (int64_t i = 0; i < std::ssize(tensors); ++i) {
    const auto* values = tensors[i].values.get();
    const auto [known, is_new] = sent.emplace(values, -2 - i);
    const int64_t head = is_new ? std::ssize(*values) : known->second;
    bytes.append(reinterpret_cast<const char*>(&head), sizeof head);
    if (is_new) bytes.append(reinterpret_cast<const char*>(values->data()), head * sizeof(float));
  }
  return bytes;
}

void DecodeValues(std::string_view bytes, std::span<TensorRecord> tensors) {
  const auto take = [&bytes](void* into, size_t size) {
    bytes.remove_prefix(bytes.copy(static_cast<char*>(into), size));
  };
  for (TensorRecord& tensor : tensors) {
    int64_t head = -1;
    take(&head, sizeof head);
    if (head < -1) tensor.values = tensors[-2 - head].values;
    if (head < 0) continue;
    auto values = std::make_shared<std::vector<float>>(head);
    take(values->data(), head * sizeof(float));
    tensor.values = std::move(values);
  }
}

}  // namespace loopscope::inline record
