#pragma once

#include <functional>
#include <string>

#include "report/report.h"

namespace loopscope::report {

/// Its messages are in English, so that what a program reads does not change with the locale.
Json RenderJson(const Report& report);

/// Both are in the current language. Control characters in names are written as escapes.
std::string RenderText(const Report& report);
std::string RenderMarkdown(const Report& report);

/// Changes each text before it is escaped. It may be empty.
using TextFilter = std::function<std::string(std::string_view)>;
/// A part of a page, which resources/report/tables.css styles inside the class `loopscope`.
std::string RenderHtml(const Report& report, const TextFilter& filter = {});
/// Text that stays text, in an element or in a quoted attribute.
std::string HtmlText(std::string_view text);

/// Whether `column`, of the shown `columns`, is the one that is indented by its row's depth.
inline bool ShowsDepth(const Table& table, const std::vector<size_t>& columns, size_t column) {
  return table.indented_key.empty() ? column == columns[0]
                                    : table.columns[column].key == table.indented_key;
}

}  // namespace loopscope::report
