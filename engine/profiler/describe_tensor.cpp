#include "profiler/describe_tensor.h"

#include <cmath>

namespace loopscope {

TensorRecord DescribeTensor(const NDArrayNode& tensor, FrameId frame, std::string name,
                            int64_t& room) {
  constexpr int kBins = 64;
  const int64_t size = tensor.size();
  const auto* floats = tensor.dtype() == DataType::Float(32)
                           ? reinterpret_cast<const float*>(tensor.data())
                           : nullptr;
  const auto value_at = [&](int64_t i) { return floats != nullptr ? floats[i] : tensor.Get(i); };
  TensorRecord record{frame, std::move(name), ToString(tensor.dtype()), tensor.shape()};
  double min = INFINITY;
  double max = -INFINITY;
  for (int64_t i = 0; i < size; ++i) {
    const double value = value_at(i);
    if (!std::isfinite(value)) {
      ++record.non_finite;
      continue;
    }
    min = std::min(min, value);
    max = std::max(max, value);
    record.mean += value;
  }
  if (record.non_finite < size) {
    record.min = min;
    record.max = max;
    record.mean /= static_cast<double>(size - record.non_finite);
    record.histogram.resize(min < max ? kBins : 1);
    // Halves, because the range of a float64 can overflow.
    const double range = max / 2 - min / 2;
    for (int64_t i = 0; i < size; ++i) {
      if (const double value = value_at(i); std::isfinite(value))
        ++record.histogram[range > 0 ? std::min(kBins - 1, static_cast<int>((value / 2 - min / 2) /
                                                                            range * kBins))
                                     : 0];
    }
  }
  if (size <= room) {
    room -= size;
    auto values = std::make_shared<std::vector<float>>(size);
    for (int64_t i = 0; i < size; ++i) (*values)[i] = static_cast<float>(value_at(i));
    record.values = std::move(values);
  }
  return record;
}

}  // namespace loopscope
