#include "object/reflection.h"

#include "object/containers.h"

namespace loopscope::inline object {
namespace {

struct AttrCollector final : AttrVisitor {
  void OnField(const char* key, AttrValue value) override {
    attrs.push_back({key, std::move(value)});
  }
  std::vector<Attr> attrs;
};

}  // namespace

std::vector<Attr> ListAttrs(const Object& object) {
  AttrCollector collector;
  std::vector<Attr>& attrs = collector.attrs;
  if (object.IsInstance<StringNode>()) {
    collector.Visit("text", &static_cast<const StringNode&>(object).text);
  } else if (object.IsInstance<ArrayNode>()) {
    for (const ObjectRef& item : static_cast<const ArrayNode&>(object).items) {
      attrs.push_back({std::to_string(attrs.size()), item});
    }
  } else if (object.IsInstance<MapNode>()) {
    for (const auto& [key, value] : static_cast<const MapNode&>(object).entries) {
      const auto* name = key.As<StringNode>();
      attrs.push_back({name != nullptr ? name->text : std::to_string(attrs.size()), value});
    }
  } else {
    VisitAttrsOf(object, &collector);
  }
  return std::move(attrs);
}

}  // namespace loopscope::inline object
