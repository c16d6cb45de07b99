// Plain text and Markdown, which lay a report out in the same way.

#include <algorithm>
#include <map>

#include "report/render.h"
#include "support/markdown.h"
#include "support/text.h"

namespace loopscope::report {
namespace {

// The header and the rows of a table as they are printed, with an 'l' or an 'r' for each column.
struct Grid {
  std::string alignment;
  std::vector<std::vector<std::string>> rows;
};

constexpr size_t kLongestText = 64;

// The short form of each long name. A terminal cannot show the whole name on request, so names
// that would become alike get none.
std::map<std::string, std::string> ShortForms(const Table& table, std::span<const size_t> columns) {
  std::map<std::string, std::string> forms;
  std::map<std::string, int> uses;
  for (const Row& row : table.rows) {
    for (const size_t column : columns) {
      if (row.audience == Audience::kPrograms || row[column].unit() != Unit::kName) continue;
      const std::string name = row[column].text().Text();
      if (!forms.contains(name)) ++uses[forms[name] = NameWithin(name, kLongestText)];
    }
  }
  std::erase_if(forms, [&](const auto& form) { return uses[form.second] > 1; });
  return forms;
}

Grid GridOf(const Table& table, std::string_view indent) {
  const std::vector<size_t> columns = table.ShownColumns();
  const bool is_compact = table.layout == Table::Layout::kCompact;
  const auto forms = is_compact ? ShortForms(table, columns) : std::map<std::string, std::string>();
  Grid grid{.rows = {{}}};
  for (const size_t column : columns) {
    grid.alignment += table.IsNumeric(column) ? 'r' : 'l';
    grid.rows[0].push_back(Printable(table.columns[column].title.Text()));
  }
  for (const Row& row : table.rows) {
    if (row.audience == Audience::kPrograms) continue;
    std::vector<std::string>& cells = grid.rows.emplace_back();
    for (const size_t column : columns) {
      std::string& text = cells.emplace_back(row[column].text().Text());
      if (const auto form = forms.find(text); form != forms.end()) text = form->second;
      // Both ends tell: a Python frame's function is last, and so is the later of two kernels.
      if (is_compact) text = ElideMiddle(text, kLongestText, kLongestText * 5 / 8);
      text = Printable(text);
      const bool shows_depth = ShowsDepth(table, columns, column);
      for (int depth = 0; shows_depth && depth < row.depth; ++depth) text.insert(0, indent);
    }
  }
  return grid;
}

std::string AlignedText(const Table& table) {
  Grid grid = GridOf(table, "  ");
  if (table.layout == Table::Layout::kPairs) grid.rows.erase(grid.rows.begin());
  std::vector<size_t> widths(grid.alignment.size());
  for (const std::vector<std::string>& row : grid.rows) {
    for (size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], TerminalWidth(row[column]));
  }
  std::string text;
  for (const std::vector<std::string>& row : grid.rows) {
    for (size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - TerminalWidth(row[column]), ' ');
      if (column > 0) text += "  ";
      text += grid.alignment[column] == 'r' ? padding + row[column] : row[column] + padding;
    }
    while (text.ends_with(' ')) text.pop_back();
    text += '\n';
  }
  return text;
}

class TextWriter {
 public:
  explicit TextWriter(bool is_markdown) : is_markdown_(is_markdown) {}

  void operator()(const Field& /*only_for_programs*/) {}

  void operator()(const Report::Paragraph& paragraph) {
    if (paragraph.text.empty()) return;
    const std::string text = paragraph.text.Text();
    // Markdown would join a line to the paragraph or the table above it.
    Add((is_markdown_ ? MarkdownText(text) : Printable(text)) + '\n',
        paragraph.is_attached && !is_markdown_);
  }

  void operator()(const Report::Code& code) {
    const std::string text = Printable(code.text, "\n\t");
    Add(is_markdown_ ? MarkdownCode(text) : text);
  }

  void operator()(const Table& table) {
    if (!table.has_shown_rows()) return (*this)(Report::Paragraph{.text = table.when_empty});
    if (table.layout == Table::Layout::kParagraphs) return AddParagraphs(table);
    if (!is_markdown_) return Add(AlignedText(table));
    const Grid grid = GridOf(table, "\u00A0\u00A0");
    Add(MarkdownTable(grid.alignment, grid.rows));
  }

  std::string Write(const Report& report) && {
    for (const Report::Item& item : report.items()) std::visit(*this, item);
    return std::move(text_);
  }

 private:
  void AddParagraphs(const Table& table) {
    const std::vector<size_t> columns = table.ShownColumns();
    for (const Row& row : table.rows) {
      Messages sentences;
      for (size_t i = 1; i < columns.size(); ++i) sentences.push_back(row[columns[i]].text());
      (*this)(Report::Paragraph{
          .text = Tr("%1: %2").Arg(row[columns[0]].text(), Sentences(std::move(sentences)))});
    }
  }

  void Add(const std::string& lines, bool is_attached = false) {
    if (!text_.empty() && !is_attached) text_ += '\n';
    text_ += lines;
  }

  bool is_markdown_;
  std::string text_;
};

}  // namespace

std::string RenderText(const Report& report) { return TextWriter(false).Write(report); }

std::string RenderMarkdown(const Report& report) { return TextWriter(true).Write(report); }

}  // namespace loopscope::report
