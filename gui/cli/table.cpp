#include "cli/table.h"

#include <algorithm>
#include <cwchar>

#include "document/qt_text.h"
#include "support/error.h"

namespace loopscope::gui {
namespace {

// A Chinese or Korean letter takes two columns of a terminal.
qsizetype TerminalWidth(const QString& text) {
  qsizetype width = 0;
  for (const wchar_t letter : text.toStdWString()) width += std::max(1, wcwidth(letter));
  return width;
}

}  // namespace

void Print(const QString& line) { fmt::print("{}\n", line.toStdString()); }

void PrintJson(const Json& json) { fmt::print("{}\n", JsonText(json, 2)); }

void PrintMessage(const QString& message) {
  fmt::print(stderr, "loopscope: {}\n", message.toStdString());
}

void PrintRemark(const std::string& path, const QString& kind, const Remark& remark) {
  const Error placed(ErrorKind::kInput, kind.toStdString() + ": " + remark.message,
                     {remark.line, remark.column}, path);
  fmt::print(stderr, "{}\n", placed.what());
}

QString ProblemText(const Problem& problem) {
  return QStringLiteral("%1 × %2: %3")
      .arg(ToQt(problem.kind), QString::number(problem.count), ToQt(problem.message));
}

Json ProblemsJson(const std::vector<Problem>& problems) {
  Json list = Json::array();
  for (const Problem& problem : problems)
    list.push_back(
        {{"kind", problem.kind}, {"count", problem.count}, {"message", problem.message}});
  return list;
}

void PrintTable(std::string_view alignment, QList<QStringList> rows) {
  std::vector<qsizetype> widths(alignment.size());
  for (QStringList& row : rows) {
    for (qsizetype column = 0; column < row.size(); ++column) {
      std::ranges::replace_if(
          row[column], [](QChar c) { return c.category() == QChar::Other_Control; },
          QChar::ReplacementCharacter);
      widths[column] = std::max(widths[column], TerminalWidth(row[column]));
    }
  }
  for (const QStringList& row : rows) {
    QString line;
    for (qsizetype column = 0; column < row.size(); ++column) {
      if (column > 0) line += QStringLiteral("  ");
      const QString padding(widths[column] - TerminalWidth(row[column]), u' ');
      line += alignment[column] == 'r' ? padding + row[column] : row[column] + padding;
    }
    while (line.endsWith(u' ')) line.chop(1);
    Print(line);
  }
}

}  // namespace loopscope::gui
