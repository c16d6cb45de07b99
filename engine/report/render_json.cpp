#include "report/render.h"

namespace loopscope::report {
namespace {

void AddRowsToJson(const Table& table, Json& json);

// The member that `key` names, which is made if it is not there.
Json& MemberAt(Json& object, std::string_view key) {
  if (key == ".") return object;
  if (key.ends_with("[]")) return MemberAt(object, key.substr(0, key.size() - 2)).emplace_back();
  const size_t dot = key.find('.');
  Json& member = object[std::string(key.substr(0, dot))];
  return dot == key.npos ? member : MemberAt(member, key.substr(dot + 1));
}

void PutInJson(Json& object, std::string_view key, const Value& value) {
  const Value::Datum& datum = value.datum();
  if (key.empty() || std::holds_alternative<std::monostate>(datum)) return;
  Json& member = MemberAt(object, key);
  if (const auto* data = std::get_if<Json>(&datum)) {
    member = *data;
  } else if (const auto* message = std::get_if<Message>(&datum)) {
    member = message->In(English());
  } else {
    AddRowsToJson(*std::get<std::shared_ptr<const Table>>(datum), member);
  }
}

void AddRowsToJson(const Table& table, Json& json) {
  if (json.is_null()) json = table.is_object ? Json::object() : Json::array();
  std::vector<Json*> lists{&json};  // By depth.
  for (const Row& row : table.rows) {
    if (row.audience == Audience::kPeople) continue;
    if (!table.children_key.empty()) lists.resize(row.depth + 1);
    Json& object = table.is_object ? json[row.key] : lists.back()->emplace_back();
    for (size_t index = 0; const Column& column : table.columns)
      PutInJson(object, column.key, row[index++]);
    if (!table.children_key.empty()) lists.push_back(&(object[table.children_key] = Json::array()));
  }
}

}  // namespace

Json RenderJson(const Report& report) {
  Json json = Json::object();
  for (const Report::Item& item : report.items()) {
    if (const auto* paragraph = std::get_if<Report::Paragraph>(&item)) {
      PutInJson(json, paragraph->key, paragraph->text);
    } else if (const auto* code = std::get_if<Report::Code>(&item)) {
      if (!code->key.empty()) MemberAt(json, code->key) = code->text;
    } else if (const auto* field = std::get_if<Field>(&item)) {
      PutInJson(json, field->key, field->value);
    } else if (const auto& table = std::get<Table>(item); !table.key.empty()) {
      AddRowsToJson(table, MemberAt(json, table.key));
    }
  }
  return json;
}

}  // namespace loopscope::report
