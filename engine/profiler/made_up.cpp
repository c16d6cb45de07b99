#include "profiler/made_up.h"

#include <algorithm>
#include <cmath>

namespace loopscope::inline profiler {

// Not the standard distribution, whose values differ between libraries for the same seed.
double MadeUpData::Uniform(double low, double high) {
  return low + (high - low) * std::ldexp(static_cast<double>(random_() >> 11), -53);
}

void MadeUpData::Fill(const NDArrayNode& tensor, std::string_view name, bool is_first) {
  const DataType dtype = tensor.dtype();
  const Shape& shape = tensor.shape();
  double low = -1;
  double high = 1;
  if (dtype.is_bool() || name.find("mask") != std::string_view::npos) {
    low = 1;
  } else if (dtype.is_integer() && !index_limit_ && name == "token_type_ids") {
    low = 0;  // Its table has two rows, which a model without kernels does not show.
  } else if (dtype.is_integer()) {
    // Integers that are not indices avoid zero, as they may be divisors.
    low = index_limit_ ? 0 : 1;
    high = std::min(static_cast<double>(index_limit_.value_or(9)), std::ldexp(1, dtype.bits() - 1));
  } else if (!is_first && shape.size() < 2) {
    low = 0.25;  // It may be a scale or a variance.
  } else if (!is_first && tensor.size() > 0) {
    // With this bound a sum over the fan-in has the variance of its inputs.
    high = std::min(
        1.0, std::sqrt(3 * static_cast<double>(shape[0]) / static_cast<double>(tensor.size())));
    low = -high;
  }
  for (int64_t i = 0, count = tensor.size(); i < count; ++i) tensor.Set(i, Uniform(low, high));
}

}  // namespace loopscope::inline profiler
