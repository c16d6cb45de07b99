#pragma once

#include <string>
#include <string_view>

#include "ir/printer/script.h"

namespace loopscope::inline frontend::tvmscript {

/// A script names no version, so its dialect is told from the words that only later ones use.
Dialect InferDialect(std::string_view source);

/// One name for each thing, however it was reached: "tvm.script.parser.tirx" is "T", and
/// "T.sblock" is "T.block". Apply it after each step along a dotted path.
std::string CanonicalName(const std::string& name);

}  // namespace loopscope::inline frontend::tvmscript
