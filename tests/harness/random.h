#pragma once

#include <rapidcheck.h>

#include <QtGlobal>
#include <initializer_list>
#include <string>
#include <vector>

// Choices for property tests. They may be made only inside `rc::check`.

namespace loopscope::test {

/// Set RC_PARAMS to try other seeds, or more cases.
inline void SeedProperties() {
  if (qEnvironmentVariableIsEmpty("RC_PARAMS"))
    qputenv("RC_PARAMS", "seed=20 max_success=100 noshrink=1");
}

inline int Below(size_t limit) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, static_cast<int>(limit)));
}

template <class T>
T OneOf(const std::vector<T>& choices) {
  return choices[Below(choices.size())];
}

template <class T>
T OneOf(std::initializer_list<T> choices) {
  return OneOf(std::vector<T>(choices));
}

}  // namespace loopscope::test
