#include "report/results/query.h"

#include "support/text.h"

namespace loopscope::report {
namespace {

using query::SqlResult;

Json CellJson(const SqlResult::Cell& cell) {
  if (const auto* integer = std::get_if<int64_t>(&cell)) return *integer;
  if (const auto* real = std::get_if<double>(&cell)) return *real;
  const auto* text = std::get_if<const std::string*>(&cell);
  return text != nullptr ? Json(**text) : Json();
}

Table ShownResult(const SqlResult& result, size_t rows) {
  constexpr size_t kLongestText = 100;
  Table table{.when_empty = Tr("No rows."), .layout = Table::Layout::kWhole};
  for (const std::string& name : result.columns) table.columns.push_back({"", name});
  for (size_t row = 0; row < rows; ++row) {
    std::vector<Value>& cells = table.rows.emplace_back().cells;
    for (size_t column = 0; column < result.columns.size(); ++column) {
      const SqlResult::Cell& cell = result.At(row, column);
      const std::string text =
          ElideMiddle(query::CellText(cell), kLongestText, kLongestText * 5 / 8);
      cells.push_back(CellJson(cell).is_number() ? Value::Figure(text) : Value(text));
    }
  }
  return table;
}

}  // namespace

Report QueryReport(const SqlResult& result, size_t shown_rows, bool is_for_programs) {
  Report report;
  report.Add(ShownResult(result, std::min(shown_rows, result.rows())));
  if (result.has_more || result.rows() > shown_rows)
    report.Say(Tr("Only the first %Ln row(s) are shown.", std::min(shown_rows, result.rows())));
  if (!is_for_programs) return report;
  Json rows = Json::array();
  for (size_t row = 0; row < result.rows(); ++row) {
    Json& cells = rows.emplace_back(Json::array());
    for (size_t column = 0; column < result.columns.size(); ++column)
      cells.push_back(CellJson(result.At(row, column)));
  }
  report.Set({{"columns", Value::Data(result.columns)},
              {"rows", Value::Data(std::move(rows))},
              {"has_more", result.has_more}});
  return report;
}

}  // namespace loopscope::report
