#pragma once

#include <span>
#include <string>
#include <vector>

namespace loopscope::platform {

/// A list for `exec`: pointers to `texts`, then those of the list `more`, and then a null.
inline std::vector<char*> CStrings(std::span<const std::string> texts, char** more = nullptr) {
  std::vector<char*> pointers;
  for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
  for (; more != nullptr && *more != nullptr; ++more) pointers.push_back(*more);
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace loopscope::platform
