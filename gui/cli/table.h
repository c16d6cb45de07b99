#pragma once

#include <QList>
#include <QStringList>
#include <string>
#include <string_view>

#include "record/program_record.h"
#include "support/json.h"
#include "trace/problems.h"

// What the subcommands print. Results go to standard output, and messages to standard error.

namespace loopscope::gui {

void Print(const QString& line);
void PrintJson(const Json& json);
void PrintMessage(const QString& message);
/// "path:line:column: kind: message".
void PrintRemark(const std::string& path, const QString& kind, const Remark& remark);

QString ProblemText(const Problem& problem);
Json ProblemsJson(const std::vector<Problem>& problems);

/// `alignment` has an 'l' or an 'r' for each column. Control characters in a cell are not sent to
/// the terminal.
void PrintTable(std::string_view alignment, QList<QStringList> rows);

}  // namespace loopscope::gui
