#pragma once

#include <span>
#include <string>
#include <string_view>

#include "record/record.h"

namespace loopscope::inline record {

/// The values of tensors, which a child process sends beside its record.
std::string EncodeValues(std::span<const TensorRecord> tensors);
void DecodeValues(std::string_view bytes, std::span<TensorRecord> tensors);

}  // namespace loopscope::inline record
