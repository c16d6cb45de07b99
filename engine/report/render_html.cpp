#include <fmt/format.h>

#include "report/render.h"
#include "support/text.h"

namespace loopscope::report {
namespace {

class HtmlWriter {
 public:
  explicit HtmlWriter(const TextFilter& filter) : filter_(filter) {}

  void operator()(const Field& /*only_for_programs*/) {}
  void operator()(const Report::Paragraph& paragraph) {
    if (!paragraph.text.empty()) html_ += fmt::format("<p>{}</p>\n", Escaped(paragraph.text));
  }
  void operator()(const Report::Code& code) {
    html_ += fmt::format("<pre>{}</pre>\n", Escaped(code.text));
  }
  void operator()(const Table& table) {
    if (!table.has_shown_rows()) return (*this)(Report::Paragraph{.text = table.when_empty});
    table.layout == Table::Layout::kParagraphs ? AddList(table) : AddTable(table);
  }

  std::string Write(const Report& report) && {
    for (const Report::Item& item : report.items()) std::visit(*this, item);
    return std::move(html_);
  }

 private:
  std::string Escaped(const Message& message) const {
    return HtmlText(filter_ ? filter_(message.Text()) : message.Text());
  }

  void AddList(const Table& table) {
    const std::vector<size_t> columns = table.ShownColumns();
    html_ += "<ol class=\"findings\">\n";
    for (const Row& row : table.rows) {
      html_ += "<li>";
      for (const size_t column : columns) {
        if (const Message text = row[column].text(); !text.empty())
          html_ += fmt::format(R"(<span class="{}">{}</span> )", table.columns[column].key,
                               Escaped(text));
      }
      html_ += "</li>\n";
    }
    html_ += "</ol>\n";
  }

  void AddTable(const Table& table) {
    constexpr size_t kMostRows = 300;
    const std::vector<size_t> columns = table.ShownColumns();
    if (!table.title.empty()) html_ += fmt::format("<h3>{}</h3>\n", Escaped(table.title));
    html_ += "<div class=\"table\"><table>\n";
    if (table.layout != Table::Layout::kPairs) {
      html_ += "<tr>";
      for (const size_t column : columns)
        html_ += fmt::format("<th{}>{}</th>", table.IsNumeric(column) ? R"( class="number")" : "",
                             Escaped(table.columns[column].title));
      html_ += "</tr>\n";
    }
    size_t rows = 0;
    for (const Row& row : table.rows) {
      if (row.audience == Audience::kPrograms || ++rows > kMostRows) continue;
      html_ += "<tr>";
      for (const size_t column : columns) {
        const bool shows_depth = ShowsDepth(table, columns, column);
        AddCell(row[column], table.IsNumeric(column), shows_depth ? row.depth : 0);
      }
      html_ += "</tr>\n";
    }
    html_ += "</table></div>\n";
    if (rows > kMostRows)
      (*this)(Report::Paragraph{.text = Tr("%Ln more row(s) are left out.", rows - kMostRows)});
  }

  void AddCell(const Value& value, bool is_number, int depth) {
    constexpr size_t kLongestText = 72;
    constexpr size_t kLongestTip = 2000;
    constexpr std::array kTones{"", " worse", " better"};
    const std::string text = filter_ ? filter_(value.text().Text()) : value.text().Text();
    const std::string shown = value.unit() == Unit::kName
                                  ? NameWithin(text, kLongestText)
                                  : ElideMiddle(text, kLongestText, kLongestText * 5 / 8);
    html_ += fmt::format(R"(<td class="{}{}")", is_number ? "number" : "text",
                         kTones.at(static_cast<size_t>(value.tone())));
    if (shown != text)
      html_ +=
          fmt::format(R"( title="{}")", HtmlText(ElideMiddle(text, kLongestTip, kLongestTip / 2)));
    if (value.unit() == Unit::kShare && value.number()) {
      html_ += fmt::format(R"( style="--share:{:.1f}%")", 100 * value.number().value_or(0));
    } else if (depth > 0) {
      html_ += fmt::format(R"( style="--depth:{}")", depth);
    }
    html_ += fmt::format(">{}</td>", HtmlText(shown));
  }

  const TextFilter& filter_;
  std::string html_;
};

}  // namespace

std::string HtmlText(std::string_view text) {
  std::string escaped;
  for (const char c : Printable(text, "\n\t")) {
    const bool is_special = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    escaped += is_special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

std::string RenderHtml(const Report& report, const TextFilter& filter) {
  return HtmlWriter(filter).Write(report);
}

}  // namespace loopscope::report
