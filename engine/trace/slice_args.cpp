#include "trace/slice_args.h"

namespace loopscope {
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
  return joined_ = JsonText(both);
}

Json SliceArgs::Object(SliceId slice) { return ParseArgs(Text(slice)); }

std::string SliceArgs::Value(SliceId slice, std::string_view key) {
  const Json object = Object(slice);
  const auto found = object.find(key);
  return found == object.end() ? "" : ValueText(*found);
}

std::string SliceArgs::Shape(SliceId slice) {
  const std::string_view text = Text(slice);
  const auto mentions = [text](const char* word) { return text.find(word) != text.npos; };
  if (!mentions("shape") && !mentions("Input ")) return "";
  std::string shapes;
  const Json object = ParseArgs(text);
  for (const auto& [key, value] : object.items()) {
    if (key == "shape" || key == "Input Dims" || key == "Input dims" || key == "input_type_shape" ||
        key.starts_with("input_shape_"))
      shapes += (shapes.empty() ? "" : ", ") + ValueText(value);
  }
  return shapes;
}

}  // namespace loopscope
