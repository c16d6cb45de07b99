#pragma once

#include <string>
#include <vector>

#include "ir/integer_ops.h"
#include "ir/module.h"

namespace loopscope::inline passes {

/// A parallel loop of which two iterations touch one element, while at least one of them writes it.
struct Race {
  Origin loop;
  std::string var;
  std::string message;
  std::string remedy;
};

/// At most one race for each loop. They are found from the text, so it does not matter whether the
/// threads happened to collide. Where an index depends on data, the message says that it may race.
std::vector<Race> FindRaces(const PrimFunc& kernel, const SizeBindings& sizes);

}  // namespace loopscope::inline passes
