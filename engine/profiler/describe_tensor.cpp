#include "profiler/describe_tensor.h"

#include <algorithm>
#include <cmath>

namespace loopscope::inline profiler {
namespace {

template <class ValueAt>
void Summarise(int64_t size, const ValueAt& value_at, TensorRecord& record) {
  constexpr int kBins = 64;
  double min = INFINITY;
  double max = -INFINITY;
  double sum = 0;
  int64_t finite = 0;
  for (int64_t i = 0; i < size; ++i) {
    const double value = value_at(i);
    if (!std::isfinite(value)) continue;
    min = std::min(min, value);
    max = std::max(max, value);
    sum += value;
    ++finite;
  }
  record.non_finite = size - finite;
  if (finite == 0) return;
  std::tie(record.min, record.max, record.mean) =
      std::tuple(min, max, sum / static_cast<double>(finite));
  // Halves, because the range of a float64 can overflow.
  const double range = max / 2 - min / 2;
  const double bins_per_unit = std::isnormal(range / kBins) ? kBins / range : 0;
  std::vector<int64_t> histogram(min < max ? kBins : 1);
  for (int64_t i = 0; i < size; ++i) {
    if (const double value = value_at(i); std::isfinite(value))
      ++histogram[std::min(kBins - 1, static_cast<int>((value / 2 - min / 2) * bins_per_unit))];
  }
  record.histogram = std::move(histogram);
}

}  // namespace

TensorRecord DescribeTensor(const NDArrayNode& tensor, FrameId frame, std::string name,
                            int64_t& room) {
  const int64_t size = tensor.size();
  TensorRecord record{frame, std::move(name), ToString(tensor.dtype()), tensor.shape()};
  const auto describe = [&](const auto& value_at) {
    Summarise(size, value_at, record);
    if (size > room) return;
    room -= size;
    auto values = std::make_shared<std::vector<float>>(size);
    for (int64_t i = 0; i < size; ++i) (*values)[i] = static_cast<float>(value_at(i));
    record.values = std::move(values);
  };
  if (tensor.dtype() == DataType::Float(32)) {
    describe(
        [floats = reinterpret_cast<const float*>(tensor.data())](int64_t i) { return floats[i]; });
  } else {
    describe([&](int64_t i) { return tensor.Get(i); });
  }
  return record;
}

}  // namespace loopscope::inline profiler
