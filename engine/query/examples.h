#pragma once

#include <string>
#include <vector>

namespace loopscope::query {

/// A query that comes with Loopscope, as resources/queries/NAME.sql.
struct Example {
  std::string name;
  std::string purpose;  ///< The comment on its first line.
  std::string sql;
};

/// In order of name.
std::vector<Example> Examples();
/// A name that none has is an input error, which lists them.
Example ExampleCalled(const std::string& name);

}  // namespace loopscope::query
