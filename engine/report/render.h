#pragma once

#include <string>

#include "report/report.h"

namespace loopscope::report {

/// Its messages are in English, so that what a program reads does not change with the locale.
Json RenderJson(const Report& report);

/// Both are in the current language. Control characters in names are written as escapes.
std::string RenderText(const Report& report);
std::string RenderMarkdown(const Report& report);

}  // namespace loopscope::report
