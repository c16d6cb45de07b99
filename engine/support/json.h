#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace loopscope::inline support {

/// Keys keep the order in which they were written, which is the order that people read them in.
using Json = nlohmann::ordered_json;

/// JSON text. Bytes that are not UTF-8, as in a Latin-1 comment, become U+FFFD.
inline std::string JsonText(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace loopscope::inline support
