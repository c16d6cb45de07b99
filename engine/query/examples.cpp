#include "query/examples.h"

#include <algorithm>

#include "platform/libraries.h"
#include "support/file.h"

namespace loopscope::query {

std::vector<Example> Examples() {
  constexpr std::string_view kComment = "-- ";
  std::vector<Example> examples;
  for (const auto& file :
       std::filesystem::directory_iterator(platform::ResourceFolder() / "queries")) {
    const std::string sql = ReadFile(file.path());
    examples.push_back(
        {file.path().stem(), sql.substr(kComment.size(), sql.find('\n') - kComment.size()), sql});
  }
  std::ranges::sort(examples, {}, &Example::name);
  return examples;
}

Example ExampleCalled(const std::string& name) {
  std::string list;
  for (const Example& example : Examples()) {
    if (example.name == name) return example;
    list += fmt::format("\n  {:<20}{}", example.name, example.purpose);
  }
  throw InputError("there is no example '{}'. The examples are:{}", name, list);
}

}  // namespace loopscope::query
