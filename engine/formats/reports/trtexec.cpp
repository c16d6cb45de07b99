#include "formats/reports/trtexec.h"

#include <cmath>

#include "formats/chrome/timestamps.h"
#include "formats/json_cursor.h"
#include "support/regex.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

// TensorRT names a layer after the nodes that it fused: "a + b" in a chain, "a || b" side by side,
// and "PWN(a, b)" for pointwise ones. Its own copies, and a "ForeignNode" that stands for a whole
// part of the graph, mention nodes whose work they do not do alone.
std::vector<std::string> NodesOfLayer(std::string name) {
  static const RE2 kOwnLayer(R"(^(Reformatting |\{ForeignNode|__myl))");
  static const RE2 kJoint(R"( \+ | \|\| |, |PWN\(|\)|_myl\d+_\d+$)");
  if (RE2::PartialMatch(name, kOwnLayer)) return {};
  RE2::GlobalReplace(&name, kJoint, "\n");
  std::vector<std::string> nodes = SplitList(name, '\n');
  std::erase(nodes, "");
  return nodes;
}

void AddTrtexecLayer(std::string_view layer, Table& table, TraceBuilder& builder) {
  constexpr double kLongestMillis = 1e9;
  Table::Row row{.cells = std::vector<std::string>(table.columns.size()), .category = "layer"};
  std::optional<double> millis;
  ForEachMember(layer, [&](std::string_view key, std::string_view value) {
    if (key == "name") row.name = PlainText(value);
    if (key == "averageMs") millis = ParseNumber(PlainText(value));
    if (key == "medianMs") row.cells[2] = PlainText(value);
    if (key == "percentage") row.cells[3] = PlainText(value);
    if (key == "count") builder.source().metadata["runs"] = value;
  });
  if (row.name.empty()) return;
  if (millis && *millis >= 0 && *millis < kLongestMillis) {
    row.total_ns = std::llround(*millis * 1e6);
    row.cells[1] = NanosToMicros(row.total_ns);
  } else {
    builder.Note(ProblemKind::kBadRows);
  }
  row.cells[0] = row.name;
  row.nodes = NodesOfLayer(row.name);
  table.rows.push_back(std::move(row));
}

}  // namespace

bool IsTrtexecProfile(std::string_view head) {
  static const RE2 kStart(
      R"(^(?:\xEF\xBB\xBF)?\s*\[\s*(?:\{\s*"count"[^{}]*\}\s*,\s*)?\{(?:"(?:[^"\\]|\\.)*"|[^{}"])*"averageMs")",
      RE2::Latin1);
  return RE2::PartialMatch(ForRe2(head), kStart);
}

void ReadTrtexecProfile(ByteSource& bytes, TraceBuilder& builder, const Progress& progress) {
  builder.source().producer = "TensorRT";
  Table table{.columns = {"Name", "Duration (us)", "Median (ms)", "Percent"},
              .holds = Table::Holds::kLayers};
  JsonCursor cursor(bytes, progress);
  try {
    cursor.ForEachElement([&] { AddTrtexecLayer(cursor.Value(), table, builder); });
  } catch (const JsonCursor::Stop&) {
    if (table.rows.empty()) throw InputError("trtexec's profile is damaged before its first layer");
    builder.Note(ProblemKind::kCutShort, 1, "its JSON ends, or is invalid, before its list does");
  }
  builder.AddTable(std::move(table));
}

}  // namespace loopscope::inline formats
