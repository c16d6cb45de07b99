#pragma once

#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include "report/table.h"

namespace loopscope::report {

/// A result, as a sequence of paragraphs and tables in the order in which people read them.
///
/// Each result is built once, by a function in report/results/. What has a key goes into JSON, and
/// what has a title or a text is shown to people, so one line of code gives both:
///
///   table.Add({{"count", Tr("Count"), row.count}, {"total_ns", Tr("Total"), Value::Time(ns)}});
///
/// report/render.h turns a report into JSON, text or Markdown, and the window shows its tables.
class Report {
 public:
  struct Paragraph {
    std::string key;
    Message text;
    bool is_attached = false;  ///< No blank line comes before it.
  };
  /// Code or a diff, which people get exactly as it is.
  struct Code {
    std::string key;
    std::string text;
  };
  /// A `Field` here is only for programs.
  using Item = std::variant<Paragraph, Table, Code, Field>;

  /// People are not shown an empty one.
  void Say(Message text, std::string key = "") {
    items_.emplace_back(Paragraph{std::move(key), std::move(text)});
  }
  /// A line directly below what came before.
  void AddLine(Message text) { items_.emplace_back(Paragraph{"", std::move(text), true}); }
  void AddCode(std::string text, std::string key = "") {
    items_.emplace_back(Code{std::move(key), std::move(text)});
  }
  /// In JSON, the rows of tables with the same key make one list.
  void Add(Table table) { items_.emplace_back(std::move(table)); }
  void Set(Fields fields) { items_.insert(items_.end(), fields.begin(), fields.end()); }

  const std::vector<Item>& items() const { return items_; }
  /// Whether it has a field with this key that is a number.
  bool Has(std::string_view key) const {
    return std::ranges::any_of(items_, [key](const Item& item) {
      const auto* field = std::get_if<Field>(&item);
      return field != nullptr && field->key == key && field->value.number();
    });
  }
  /// The first table with this key, or an empty one.
  const Table& TableAt(std::string_view key) const {
    static const Table kEmpty;
    for (const Item& item : items_) {
      if (const auto* table = std::get_if<Table>(&item); table && table->key == key) return *table;
    }
    return kEmpty;
  }

 private:
  std::vector<Item> items_;
};

}  // namespace loopscope::report
