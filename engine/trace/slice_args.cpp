#include "trace/slice_args.h"

#include "support/json_scanner.h"

namespace loopscope::inline trace {
namespace {

// The text is valid JSON, but a number such as 1e999 is more than the parser takes.
Json ParseArgs(std::string_view text) {
  if (text.empty()) return Json::object();
  Json object = Json::parse(text, nullptr, false);
  return object.is_object() ? object : Json{{"args", text}};
}

}  // namespace

std::string ValueText(const Json& value) {
  return value.is_string() ? value.get<std::string>() : JsonText(value);
}

std::string_view SliceArgs::Text(SliceId slice) {
  const Trace::Slices& slices = trace_.slices;
  if (slices.args.empty()) return "";
  if (slices.end_args.empty() || slices.end_args[slice] == kNoArgs)
    return reader_.Text(slices.args[slice]);
  Json both = ParseArgs(reader_.Text(slices.args[slice]));
  both.update(ParseArgs(reader_.Text(slices.end_args[slice])));
  joined_ = Padded(JsonText(both));
  return joined_.c_str();
}

Json SliceArgs::Object(SliceId slice) { return ParseArgs(Text(slice)); }

std::string SliceArgs::Value(SliceId slice, std::string_view wanted) {
  return MemberText(Text(slice), wanted);
}

std::string_view SliceArgs::Shape(SliceId slice) {
  const std::string_view text = Text(slice);
  // Most slices have none. `find` looks for a word's first letter, so that should be a rare one.
  if (text.find("Input ") == text.npos && text.find("hape") == text.npos) return "";
  written_.clear();
  ForEachMember(text, [this](std::string_view key, std::string_view value) {
    if (key == "shape" || key == "Input Dims" || key == "Input dims" || key == "input_type_shape" ||
        key.starts_with("input_shape_"))
      written_.append(written_.empty() ? "" : ",").append(value);
  });
  const auto [shape, is_new] = shapes_.try_emplace(written_);
  if (!is_new) return shape->second;
  for (const Json& value : Json::parse('[' + written_ + ']', nullptr, false))
    shape->second += (shape->second.empty() ? "" : ", ") + ValueText(value);
  return shape->second;
}

std::optional<int64_t> SliceArgs::CopiedBytes(SliceId slice) {
  const FactReaders* facts = trace_.meaning.facts;
  return facts != nullptr ? facts->copied_bytes(Text(slice)) : std::nullopt;
}

std::optional<int64_t> SliceArgs::GraphNode(SliceId slice) {
  const FactReaders* facts = trace_.meaning.facts;
  return facts != nullptr ? facts->graph_node(Text(slice)) : std::nullopt;
}

Allocation SliceArgs::AllocationOf(SliceId slice) {
  const FactReaders* facts = trace_.meaning.facts;
  return facts != nullptr ? facts->allocation(trace_.Name(slice), Text(slice)) : Allocation();
}

}  // namespace loopscope::inline trace
